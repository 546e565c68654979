"""Tells from a file's first bytes what kind of file it is, and reads it accordingly."""

import codecs
import logging
import re
from collections.abc import Iterator
from functools import partial
from typing import TextIO

from trlda.errors import UsageError
from trlda.files import Opened, as_text, encoding_of
from trlda.formats.checks import checked, too_large
from trlda.formats.containers import json_files
from trlda.formats.containers.lines import Located, numbered_lines
from trlda.formats.decode import read_json
from trlda.formats.limits import MAX_NESTED_ARCHIVES, MAX_ROW_CHARACTERS
from trlda.formats.options import ReadOptions
from trlda.formats.tables.delimited import Dialect, find_dialect, split_rows
from trlda.formats.tables.header import HEADER_ROWS, read_table
from trlda.post import Post

log = logging.getLogger(__name__)

_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SUFFIX = re.compile(r"\.(\w+)(?:\.(?:gz|bz2|xz|zstd?))?$")
_VALUES = re.compile(
    r'\s*(?:window\.YTD\.|Grailbird\.|\[\s*(?:[{\]]|\[\s*\{|"(?:[^"\\]|\\.)*"\s*[,\]]|\Z)|\{\s*[\r\n])'
)
_JSON_LINE = re.compile(r'[\s\x1e]*\{\s*["}]|event: ?[\w.]+$|data: ?\{|:\)$|:thump$')
_BARE_NAMES = re.compile(r'"?\w{0,30}"?([,;\t])(?:"?[\w.]{1,30}"?\1)*+"?[\w.]{1,30}"?')
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x19\ufffd]")
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html)|%PDF-", re.IGNORECASE)


def read_container(opened: Opened, options: ReadOptions, depth: int = 0) -> Iterator[Located]:
    """Every event of a file with its place, before ids are assigned. It lies inside `depth` zip files."""
    if opened.head.startswith(_ARCHIVES):
        from trlda.formats.containers.archives import read_archive

        if depth == MAX_NESTED_ARCHIVES:
            raise UsageError(f"{opened.name} is an archive inside {depth} others; unpack them first")
        return read_archive(opened, options, partial(read_container, depth=depth + 1))
    encoding = encoding_of(opened, options.encoding)
    head = codecs.decode(opened.head[: 1 << 17], encoding, "replace").removeprefix("\ufeff")
    if options.format is None and (len(_NOT_TEXT.findall(head)) > 8 + len(head) // 10 or _MARKUP.match(head)):
        raise UsageError(
            f"{opened.name} is not JSON, a table or plain text in {encoding.removesuffix('-sig')}; "
            "export it as CSV or JSON Lines, or give its --encoding"
        )
    # Undecodable bytes become lone surrogates, so that only their own row is refused.
    text = as_text(
        opened, encoding, "replace" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"
    )
    lines = [line for line in re.split("[\r\n]+", head) if line.strip()][:HEADER_ROWS]
    dialect = find_dialect(lines, options)
    match options.format or _guess_format(opened.name, head, lines, dialect, options):
        case "json" if _is_not_line_by_line(head, lines):
            return _warn_if_undated(
                opened.name, json_files.read_values(text, options, live=opened.live), options
            )
        case "json":
            return _warn_if_undated(opened.name, json_files.read_lines(text, options), options)
        case "table":
            rows = split_rows(text, dialect)
            return read_table(opened.name, rows, options, delimiter=dialect.delimiter, live=opened.live)
        case _:
            return _read_plain(text, options)


def _warn_if_undated(name: str, events: Iterator[Located], options: ReadOptions) -> Iterator[Located]:
    """Warns if --time-field gave no post a time. JSON has no header to check it against beforehand."""
    undated = False
    for located in events:
        yield located
        if isinstance(post := located[1], Post):
            if post.created_at or not options.time_field:
                yield from events
                return
            undated = True
    if undated:
        log.warning("%s: no time could be read from --time-field %r", name, options.time_field)


def _guess_format(name: str, head: str, lines: list[str], dialect: Dialect, options: ReadOptions) -> str:
    suffix = match[1] if (match := _SUFFIX.search(name.lower())) else ""
    json_lines = sum(bool(_JSON_LINE.match(line)) for line in lines)
    if _VALUES.match(head) or head.lstrip().startswith('{"') or 2 * json_lines > len(lines):
        return "json"
    if suffix in ("json", "jsonl", "ndjson") or (json_lines > 1 and not dialect.width):
        return "json"
    if dialect.width or options.text_field or suffix in ("csv", "tsv") or _has_columns(lines):
        return "table"
    return "text"


def _is_not_line_by_line(head: str, lines: list[str]) -> bool:
    run_together = bool(lines) and '}{"' in lines[0]
    return bool(_VALUES.match(head)) or run_together or _is_one_indented_object(lines)


def _is_one_indented_object(lines: list[str]) -> bool:
    """An object whose first key shares the line of its brace, and which goes on below."""
    if len(lines) < 2 or not lines[0].startswith('{"') or lines[0].rstrip().endswith(("}", "},")):
        return False
    return lines[1][0].isspace() or lines[0].rstrip().endswith(("[", "{"))


def _has_columns(lines: list[str]) -> bool:
    """Whether lines without a known header are a table all the same, and not to be taken for posts."""
    if len(lines) > 1 and (header := _BARE_NAMES.fullmatch(lines[0])):
        return lines[1].count(header[1]) >= lines[0].count(header[1])
    tabs = {line.count("\t") for line in lines}
    return len(lines) > 2 and len(tabs) == 1 and all("\t" in line.strip() for line in lines)


def _read_plain(text: TextIO, options: ReadOptions) -> Iterator[Located]:
    for number, line in numbered_lines(text, MAX_ROW_CHARACTERS):
        if line is None:
            yield f"line {number}", too_large("the line", MAX_ROW_CHARACTERS)
        elif options.format is None and line.startswith('{"'):
            # A live feed's format is guessed from its first line, which may have been the tail of a record.
            yield from ((f"line {number}", event) for event in read_json(line, options))
        elif line := line.strip().rstrip("\x1a"):
            yield f"line {number}", checked(Post(line))
