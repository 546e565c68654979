"""Takes times, authors, hashtags and ids out of a row's cells."""

import re
from collections.abc import Mapping
from datetime import datetime, tzinfo
from typing import Any

from trlda.formats import values
from trlda.formats.options import ReadOptions
from trlda.formats.times import parse_time
from trlda.formats.values import Fields, name

# Formula errors, as spreadsheets write them in English and Chinese, Spanish, French and Portuguese.
CELL_ERRORS = frozenset(
    "#NAME? #VALUE! #REF! #NUM! #N/A #DIV/0! #NULL! #SPILL! #CALC! #ERROR! "
    "#¿NOMBRE? #¡VALOR! #¡REF! #¡NUM! #N/D #¡DIV/0! #¡NULO! "
    "#NOM? #VALEUR! #NOMBRE! #NUL! #NOME? #VALOR! #NÚM! #NULO!".split()
)
_MISSING = {"", "-", "na", "n/a", "nan", "inf", "none", "null", "\\n", *map(str.lower, CELL_ERRORS)}
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE]\+?\d\d|\d[.,]\d+[eE]\+?\d")
# How spreadsheets may write an id: ="123", '123, 1,234 and 123.0.
_FORMATTED_NUMBER = re.compile(r"""(?:="|')?(\d+|\d{1,3}(?:[,. \xa0\u202f]\d{3})+)(?:[.,]00?)?"?""")
_LISTED_TAG = re.compile(r"""['"](?:text|tag|name)['"]: ?u?['"]([^'"]*)""")
_PRINTED_FIELD = re.compile(r"""['"](\w{1,20})['"]: ?u?['"]([^'"]*)""")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_SEPARATORS = re.compile(r"[,;|，、]")
_HIDDEN = ("unlisted", "private", "direct", "limited", "local", "home", "followers", "specified")
_UNMARKED = frozenset("false f no n 0 0.0 [] {} falso faux".split())
_AUTHOR_KEYS = ("screen_name", "username", "acct", "handle", "nick_name", "nickname", "name", "id", "_id")


class Row:
    """A record's values by role, such as `text` or `author`. Cells such as `NA` and `null` count as blank."""

    def __init__(self, record: Fields, columns: Mapping[str, tuple[str, ...]]) -> None:
        self._record, self._columns = record, columns

    def all(self, role: str) -> list[Any]:
        """The values that are not blank, the likeliest first."""
        return [
            each
            for column in self._columns.get(role, ())
            if (each := self._record.get(column)) is not None
            and not (isinstance(each, str) and len(each) < 20 and each.strip().lower() in _MISSING)
        ]

    def first(self, role: str) -> Any:
        """The likeliest value, or None."""
        found = self.all(role) if role in self._columns else None
        return found[0] if found else None

    def has_mark(self, role: str) -> bool:
        """Whether any value is more than a blank, a false or an empty list."""
        return role in self._columns and any(
            str(each).strip().lower() not in _UNMARKED for each in self.all(role)
        )


def time_of(row: Row, zone: tzinfo, options: ReadOptions) -> datetime | None:
    """The first time that can be known. A date and a time of day may stand in two columns."""
    clock = row.first("clock")
    for written in row.all("time"):
        if clock is not None and written is not clock and ":" in str(clock):
            day = str(written).removesuffix(" 00:00:00")
            offset = name(row.first("zone")) or ""
            if ":" not in day and not day.isdecimal():
                written = f"{day} {clock} {offset if offset.startswith(('+', '-')) else ''}"
        if moment := parse_time(written, zone, options.date_order):
            return moment
    return None


def author_of(value: object) -> str | None:
    """An author's name, also out of a user object, or out of one that was printed into a cell."""
    if isinstance(value, str) and value.startswith(("{'", '{"')):
        value = dict(_PRINTED_FIELD.findall(value))
    return name(*map(value.get, _AUTHOR_KEYS)) if isinstance(value, dict) else name(value)


def is_hidden(row: Row) -> bool:
    """Whether a row's post is kept out of public timelines."""
    if isinstance(visibility := row.first("visibility"), str) and values.plain(visibility) in _HIDDEN:
        return True
    return row.has_mark("private")


def is_quotable(row: Row) -> bool:
    """True unless the row says otherwise, or its post has a warning."""
    return ((given := row.first("quotable")) is None or values.is_true(given)) and not row.has_mark("warning")


def split_hashtags(cell: str) -> tuple[str, ...]:
    """The names in one string: `['a', 'b']`, `a,b`, `#a #b` or `#a##b#`."""
    cell = cell.strip()
    if cell.startswith(("[", "c(")):
        quoted = _LISTED_TAG.findall(cell) or [single or double for single, double in _QUOTED.findall(cell)]
        return values.hashtags(quoted or _SEPARATORS.split(cell.strip("[]")))
    return values.hashtags(part for piece in _SEPARATORS.split(cell) for part in re.split("[#＃]", piece))


def may_be_rounded(id: str) -> bool:
    """Whether an id has only zeros after the 15 digits that a spreadsheet keeps."""
    return len(id) > 15 and id.isdecimal() and not id[15:].strip("0")


def could_be(rounded: object, id: str) -> bool:
    """Whether a cell such as `4.81E+15`, or a blank one, may have been this id."""
    try:
        return rounded is None or abs(float(str(rounded).replace(",", ".")) / float(id) - 1) < 0.01
    except (ValueError, ZeroDivisionError):
        return False


def exact_id(value: object) -> str | None:
    """The id in a cell, without a spreadsheet's formatting. None if it has lost digits, as in `4.81E+15`."""
    id = name(value.get("$oid"), value.get("$numberLong")) if isinstance(value, dict) else name(value)
    if id is None or (id.isascii() and id.isdecimal()) or len(id) > 40:
        return id
    if _SCIENTIFIC.fullmatch(id):
        return None
    number = _FORMATTED_NUMBER.fullmatch(id)
    return "".join(str(int(each)) for each in number[1] if each.isdecimal()) if number else id


def repaired_id(id: str | None, recovered: str | None) -> str | None:
    """The id, or one recovered from another cell if the id is missing or is that one rounded."""
    is_better = recovered and (id is None or (may_be_rounded(id) and could_be(id, recovered)))
    return recovered if is_better else id
