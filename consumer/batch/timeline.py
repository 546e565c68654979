"""A topic's story, period by period in post time, each period giving what was new."""

import math
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta, tzinfo
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from consumer.display import formatting
from consumer.records import SummaryRecord
from consumer.summaries.build import Topic, compose
from trlda.claims.repeats import Told
from trlda.settings import Settings
from trlda.text.words import Lexicon
from trlda.timeline import Period, period_of

if TYPE_CHECKING:
    from trlda import Summarizer

_USUAL_SENTENCES = 5
_STRAY_POSTS = 3
_SETTLED_POSTS = 100  # Enough for the key-bigrams to say what the subject is


class Chapter(SummaryRecord, frozen=True, kw_only=True):
    """The summary of one period. Its `revision` is the period's number."""

    period: Period | None
    """None for the posts that have no time."""

    @property
    def name(self) -> str:
        return formatting.period(self.period.start, self.period.end) if self.period else "Undated"


class Story(NamedTuple):
    """A topic as a whole and, if a timeline was asked for, by period."""

    whole: SummaryRecord
    chapters: list[Chapter]
    zone: tzinfo


def chapters(
    summarizer: "Summarizer",
    topic: Topic,
    whole: SummaryRecord,
    length: timedelta,
    zone: tzinfo,
    *,
    with_headline: bool,
) -> Iterator[Chapter]:
    """Summarize each period that has posts, and last the undated posts, less what has been said before."""
    settings = summarizer.settings
    lexicon = Lexicon(whole.language, settings.tokenizer)
    told = Told(lexicon)
    subject = {term for bigram in whole.key_bigrams for word in bigram.words for term in lexicon.terms(word)}
    for number, (period, part) in enumerate(_split(topic, length, zone), 1):
        size = len(part.posts)
        untold = structs.replace(part, posts=[told.untold(post) for post in part.posts])
        record = compose(summarizer, untold, with_headline=with_headline)
        news_first = sorted(record.sentences, key=lambda line: told.is_filler(line.text))
        record = structs.replace(record, sentences=tuple(news_first))
        # A thin period has few things to say: one sentence for 4 posts, three for 36, five from 65.
        sentences = shortened(
            record, settings, min(_USUAL_SENTENCES, math.ceil(math.sqrt(size) / 2))
        ).sentences
        if size <= _STRAY_POSTS and len(topic.posts) >= _SETTLED_POSTS and subject:
            # Nothing outvotes an advert that is alone in its period, so it must touch on the subject.
            sentences = tuple(line for line in sentences if not subject.isdisjoint(lexicon.terms(line.text)))
        for sentence in sentences:
            told.add(sentence.text)
        headline = record.headline if sentences else None
        record = structs.replace(
            record, revision=number, sentences=sentences, headline=headline, context=whole.context
        )
        yield Chapter(**structs.asdict(record), period=period)


def shortened(record: SummaryRecord, settings: Settings, sentences: int) -> SummaryRecord:
    """Keep the first sentences, unless the settings give a length."""
    if settings.sentences or settings.words:
        return record
    return structs.replace(record, sentences=record.sentences[:sentences])


def _split(topic: Topic, length: timedelta, zone: tzinfo) -> Iterator[tuple[Period | None, Topic]]:
    members: defaultdict[Period | None, list[int]] = defaultdict(list)
    for index, post in enumerate(topic.posts):
        members[period_of(post.created_at, length, zone)].append(index)
    for period in sorted(members, key=lambda period: period.start.timestamp() if period else math.inf):
        posts = [topic.posts[index] for index in members[period]]
        arrivals = [topic.arrivals[index] for index in members[period]]
        yield period, structs.replace(topic, posts=posts, arrivals=arrivals)
