"""Splits CSV and TSV into cells, so that a stray quote costs at most its own row."""

import csv
from collections import deque
from typing import NamedTuple, TextIO

from trlda.formats.checks import too_large
from trlda.formats.containers.lines import numbered_lines
from trlda.formats.events import Unreadable
from trlda.formats.limits import MAX_ROW_CHARACTERS
from trlda.formats.options import ReadOptions
from trlda.formats.tables.columns import layout_of
from trlda.formats.tables.header import Rows

_DELIMITERS = ",\t;|"
_STRAY_QUOTE = Unreadable("invalid", "a quote is not closed, or not doubled within its cell")


class Dialect(NamedTuple):
    """How a table is written."""

    delimiter: str
    width: int
    """How many cells the header has, or 0 if none was found."""
    spaced: bool = False
    """Whether a space follows each delimiter, as when the table was typed."""


def find_dialect(lines: list[str], options: ReadOptions) -> Dialect:
    """The delimiter that gives the best header among the first lines, or else the commonest."""
    commonest = max(_DELIMITERS, key=lambda each: sum(min(line.count(each), 2) for line in lines))
    best, most = Dialect(commonest, 0), 0
    for number, line in enumerate(lines):
        for delimiter in _DELIMITERS:
            names = tuple(
                cell.strip()
                for cell in next(csv.reader([line[:20_000]], delimiter=delimiter, skipinitialspace=True))
            )
            known = layout_of(names, options).columns
            # Further down, a lone word such as "text" is more likely a post than a header.
            if "text" in known and len(known) > most and (number == 0 or len(known) > 1):
                best, most = Dialect(delimiter, len(names), f"{delimiter} " in line), len(known)
    return best


def split_rows(text: TextIO, dialect: Dialect) -> Rows:
    """Each row with the line on which it starts."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
    feed = _Feed(text)
    reader = csv.reader(feed, delimiter=dialect.delimiter, strict=True, skipinitialspace=dialect.spaced)
    while feed.start_row():
        try:
            cells = next(reader)
        except (csv.Error, StopIteration):
            cells = None
        number, first = feed.taken[0]
        place = f"line {number}"
        if first is None:
            yield place, too_large("the row", MAX_ROW_CHARACTERS)
        elif cells is not None and not _swallowed_rows(feed.taken, dialect):
            yield place, cells
        else:
            # The quote was part of the text. The lines that it swallowed are rows of their own.
            if not feed.give_back():
                place = f"lines {number} to {feed.taken[-1][0]}"
                yield place, _STRAY_QUOTE
            elif (
                len(cells := first.rstrip("\n").split(dialect.delimiter)) == dialect.width
                or dialect.width <= 1
            ):
                yield place, cells
            else:
                yield place, _STRAY_QUOTE


def _swallowed_rows(lines: list[tuple[int, str | None]], dialect: Dialect) -> bool:
    """Whether a cell of several lines is really the stretch between two stray quotes."""
    if len(lines) == 1 or dialect.width <= 1 or dialect.delimiter != "\t":
        return False
    return all(line and line.count("\t") == dialect.width - 1 for _, line in lines)


class _Feed:
    """The lines for `csv.reader`. After a stray quote, `give_back` queues a row's later lines again."""

    def __init__(self, text: TextIO) -> None:
        self._lines = numbered_lines(text, MAX_ROW_CHARACTERS)
        self._waiting: deque[tuple[int, str | None]] = deque()
        self._room = 0
        self._credit = 10_000
        self.taken: list[tuple[int, str | None]] = []

    def start_row(self) -> bool:
        self.taken, self._room = [], MAX_ROW_CHARACTERS
        return self._has_line()

    def give_back(self) -> bool:
        # Eight re-reads are allowed per line read, which keeps the time linear if every line opens a quote.
        if len(self.taken) - 1 > self._credit:
            return False
        self._credit -= len(self.taken) - 1
        self._waiting.extendleft(reversed(self.taken[1:]))
        return True

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        if self._room <= 0 or not self._has_line():
            raise StopIteration
        self.taken.append(self._waiting.popleft())
        line = self.taken[-1][1]
        if line is None:
            raise StopIteration
        self._room -= len(line)
        return line

    def _has_line(self) -> bool:
        if not self._waiting and (line := next(self._lines, None)):
            self._waiting.append(line)
            self._credit += 8
        return bool(self._waiting)
