"""Streams the pages of an XML dump, a search dump or a JSON Lines file, whatever the file's name."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias
from xml.etree.ElementTree import Element, ParseError, iterparse

import msgspec
import regex

from trlda.context.wikipedia.article import Article, Redirect, is_disambiguation_template
from trlda.context.wikipedia.wikitext import to_article
from trlda.errors import UsageError
from trlda.files import Opened, as_text, encoding_of, open_bytes

LONGEST_LINE = 50_000_000

_FORMATS = "Give a pages-articles XML dump, a search dump, or JSON Lines with `title` and `text`."
_SECTION_REDIRECT = regex.compile(r"\[\[[^\]]*#")
_PARAGRAPH_BREAK = regex.compile(r"\n\s*\n|\n")
_LONGEST_GUESSED_LEAD = 2_000
_XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


class BadRow(NamedTuple):
    """A line that holds no page."""

    problem: str


class DumpInfo(NamedTuple):
    """The language that a dump's header states."""

    language: str


Entry: TypeAlias = Article | Redirect | BadRow | DumpInfo


class _Name(msgspec.Struct):
    title: str
    namespace: int = 0


class _Row(msgspec.Struct):
    """Our JSON Lines and Wikimedia's search dumps, which call the lead `opening_text`."""

    title: str | int | None = None
    lead: str | None = None
    opening_text: str | None = None
    text: str | None = None
    namespace: int = 0
    redirect: list[_Name] | str | None = None
    template: list[str] = []
    index: dict[str, object] | int | None = None


def read_dump(path: str | Path, on_bytes: Callable[[int], None] | None = None) -> Iterator[Entry]:
    """The articles and redirects of a file, in constant memory."""
    with open_bytes(path, on_bytes) as opened:
        start = opened.head[:4096].decode(encoding_of(opened), "ignore").lstrip("\ufeff \t\r\n")
        if start.startswith("<"):
            yield from _xml(opened.name, opened.stream)
        elif start.startswith("{"):
            yield from _json_lines(opened)
        elif start:
            raise UsageError(f"{opened.name} starts with {start[:20]!r}, unlike a dump. {_FORMATS}")


def _xml(name: str, stream: IO[bytes]) -> Iterator[Entry]:
    events = iterparse(stream, ("start", "end"))
    try:
        _, root = next(events)
        if not root.tag.endswith("mediawiki"):
            raise UsageError(f"{name} is XML, but not a MediaWiki export. {_FORMATS}")
        if language := root.get(_XML_LANGUAGE):
            yield DumpInfo(language)
        for event, element in events:
            if event == "end" and element.tag.rpartition("}")[2] == "page":
                if entry := _page(element):
                    yield entry
                root.clear()
    except ParseError as error:
        raise UsageError(f"{name} is cut short or is not well-formed XML ({error}); fetch it again") from None


def _page(page: Element) -> Article | Redirect | None:
    title = page.findtext("{*}title", "").strip()
    revisions = page.findall("{*}revision/{*}text")
    text = (revisions[-1].text or "") if revisions else ""
    if not title or page.findtext("{*}ns", "0").strip() != "0":
        return None
    if (redirect := page.find("{*}redirect")) is not None:
        # A redirect to a section names some other subject, which the page's lead does not describe.
        target = "" if _SECTION_REDIRECT.search(text[:600]) else redirect.get("title", "")
        return Redirect(title, target) if target else None
    return to_article(title, text)


def _json_lines(opened: Opened) -> Iterator[Entry]:
    decoder = msgspec.json.Decoder(_Row)
    text = as_text(opened, errors="replace")
    for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), 1):
        where = f"{opened.name}, line {number}"
        if len(line) == LONGEST_LINE:
            raise UsageError(f"{where} is over {LONGEST_LINE:,} characters. Give one page a line.")
        if not line.strip():
            continue
        try:
            row = decoder.decode(line.lstrip("\ufeff"))
        except msgspec.DecodeError as error:
            yield BadRow(f"{where} is not one page as a JSON object ({error})")
            continue
        title = str(row.title or "").strip()
        if not title:
            if row.index is None:  # A search dump has an `index` line before each page.
                yield BadRow(f"{where} has no `title`")
        elif row.namespace == 0 and not any(
            is_disambiguation_template(t.partition(":")[2]) for t in row.template
        ):
            yield _entry(title, row) or BadRow(f"{where} has neither `lead` nor `text`")


def _entry(title: str, row: _Row) -> Article | Redirect | None:
    if isinstance(row.redirect, str) and row.redirect:
        return Redirect(title, row.redirect)
    lead, body = (row.lead or row.opening_text or "").strip(), (row.text or "").strip()
    if not lead:  # Section 4: a page without a lead is read from its start.
        lead = _PARAGRAPH_BREAK.split(body, 1)[0][:_LONGEST_GUESSED_LEAD]
    names = [name.title for name in row.redirect or () if isinstance(name, _Name) and name.namespace == 0]
    return Article(title, lead, body.removeprefix(lead).strip(), tuple(names)) if lead else None
