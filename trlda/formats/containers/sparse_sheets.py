"""Refuses an xlsx sheet that is nearly all empty: calamine holds 32 bytes for every cell up to the last."""

import re
import zipfile
from collections.abc import Iterator

from trlda.errors import UsageError
from trlda.files import DamagedFile, look_into
from trlda.formats.limits import MAX_EMPTY_CELLS
from trlda.formats.values import printable

_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml", re.IGNORECASE)
# The reference of a cell that has contents. A cell that is only formatted takes no memory.
_FILLED_CELL = re.compile(rb"""r=["']([A-Za-z]{1,7})([0-9]{1,10})["'][^<>]{0,200}+(?<!/)>(?!</)""")
# Up to Z99999 a sheet is within the limit however empty it is, and this is much quicker to find out.
_FAR_CELL = re.compile(rb"""r=["'][A-Za-z](?:[A-Za-z]|[0-9]{6})""")
_PIECE = 1 << 20


def refuse_sparse_sheets(name: str, workbook: zipfile.ZipFile) -> None:
    """Raises UsageError if a sheet spans too many empty cells. Damage is left for its reader to report."""
    for part in filter(_SHEET.fullmatch, workbook.namelist()):
        try:
            if not any(map(_FAR_CELL.search, _pieces(workbook, part))):
                continue
            filled, column, height = _extent(_pieces(workbook, part))
        except (DamagedFile, zipfile.BadZipFile, RuntimeError, ValueError, OSError):
            continue
        width = sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(reversed(column)))
        if width * height - filled > MAX_EMPTY_CELLS + 10 * filled:
            raise UsageError(
                f"{name}, {printable(part)} has only {filled:,} filled cells, but reaches to "
                f"{column}{height}; delete the stray cells, or save the sheet as CSV"
            )


def _pieces(workbook: zipfile.ZipFile, part: str) -> Iterator[bytes]:
    """They overlap, so that no tag is cut. A few cells are then counted twice."""
    piece = b""
    with workbook.open(part) as file:
        sheet = look_into(part, file, live=False).stream
        while more := sheet.read(_PIECE):
            piece = piece[-256:] + more
            yield piece


def _extent(pieces: Iterator[bytes]) -> tuple[int, str, int]:
    """How many cells are filled, and the last column and the last row that have one."""
    filled, column, height = 0, b"", 0
    for piece in pieces:
        if cells := _FILLED_CELL.findall(piece):
            columns, rows = zip(*cells, strict=True)
            filled += len(cells)
            column = max(column, *map(bytes.upper, set(columns)), key=lambda each: (len(each), each))
            height = max(height, *map(int, set(rows)))
    return filled, column.decode(), height
