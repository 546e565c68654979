"""How fast a hashtag is rising.

Mastodon scores a hashtag `(observed - expected)² / expected`, from today's and yesterday's distinct
authors; it wants five authors, and lets the best score so far halve every four hours. This follows it,
with two departures. The step is an hour, to catch breaking news, so the half-life is shorter too.
And the divisor is the variance of the difference: with `expected` alone, a large, steady hashtag scores
the square of its size when first seen, and then outranks every real rise for most of a day.
"""

from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec import Struct

from consumer.trends.volume import DAY, HOUR, SLOT, Series, Volume, VolumeHistory, bucket_start

HALF_LIFE_SECONDS = 1800
RISING = 1.0
"""The least score that counts as a rise."""

_FEWEST_AUTHORS = 5
_ORDINARY_SWING = 0.15  # Of the expected authors. It covers the sketch's error too.
_PEAK_HOURS = 6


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


def score_at(trend: Trend, seconds: float) -> float:
    """Return the score as it stands at a later time, had nothing more been posted."""
    return _decayed(trend.score, seconds - trend.as_of.timestamp())


def trend(past: Volume, posts: Iterable[tuple[float, str | None]]) -> Trend:
    """Return the trend of the posts that have left a window, and the (time, author) of those still in it."""
    history = VolumeHistory(past, posts)
    now = history.latest
    score, authors, expected = _rise(history, bucket_start(now, SLOT) + SLOT)
    for hours_ago in range(_PEAK_HOURS):
        end = bucket_start(now, HOUR) - hours_ago * HOUR
        score = max(score, _decayed(_rise(history, end)[0], now - end))
    volume = history.recent()
    return Trend(
        score=round(score, 3),
        as_of=datetime.fromtimestamp(now, UTC),
        authors=authors,
        expected=round(expected, 1),
        volume=volume,
        daily=history.daily(before=volume.start.timestamp()),
    )


def _rise(history: VolumeHistory, end: int) -> tuple[float, int, float]:
    """Return the score, the authors and the expected authors of the hour before `end`."""
    start = end - HOUR
    observed = history.count(start, end)[1]
    since = max(history.earliest, bucket_start(start, HOUR) - DAY + HOUR)
    hours = range(bucket_start(since, HOUR), start, HOUR)
    earlier = sum(history.count(hour, min(hour + HOUR, start))[1] for hour in hours)
    expected = earlier / max(1.0, (start - since) / HOUR)
    if observed < _FEWEST_AUTHORS or observed <= expected:
        return 0.0, observed, expected
    variance = observed + expected + (_ORDINARY_SWING * expected) ** 2
    return (observed - expected) ** 2 / variance, observed, expected


def _decayed(score: float, seconds: float) -> float:
    return float(score * 0.5 ** (max(seconds, 0) / HALF_LIFE_SECONDS))
