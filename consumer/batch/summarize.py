"""Chooses a dump's topics and makes their records, for `trlda summarize`."""

import time
from collections.abc import Sequence
from datetime import timedelta, tzinfo
from itertools import islice

from msgspec import structs

import trlda
from consumer.batch.topics import UNTAGGED
from consumer.display.formatting import counted
from consumer.display.report.contents import PeriodRecord, TopicReport
from consumer.records import SummaryRecord
from consumer.settings import ExtrasSettings
from consumer.summaries.build import Topic, build_draft, build_record
from consumer.windows.window import Window
from trlda.context.results import Background
from trlda.errors import UsageError
from trlda.timeline.periods import usual_zone

_BRIEF_SENTENCES = 3


def choose(windows: dict[str, Window], wanted: Sequence[str], top: int) -> list[Topic]:
    """Return the wanted hashtags or, if there are none, the first `top`."""
    for key in wanted:
        if key not in windows:
            topics = (Topic.of(*each) for each in islice(windows.items(), 3))
            largest = (f"#{topic.spelling} ({counted(len(topic.posts), 'post')})" for topic in topics)
            advice = "" if UNTAGGED in windows else f"The largest are {', '.join(largest)}. "
            raise UsageError(f"No post has #{key}. {advice}To file every post under it, use --as.")
    return [Topic.of(key, windows[key]) for key in dict.fromkeys(wanted) or list(windows)[:top]]


class BatchSummarizer:
    """Summarizes whole topics. With a `length` of period it adds a timeline, and shortens the whole."""

    def __init__(
        self, settings: trlda.Settings, extras: ExtrasSettings, length: timedelta | None, zone: tzinfo | None
    ) -> None:
        self._summarizer = trlda.Summarizer(settings)
        self._headline = extras.headline
        self._length = length
        self._zone = zone
        self._contextualizer = None
        if extras.context_index:
            from trlda.context.background import Contextualizer

            self._contextualizer = Contextualizer(extras.context_index)

    def summarize(self, topic: Topic) -> TopicReport:
        summarizer, hashtag = self._summarizer, topic.spelling or None
        whole = summarizer.summarize(topic.posts, hashtag=hashtag)
        context = None
        if self._contextualizer:
            background = self._contextualizer.for_hashtag(topic.spelling, whole.key_bigrams, whole.language)
            context = background if background.pages else None
        zone = self._zone or usual_zone(topic.posts)
        periods = []
        if self._length:
            from trlda.timeline.summaries import summarize_periods  # It loads NumPy.

            timeline = summarize_periods(summarizer, topic.posts, self._length, zone, hashtag=hashtag)
            for number, (period, places, summary) in enumerate(timeline, 1):
                posts, arrivals = [topic.posts[at] for at in places], [topic.arrivals[at] for at in places]
                record = self._record(
                    Topic(topic.hashtag, topic.spelling, posts, arrivals), summary, number, context
                )
                periods.append(PeriodRecord(**structs.asdict(record), period=period))
            if not (summarizer.settings.sentences or summarizer.settings.words):
                whole = structs.replace(whole, sentences=whole.sentences[:_BRIEF_SENTENCES])
        return TopicReport(self._record(topic, whole, 1, context), periods, zone)

    def _record(
        self, topic: Topic, summary: trlda.Summary, revision: int, context: Background | None
    ) -> SummaryRecord:
        return build_record(
            build_draft(topic, summary, with_headline=self._headline),
            window_id="",
            revision=revision,
            trigger="request",
            now=time.time(),
            new_posts=len(topic.posts),
            context=context,
        )
