"""What was new in each period of post time. Periods start on the hour, at midnight or on Monday."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta, timezone, tzinfo
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from trlda.errors import UsageError
from trlda.post import Post
from trlda.settings import Settings
from trlda.summary import Summary

if TYPE_CHECKING:
    from trlda.summarizer import Summarizer

_UNITS = ("seconds", "minutes", "hours", "days", "weeks")
_LENGTH = re.compile(r"(\d{1,6}(?:\.\d+)?)? ?([a-z]+)")
_AMBIGUOUS = re.compile(r"(?<![A-Za-z])(M|ms)\b")  # A month, or a millisecond
_MONDAY = datetime(1970, 1, 5)
_MOST_SENTENCES = 5
_STRAY_POSTS = 3
_SUBJECT_POSTS = 100  # Enough for the key-bigrams to say what the subject is


class Period(Struct, frozen=True):
    """A stretch of post time."""

    start: datetime
    """Its first moment."""
    end: datetime
    """The first moment after it."""


class PeriodSummary(NamedTuple):
    """One period of a timeline."""

    period: Period | None
    """None for the posts that have no time."""
    places: list[int]
    """The indexes of its posts among those given."""
    summary: Summary
    """What they say that no earlier period's summary did."""


def summarize_periods(
    summarizer: "Summarizer",
    posts: Sequence[Post],
    whole: Summary,
    length: timedelta,
    zone: tzinfo,
    *,
    hashtag: str | None = None,
) -> Iterator[PeriodSummary]:
    """Summarize each period that has posts, oldest first, and last the undated posts.

    `whole` is the summary of all the `posts`, and gives the topic's language and subject.
    """
    from trlda.claims.repeats import Told  # These load NumPy, which the rest of this module does not need.
    from trlda.text.words import Lexicon

    lexicon = Lexicon(whole.language, summarizer.settings.tokenizer)
    told = Told(lexicon)
    subject = {term for bigram in whole.key_bigrams for word in bigram.words for term in lexicon.terms(word)}
    for period, places in _by_period(posts, length, zone):
        summary = summarizer.summarize([told.untold(posts[at]) for at in places], hashtag=hashtag)
        news_first = tuple(sorted(summary.sentences, key=lambda line: told.is_filler(line.text)))
        # One sentence for 4 posts, three for 36, five from 65.
        most = min(_MOST_SENTENCES, math.ceil(math.sqrt(len(places)) / 2))
        lines = shortened(replace(summary, sentences=news_first), summarizer.settings, most).sentences
        if len(places) <= _STRAY_POSTS and len(posts) >= _SUBJECT_POSTS and subject:
            # An advert that is alone in its period would win, so a line must share a term with the subject.
            lines = tuple(line for line in lines if not subject.isdisjoint(lexicon.terms(line.text)))
        for line in lines:
            told.add(line.text)
        yield PeriodSummary(period, places, replace(summary, sentences=lines))


def shortened(summary: Summary, settings: Settings, sentences: int) -> Summary:
    """Keep the first sentences, unless the settings give a length."""
    if settings.sentences or settings.words:
        return summary
    return replace(summary, sentences=summary.sentences[:sentences])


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


def _by_period(
    posts: Sequence[Post], length: timedelta, zone: tzinfo
) -> list[tuple[Period | None, list[int]]]:
    places: defaultdict[Period | None, list[int]] = defaultdict(list)
    for at, post in enumerate(posts):
        places[period_of(post.created_at, length, zone)].append(at)
    return sorted(places.items(), key=lambda item: item[0].start.timestamp() if item[0] else math.inf)
