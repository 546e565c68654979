"""A hashtag's volume over time, and how fast it is rising.

Mastodon scores a hashtag `(observed - expected)² / expected`, from today's and yesterday's distinct
authors; it wants five authors, and lets the best score so far halve every four hours. This follows it,
with two departures. The step is an hour, as news does not wait for a day, so the half-life is shorter.
And the divisor is the variance of the difference: with `expected` alone, a large, steady hashtag scores
the square of its size when first seen, and then outranks every real rise for most of a day.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from operator import itemgetter

from msgspec import Struct

from consumer.trends.hyperloglog import AuthorSketch, count

MINUTE, SLOT, HOUR, DAY = 60, 600, 3600, 86400
HALF_LIFE_SECONDS = 1800
RISING = 1.0
"""The least score that counts as a rise."""

_FEWEST_AUTHORS = 5
_ORDINARY_SWING = 0.15  # Of the expected authors. It covers the sketch's error too.
_PEAK_HOURS = 6
_DAYS = 30
_TIERS = ((SLOT, 13), (HOUR, 25), (DAY, _DAYS))  # Seconds a bucket, and buckets kept
_CHART_WIDTHS = (MINUTE, 5 * MINUTE, SLOT, 3 * SLOT, HOUR)
_CHART_BUCKETS = 48
_FEWEST_CHART_BUCKETS = 12
_POSTS_A_BUCKET = 5  # With fewer, a chart shows chance and not shape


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


class Trend(Struct, frozen=True, kw_only=True):
    """How fast a hashtag is rising, and its recent volume."""

    score: float
    """How far an hour's authors exceeded those expected. It halves every 30 minutes after `as_of`."""
    as_of: datetime
    """The time of the latest post, at which the score holds."""
    authors: int
    """Distinct authors in the hour before `as_of`. A post without an author counts as one."""
    expected: float
    """Distinct authors an hour, over as much of the day before that as the hashtag has been seen."""
    volume: Series
    """Up to the last 24 hours."""
    daily: Series | None = None
    """Up to the last 30 days, in UTC, when `volume` leaves some out."""


class Volume(Struct, omit_defaults=True):
    """The posts that have left a window: about 5 KB at most, whatever their number and order.

    Each field maps the start of a bucket to its count. When one is full, its oldest bucket moves to the
    next. Going by number and not by age, a post with a stray date costs one bucket and no more.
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
                self._bucket(oldest, tier + 1).absorb(buckets.pop(oldest))
            buckets[start] = AuthorSketch()
        return buckets[start]


def post_time(created_at: datetime | None, arrived: float) -> float:
    """Return when a post counts, in seconds since the epoch: when it was made, but never after it arrived."""
    return arrived if created_at is None else max(0.0, min(created_at.timestamp(), arrived))


def score_at(trend: Trend, seconds: float) -> float:
    """Return the score as it stands at a later time, had nothing more been posted."""
    return _decayed(trend.score, seconds - trend.as_of.timestamp())


def present(times: Sequence[tuple[float, int]]) -> float:
    """Return the latest of some ascending (time, weight) pairs, leaving out strays.

    Strays are a minority far ahead of the rest, such as the undated posts of an old dump.
    """
    total = sum(weight for _, weight in times)
    latest, ahead = times[-1][0], 0
    for index in range(len(times) - 1, 0, -1):
        ahead += times[index][1]
        if 2 * ahead >= total:
            break
        gap = times[index][0] - times[index - 1][0]
        if gap > (DAY if ahead < _FEWEST_AUTHORS else _DAYS * DAY):
            latest = times[index - 1][0]
    return latest


def trend(past: Volume, posts: Iterable[tuple[float, str | None]]) -> Trend:
    """Join the posts that have left a window with the (time, author) of those still in it."""
    history = _History(past, posts)
    now = history.latest
    score, authors, expected = history.rise(_floor(now, SLOT) + SLOT)
    for hours_ago in range(_PEAK_HOURS):
        end = _floor(now, HOUR) - hours_ago * HOUR
        score = max(score, _decayed(history.rise(end)[0], now - end))
    volume = history.recent()
    return Trend(
        score=round(score, 3),
        as_of=datetime.fromtimestamp(now, UTC),
        authors=authors,
        expected=round(expected, 1),
        volume=volume,
        daily=history.daily(before=volume.start.timestamp()),
    )


class _History:
    """Posts and sketches in order of time, counted over any span. A sketch counts where it starts."""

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
        self.latest = present(self._moments)

    def count(self, start: int, end: int) -> tuple[int, int]:
        if (start, end) not in self._counted:
            self._counted[start, end] = count(
                self._authors[bisect_left(self._times, start) : bisect_left(self._times, end)],
                (sketch for at, _, sketch in self._sketches if start <= at < end),
            )
        return self._counted[start, end]

    def rise(self, end: int) -> tuple[float, int, float]:
        """Return the score, the authors and the expected authors of the hour before `end`."""
        start = end - HOUR
        observed = self.count(start, end)[1]
        since = max(self._moments[0][0], _floor(start, HOUR) - DAY + HOUR)
        hours = range(_floor(since, HOUR), start, HOUR)
        earlier = sum(self.count(hour, min(hour + HOUR, start))[1] for hour in hours)
        expected = earlier / max(1.0, (start - since) / HOUR)
        if observed < _FEWEST_AUTHORS or observed <= expected:
            return 0.0, observed, expected
        variance = observed + expected + (_ORDINARY_SWING * expected) ** 2
        return (observed - expected) ** 2 / variance, observed, expected

    def recent(self) -> Series:
        """Chart the last day, as finely as its length, its posts and its sketches allow."""
        since = _floor(self.latest, HOUR) - DAY + HOUR
        first = self._first(since)
        finest = max((width for at, width, _ in self._sketches if since <= at <= self.latest), default=0)
        posts = sum(weight for time, weight in self._moments if since <= time <= self.latest)
        buckets = min(_CHART_BUCKETS, max(_FEWEST_CHART_BUCKETS, posts // _POSTS_A_BUCKET))
        fitting = (w for w in _CHART_WIDTHS if w >= finest and self.latest - first < w * (buckets - 1))
        width = next(fitting, HOUR)
        return self._series(min(first, self.latest - width * (_FEWEST_CHART_BUCKETS - 1)), width)

    def daily(self, before: float) -> Series | None:
        first = self._first(_floor(self.latest, DAY) - (_DAYS - 1) * DAY)
        return self._series(first, DAY) if first < before else None

    def _first(self, since: int) -> float:
        return self._moments[bisect_left(self._moments, since, key=itemgetter(0))][0]

    def _series(self, first: float, width: int) -> Series:
        starts = range(_floor(max(first, 0), width), _floor(self.latest, width) + width, width)
        posts, authors = zip(*(self.count(start, start + width) for start in starts), strict=True)
        return Series(
            start=datetime.fromtimestamp(starts[0], UTC), bucket_seconds=width, posts=posts, authors=authors
        )


def _floor(seconds: float, width: int) -> int:
    return int(seconds // width) * width


def _decayed(score: float, seconds: float) -> float:
    return float(score * 0.5 ** (max(seconds, 0) / HALF_LIFE_SECONDS))
