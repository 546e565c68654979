"""Chooses a dump's topics and tells each one, for `trlda summarize`."""

from collections.abc import Sequence
from datetime import timedelta, tzinfo
from itertools import islice

from msgspec import structs

import trlda
from consumer.batch.timeline import Story, chapters, shortened
from consumer.batch.topics import NO_HASHTAG
from consumer.display.formatting import counted
from consumer.settings import ExtrasSettings
from consumer.summaries.build import Topic, compose
from trlda.errors import UsageError
from trlda.timeline import usual_zone

_BRIEF_SENTENCES = 3


def choose(topics: dict[str, Topic], wanted: Sequence[str], top: int) -> list[Topic]:
    """Return the wanted hashtags or, if there are none, the first `top`."""
    for key in wanted:
        if key not in topics:
            largest = (f"#{t.spelling} ({counted(len(t.posts), 'post')})" for t in islice(topics.values(), 3))
            advice = "" if NO_HASHTAG in topics else f"The largest are {', '.join(largest)}. "
            raise UsageError(f"No post has #{key}. {advice}To file every post under it, use --as.")
    return [topics[key] for key in dict.fromkeys(wanted)] or list(topics.values())[:top]


class Teller:
    """Summarizes topics, with a timeline when there is a length of period."""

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

    def tell(self, topic: Topic) -> Story:
        whole = compose(self._summarizer, topic, with_headline=self._headline)
        if self._contextualizer:
            background = self._contextualizer.for_hashtag(topic.spelling, whole.key_bigrams, whole.language)
            whole = structs.replace(whole, context=background if background.pages else None)
        zone = self._zone or usual_zone(topic.posts)
        if self._length is None:
            return Story(whole, [], zone)
        periods = chapters(self._summarizer, topic, whole, self._length, zone, with_headline=self._headline)
        return Story(shortened(whole, self._summarizer.settings, _BRIEF_SENTENCES), list(periods), zone)
