"""Cuts post time into periods, which start on the hour, at midnight or on Monday."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta, timezone, tzinfo

from msgspec import Struct

from trlda.errors import UsageError
from trlda.post import Post

_UNITS = ("seconds", "minutes", "hours", "days", "weeks")
_LENGTH = re.compile(r"(\d{1,6}(?:\.\d+)?)? ?([a-z]+)")
_AMBIGUOUS = re.compile(r"(?<![A-Za-z])(M|ms)\b")  # A month, or a millisecond
_MONDAY = datetime(1970, 1, 5)


class Period(Struct, frozen=True):
    """A stretch of post time."""

    start: datetime
    """Its first moment."""
    end: datetime
    """The first moment after it."""


def parse_length(text: str) -> timedelta:
    """Read `15m`, `1h`, `1d`, `2 weeks` and the like."""
    if written := _LENGTH.fullmatch(text.strip().lower()):
        for unit in _UNITS:
            if unit.startswith(
                written[2].removesuffix("s").replace("hr", "h") or "s"
            ) and not _AMBIGUOUS.search(text):
                length = timedelta(**{unit: float(written[1] or 1)})
                if timedelta(seconds=1) <= length <= timedelta(days=366):
                    return length
    raise UsageError(f"--every is {text!r}; give a length from 1s to 366d, such as 15m, 1h, 1d or 1w.")


def usual_zone(posts: Iterable[Post]) -> tzinfo:
    """The offset that most posts were written with: Beijing's, in a Weibo dump."""
    offsets = Counter(post.created_at.utcoffset() for post in posts if post.created_at)
    return timezone(max(offsets, key=offsets.__getitem__, default=None) or timedelta())


def period_of(time: datetime | None, length: timedelta, zone: tzinfo) -> Period | None:
    """Return None without a time, or for a placeholder at either end of the calendar."""
    if time is None or not 1970 < time.year < 9990:
        return None
    local = time.astimezone(zone)
    if length <= timedelta(hours=1):
        # Longer periods follow the wall clock. These must tell apart the hour that autumn repeats.
        local = local.astimezone(timezone(local.utcoffset() or timedelta()))
    start = local - (local - _MONDAY.replace(tzinfo=local.tzinfo)) % length
    return Period(start, start + length)


def by_period(
    posts: Sequence[Post], length: timedelta, zone: tzinfo
) -> list[tuple[Period | None, list[int]]]:
    """The indexes of the posts in each period that has any, oldest first, and last those without a time."""
    places: defaultdict[Period | None, list[int]] = defaultdict(list)
    for at, post in enumerate(posts):
        places[period_of(post.created_at, length, zone)].append(at)
    return sorted(places.items(), key=lambda item: item[0].start.timestamp() if item[0] else math.inf)
