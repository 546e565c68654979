"""Reads rows of cells as events: finds the header, and skips titles, blank rows and repeated headers."""

import logging
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import TypeAlias

from trlda.errors import UsageError
from trlda.formats.checks import checked
from trlda.formats.containers.lines import Located
from trlda.formats.events import Unreadable
from trlda.formats.options import ReadOptions
from trlda.formats.tables.cells import Row
from trlda.formats.tables.columns import Layout, layout_of, listed
from trlda.formats.tables.rows import read_row
from trlda.formats.times import date_order, is_ambiguous, parse_time
from trlda.formats.values import plain
from trlda.post import Post

Cells: TypeAlias = Sequence[object]
Rows: TypeAlias = Iterator[tuple[str, Cells | Unreadable]]

HEADER_ROWS = 30
"""The header is looked for in this many rows."""
_DATE_ROWS = 50_000
_AMBIGUOUS = "%s, %s: %r may have its day or its month first, so such times are left out; give --date-order"
_UNDATED = "%s: no time could be read in column %s, which begins with %s; check it, or give --time-field"

log = logging.getLogger(__name__)


class NoHeader(UsageError):
    """No row names a column of text."""


def read_table(
    name: str, rows: Rows, options: ReadOptions, *, delimiter: str = "", live: bool = False
) -> Iterator[Located]:
    """The events of a table. A sheet has no delimiter."""
    rows = (row for row in rows if isinstance(row[1], Unreadable) or any(map(_is_filled, row[1])))
    header, rows = _find_header(name, rows, options, live)
    layout = layout_of(header, options)
    for role, wanted in options.named_fields.items():
        if header and role not in layout.columns:
            raise UsageError(
                f"{name} has no column {wanted!r} for --{role}-field; its columns are {listed(header)}"
            )
    looked_ahead = dated = False
    unread_time: tuple[str, str] | None = None
    ahead: deque[tuple[str, Cells | Unreadable]] = deque()
    while row := ahead.popleft() if ahead else next(rows, None):
        place, cells = row
        if isinstance(cells, Unreadable):
            yield place, cells
        elif _is_header(cells, header, layout, options):
            header = _names(cells)
            layout = layout_of(header, options)
        elif (fitted := _fitted(cells, header, layout, delimiter)) is None:
            yield (
                place,
                Unreadable("invalid", f"the row has {len(cells)} cells, and the header {len(header)}"),
            )
        else:
            time = _time_cell(header, layout, fitted)
            if options.date_order is None and (order := date_order([time])):
                options = replace(options, date_order=order)
            if options.date_order is None and not looked_ahead and is_ambiguous(time):
                looked_ahead = True
                ahead.extend(islice(rows, 0 if live else _DATE_ROWS))
                later = (
                    _time_cell(header, layout, each) for _, each in ahead if not isinstance(each, Unreadable)
                )
                options = replace(options, date_order=date_order(later))
                if options.date_order is None:
                    log.warning(_AMBIGUOUS, name, place, time)
            record = dict(zip(header, fitted, strict=False))
            event = checked(read_row(record, layout, options))
            if not dated and isinstance(event, Post):
                dated = event.created_at is not None
                if not unread_time and (written := Row(record, layout.columns).first("time")):
                    unread_time = listed(layout.columns["time"][:1]), listed([str(written)])
            yield place, event
    warned = looked_ahead and options.date_order is None
    if unread_time and not (dated or warned):
        log.warning(_UNDATED, name, *unread_time)


def _find_header(name: str, rows: Rows, options: ReadOptions, live: bool) -> tuple[tuple[str, ...], Rows]:
    """The header and the rows below it. A title may hold a word such as "Tweets", but fewer known names."""
    seen: list[tuple[str, Cells | Unreadable]] = []
    names: list[tuple[str, ...]] = []
    best, most = 0, 0
    for row in islice(rows, HEADER_ROWS):
        seen.append(row)
        names.append(() if isinstance(row[1], Unreadable) else _names(row[1]))
        known = layout_of(names[-1], options).columns
        if "text" in known and len(known) > most:
            best, most = len(seen) - 1, len(known)
        if most > 1 or (most and live):
            break
    widest = max(names, key=lambda each: sum(not name.startswith("(") for name in each), default=())
    column = options.text_field or ""
    if column.isdecimal() and 0 < int(column) <= len(widest):
        return tuple(str(number + 1) for number in range(len(widest))), chain(seen, rows)
    if most or not seen:
        return names[best] if seen else (), chain(seen[best + 1 :], rows)
    wanted = f"column {column!r}" if column else "column of text"
    raise NoHeader(
        f"{name} has no {wanted}; its columns are {listed(widest)}. "
        "Name one with --text-field (its number if there is no header), "
        "or give --format text for a post a line"
    )


def _names(cells: Cells) -> tuple[str, ...]:
    """A header's names. A column without a name of its own goes by its number."""
    names: dict[str, None] = {}
    for cell in cells:
        name = str(cell).strip()
        names[name if name and name not in names else f"{name}({len(names) + 1})"] = None
    return tuple(names)


def _is_filled(cell: object) -> bool:
    return not isinstance(cell, str) or bool(cell.strip(" \t\n\x1a\0"))


def _is_header(cells: Cells, header: tuple[str, ...], layout: Layout, options: ReadOptions) -> bool:
    """Whether a row is the header again, perhaps with other columns, as when a crawler appends."""
    text = layout.columns["text"][0]
    if not any(
        isinstance(cell, str) and len(cell) == len(text) and cell.lower() == text.lower() for cell in cells
    ):
        return False
    names = _names(cells)
    same = [plain(each) for each in names] == [plain(each) for each in header]
    known = layout_of(names, options).columns
    return "text" in known and (same or len(known) > 2)


def _fitted(cells: Cells, header: tuple[str, ...], layout: Layout, delimiter: str) -> Cells | None:
    """The cells, unless there are too many to tell which is which."""
    if not delimiter or not any(map(_is_filled, cells[len(header) :])):
        return cells
    text = header.index(layout.columns["text"][0])
    if text == len(header) - 1:  # Typed without quotes.
        return [*cells[:text], delimiter.join(map(str, cells[text:]))]
    # A time that is still in its place shows that the extra cells came after the text.
    aligned = "time" in layout.columns and header.index(layout.columns["time"][0]) > text
    return cells if aligned and parse_time(_time_cell(header, layout, cells)) else None


def _time_cell(header: tuple[str, ...], layout: Layout, cells: Cells) -> object:
    column = header.index(layout.columns["time"][0]) if "time" in layout.columns else len(cells)
    return cells[column] if column < len(cells) else None
