"""Reads a time in any common spelling. One that cannot be known, such as 昨天 01:03, is None."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo

from trlda.formats.options import DateOrder
from trlda.text.normal_forms import normal_form

BEIJING = timezone(timedelta(hours=8))

_LONGEST = 80
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# CST, IST and BST each name several zones, and so are not here.
_ZONE_HOURS = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "jst": 9, "kst": 9, "hkt": 8}
_ZONE_HOURS |= {"est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_WEEKDAY = re.compile(
    r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?|(?:星期|周)[一二三四五六日天]|\bat\b|\bof\b"
)
_CLOCK = re.compile(
    r"t?(?P<half>上午|下午)? ?(?<!\d)(?P<hour>\d\d?)[:时](?P<minute>\d\d?)分?"
    r"(?::?(?P<second>\d\d?)秒?(?:[.,](?P<fraction>\d+))?)? ?(?P<meridiem>[ap](?=\.? ?m\b))?(?:\.? ?m\b\.?)?"
    r" ?(?:(?:utc|gmt)? ?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?: ?\(.*\)| [a-z]{3,4}$)?"
    rf"|(?P<zone>{'|'.join(_ZONE_HOURS)})\b)?"
)
_TWITTER = re.compile(r"[A-Z][a-z]{2} ([A-Z][a-z]{2}) (\d\d) (\d\d:\d\d:\d\d) ([+-]\d{4}) (\d{4})")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?日?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_DAY_MONTH = re.compile(
    r"(?P<day>\d\d?)(?:st|nd|rd|th)?[-. ]*(?P<month>[a-z]{3,9})[-., ]*(?P<year>\d{4}|\d\d)"
)
_MONTH_DAY = re.compile(r"(?P<month>[a-z]{3,9})[-. ]*(?P<day>\d\d?)(?:st|nd|rd|th)?[-, ]+(?P<year>\d{4})")


def parse_time(value: object, zone: tzinfo = UTC, order: DateOrder | None = None) -> datetime | None:
    """A time with an offset. `zone` is that of a time written without one."""
    try:
        moment = _parse(value, order)
        if moment is None or not is_plausible(moment):
            return None
        if moment.tzinfo is None:
            moment = moment.replace(tzinfo=zone)
        # RFC 3339 has offsets in whole minutes only.
        offset = moment.utcoffset() or timedelta()
        return moment.astimezone(UTC if offset.total_seconds() % 60 else timezone(offset))
    except (ValueError, OverflowError, OSError):
        return None


def is_plausible(moment: datetime) -> bool:
    """False for the placeholders that programs write for no time, such as the year 1."""
    return 1970 < moment.year < 9000


def date_order(values: Iterable[object]) -> DateOrder | None:
    """Whether a column's dates put the day or the month first, if those past the 12th agree."""
    dates = [
        match for value in values if isinstance(value, str) and (match := _YEAR_LAST.match(value.strip()))
    ]
    day_first, month_first = (any(int(match[group]) > 12 for match in dates) for group in (1, 3))
    return None if day_first == month_first else "day-first" if day_first else "month-first"


def is_ambiguous(value: object) -> bool:
    """Whether a time could be read if only the order of day and month were known."""
    if not (isinstance(value, str) and _YEAR_LAST.match(value.strip())):
        return False
    return parse_time(value) is None and parse_time(value, order="day-first") is not None


def _parse(value: object, order: DateOrder | None) -> datetime | None:
    if isinstance(value, str):
        return _from_text(value.strip(), order) if len(value) <= _LONGEST else None
    if isinstance(value, datetime):
        return value
    if isinstance(value, date):
        return datetime(value.year, value.month, value.day)
    if isinstance(value, int | float):
        return _from_number(value)
    if isinstance(value, dict):  # As MongoDB exports it.
        return _parse(value.get("$date", value.get("$numberLong")), order)
    return None


def _from_number(number: float) -> datetime | None:
    if 30_000 < number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    for layout, digits in (("%Y%m%d", 8), ("%Y%m%d%H%M", 12), ("%Y%m%d%H%M%S", 14)):
        if 1.99 <= number / 10 ** (digits - 1) < 2.1:
            return datetime.strptime(str(int(number)), layout)
    for per_second in (1, 10**3, 10**6, 10**9):
        if 5e8 < number / per_second < 1e10:
            return datetime.fromtimestamp(number / per_second, UTC)
    return None


def _from_text(text: str, order: DateOrder | None) -> datetime | None:
    if _NUMBER.fullmatch(text):
        return _from_number(float(text.replace(",", ".")))
    if match := _TWITTER.fullmatch(text):  # Every tweet and status has one, so it has a fast path.
        month, day_of_month, time, offset, year = match.groups()
        text = f"{year}-{_MONTHS.index(month.lower()) + 1:02}-{day_of_month}T{time}{offset}"
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        text = " ".join(_WEEKDAY.sub(" ", normal_form("NFKC", text).lower()).split())
    clock = _CLOCK.search(text)
    if clock:
        text = f"{text[: clock.start()]} {text[clock.end() :]}"
    day = _day(text.partition("来自")[0].strip(" ,-·'"), order)
    return _at(day, clock) if day and clock else day


def _day(text: str, order: DateOrder | None) -> datetime | None:
    if match := _YEAR_FIRST.fullmatch(text):
        return datetime(int(match[1]), int(match[2]), int(match[3]))
    if match := _YEAR_LAST.fullmatch(text):
        first, second = int(match[1]), int(match[3])
        if match[2] == "-" and len(match[4]) == 2:
            return None  # 20-05-18 may as well begin with its year.
        if (
            first > 12
            or first == second
            or (second <= 12 and (order == "day-first" or (match[2] == "." and not order)))
        ):
            return datetime(_year(match[4]), second, first)
        return datetime(_year(match[4]), first, second) if second > 12 or order else None
    if match := _DAY_MONTH.fullmatch(text) or _MONTH_DAY.fullmatch(text):
        return datetime(_year(match["year"]), _MONTHS.index(match["month"][:3]) + 1, int(match["day"]))
    return None


def _year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)


def _at(day: datetime, clock: re.Match[str]) -> datetime:
    hour = int(clock["hour"])
    if half := clock["meridiem"] or clock["half"]:
        hour = hour % 12 + (12 if half in ("p", "下午") or hour > 12 else 0)
    zone = None
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        zone = timezone(-offset if clock["sign"] == "-" else offset)
    elif clock["zone"]:
        zone = timezone(timedelta(hours=_ZONE_HOURS[clock["zone"]]))
    microsecond = int((clock["fraction"] or "")[:6].ljust(6, "0"))
    return day.replace(
        hour=hour,
        minute=int(clock["minute"]),
        second=int(clock["second"] or 0),
        microsecond=microsecond,
        tzinfo=zone,
    )
