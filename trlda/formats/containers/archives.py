"""Files that must be read out of order: workbooks, and zip files such as an X account archive."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from trlda.errors import UsageError
from trlda.files import Opened, look_into
from trlda.formats.containers.lines import Located
from trlda.formats.containers.sparse_sheets import refuse_sparse_sheets
from trlda.formats.options import ReadOptions
from trlda.formats.platforms import PLATFORMS
from trlda.formats.tables.header import NoHeader, read_table
from trlda.formats.values import printable

_WORKBOOK_PARTS = frozenset(("xl/workbook.xml", "xl/workbook.bin", "content.xml"))
_ARCHIVE_FILES = "|".join(each.archive_files.pattern for each in PLATFORMS.values() if each.archive_files)
ACCOUNT_POSTS = re.compile(f"(?:.*/)?(?:{_ARCHIVE_FILES})")
"""The paths of the files that hold the posts in an account's archive."""
_DUMP = re.compile(r"(?!__MACOSX/).*\.(?:csv|tsv|json|jsonl|ndjson)", re.IGNORECASE)


def read_archive(
    opened: Opened, options: ReadOptions, read_member: Callable[[Opened, ReadOptions], Iterator[Located]]
) -> Iterator[Located]:
    """The events of every sheet that has a column of text, or of every dump in a zip file."""
    with _seekable(opened) as file:
        if not opened.head.startswith(b"PK"):
            yield from _read_workbook(opened.name, file, options)
            return
        try:
            archive = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise UsageError(f"{opened.name} is cut short or damaged ({error}); fetch it again") from None
        names = archive.namelist()
        if not _WORKBOOK_PARTS.isdisjoint(names):
            refuse_sparse_sheets(opened.name, archive)
            yield from _read_workbook(opened.name, file, options)
            return
        # An account's archive also holds its private messages, which are not to be read.
        members = [name for name in names if ACCOUNT_POSTS.fullmatch(name)]
        members = members or [name for name in names if _DUMP.fullmatch(name)]
        if not members:
            raise UsageError(
                f"{opened.name} holds no tweets.js, CSV or JSON file; unpack it and name the dump"
            )
        for path in members:
            name = printable(path)
            try:
                member = archive.open(path)
            except (zipfile.BadZipFile, RuntimeError, ValueError, OSError) as error:
                raise UsageError(
                    f"{name} in {opened.name} cannot be read ({error}); unpack it first"
                ) from None
            with member:
                inner = look_into(f"{opened.name}/{name}", member, live=False)
                yield from ((f"{name}, {place}", event) for place, event in read_member(inner, options))


@contextmanager
def _seekable(opened: Opened) -> Iterator[IO[bytes]]:
    """The file itself, or a temporary copy if it came through a pipe or a decompressor."""
    if not opened.live and Path(opened.name).is_file():
        with Path(opened.name).open("rb") as file:
            if file.read(len(opened.head)) == opened.head:
                yield file
                return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(opened.stream, copy)
        yield copy


def _read_workbook(name: str, file: IO[bytes], options: ReadOptions) -> Iterator[Located]:
    from python_calamine import CalamineError, CalamineWorkbook

    file.seek(0)
    refusals: list[NoHeader] = []
    found = False
    try:
        workbook = CalamineWorkbook.from_filelike(file)
        for title in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
            if sheet.start is None:
                continue
            label = f"sheet {printable(title)}"
            rows = ((f"{label}, row {number}", cells) for number, cells in enumerate(sheet.iter_rows(), 1))
            try:
                yield from read_table(f"{name}, {label}", rows, options)
                found = True
            except NoHeader as refusal:
                refusals.append(refusal)
    except CalamineError as error:
        raise UsageError(
            f"{name} is not a workbook that can be read ({printable(str(error))}); save it as xlsx or CSV"
        ) from None
    if refusals and not found:
        raise refusals[0]
