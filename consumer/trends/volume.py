"""A hashtag's posts and distinct authors over time, including those that have left its window."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from operator import itemgetter

from msgspec import Struct

from consumer.trends.hyperloglog import AuthorSketch, count

MINUTE, SLOT, HOUR, DAY = 60, 600, 3600, 86400

_FEW_OUTLIERS = 5
_DAYS = 30
_TIERS = ((SLOT, 13), (HOUR, 25), (DAY, _DAYS))  # Seconds a bucket, and buckets kept
_CHART_WIDTHS = (MINUTE, 5 * MINUTE, SLOT, 3 * SLOT, HOUR)
_CHART_BUCKETS = 48
_FEWEST_CHART_BUCKETS = 12
_POSTS_A_BUCKET = 5  # With fewer, a chart is mostly noise


class Series(Struct, frozen=True, kw_only=True):
    """Volume in consecutive buckets of post time, oldest first. The last may still be filling."""

    start: datetime
    """When the first bucket begins."""
    bucket_seconds: int
    """The length of each bucket."""
    posts: tuple[int, ...]
    """The posts in each."""
    authors: tuple[int, ...]
    """The distinct authors in each: an estimate where posts have left the window."""


class Volume(Struct, omit_defaults=True):
    """The posts that have left a window: about 5 KB at most, whatever their number and order.

    Each field maps the start of a bucket to its count. When one is full, its oldest bucket moves to the
    next. The limit is on the number of buckets, not their age, so a wrongly dated post displaces only one.
    """

    slots: dict[int, AuthorSketch] = {}
    """The latest posts, by ten minutes."""
    hours: dict[int, AuthorSketch] = {}
    """Those before, by the hour."""
    days: dict[int, AuthorSketch] = {}
    """Those before, by the day."""

    def add(self, seconds: float, author: str | None) -> None:
        """Remember a post made at `seconds` since the epoch."""
        second = int(seconds)
        bucket = self.slots.get(second - second % SLOT) or self._bucket(second)
        bucket.add(author)

    def _bucket(self, second: int, tier: int = 0) -> AuthorSketch:
        if tier == len(_TIERS):
            return AuthorSketch()
        width, most = _TIERS[tier]
        buckets = (self.slots, self.hours, self.days)[tier]
        start = second - second % width
        if start not in buckets:
            if len(buckets) >= most:
                oldest = min(buckets)
                if start < oldest:
                    return self._bucket(second, tier + 1)
                self._bucket(oldest, tier + 1).merge(buckets.pop(oldest))
            buckets[start] = AuthorSketch()
        return buckets[start]


def post_time(created_at: datetime | None, arrived: float) -> float:
    """Return when a post counts, in seconds since the epoch: when it was made, but never after it arrived."""
    return arrived if created_at is None else max(0.0, min(created_at.timestamp(), arrived))


def present(times: Sequence[tuple[float, int]]) -> float:
    """Return the latest of some ascending (time, weight) pairs, leaving out outliers.

    Outliers are a minority far ahead of the rest, such as the undated posts of an old dump. The gap must
    be over a day if they weigh less than five in all, and otherwise over 30 days.
    """
    total = sum(weight for _, weight in times)
    latest, ahead = times[-1][0], 0
    for index in range(len(times) - 1, 0, -1):
        ahead += times[index][1]
        if 2 * ahead >= total:
            break
        gap = times[index][0] - times[index - 1][0]
        if gap > (DAY if ahead < _FEW_OUTLIERS else _DAYS * DAY):
            latest = times[index - 1][0]
    return latest


class VolumeHistory:
    """Counts over any span of time, from a `Volume` and the (time, author) of the posts still in the window.

    It changes neither. A bucket of the `Volume` counts whole in the span that holds its start.
    """

    def __init__(self, past: Volume, posts: Iterable[tuple[float, str | None]]) -> None:
        ordered = sorted(posts, key=itemgetter(0))
        self._times = [time for time, _ in ordered]
        self._authors = [author for _, author in ordered]
        self._sketches = [
            (start, width, sketch)
            for (width, _), buckets in zip(_TIERS, (past.slots, past.hours, past.days), strict=True)
            for start, sketch in buckets.items()
        ]
        self._counted: dict[tuple[int, int], tuple[int, int]] = {}
        self._moments = sorted(
            [(time, 1) for time in self._times] + [(start, s.posts) for start, _, s in self._sketches]
        ) or [(0.0, 0)]
        self.earliest = self._moments[0][0]
        self.latest = present(self._moments)

    def count(self, start: int, end: int) -> tuple[int, int]:
        """Return the posts and the distinct authors from `start` until before `end`."""
        if (start, end) not in self._counted:
            self._counted[start, end] = count(
                self._authors[bisect_left(self._times, start) : bisect_left(self._times, end)],
                (sketch for at, _, sketch in self._sketches if start <= at < end),
            )
        return self._counted[start, end]

    def recent(self) -> Series:
        """Chart the last day, as finely as its length, its posts and its sketches allow."""
        since = bucket_start(self.latest, HOUR) - DAY + HOUR
        first = self._first(since)
        finest = max((width for at, width, _ in self._sketches if since <= at <= self.latest), default=0)
        posts = sum(weight for time, weight in self._moments if since <= time <= self.latest)
        buckets = min(_CHART_BUCKETS, max(_FEWEST_CHART_BUCKETS, posts // _POSTS_A_BUCKET))
        fitting = (w for w in _CHART_WIDTHS if w >= finest and self.latest - first < w * (buckets - 1))
        width = next(fitting, HOUR)
        return self._series(min(first, self.latest - width * (_FEWEST_CHART_BUCKETS - 1)), width)

    def daily(self, before: float) -> Series | None:
        """Chart the last 30 days, or return None if they hold no post earlier than `before`."""
        first = self._first(bucket_start(self.latest, DAY) - (_DAYS - 1) * DAY)
        return self._series(first, DAY) if first < before else None

    def _first(self, since: int) -> float:
        return self._moments[bisect_left(self._moments, since, key=itemgetter(0))][0]

    def _series(self, first: float, width: int) -> Series:
        starts = range(bucket_start(max(first, 0), width), bucket_start(self.latest, width) + width, width)
        posts, authors = zip(*(self.count(start, start + width) for start in starts), strict=True)
        return Series(
            start=datetime.fromtimestamp(starts[0], UTC), bucket_seconds=width, posts=posts, authors=authors
        )


def bucket_start(seconds: float, width: int) -> int:
    return int(seconds // width) * width
