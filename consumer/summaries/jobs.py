"""The slow work: summaries and background. It is the same in a worker process and in this one."""

import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import trlda
from consumer.settings import ExtrasSettings, HashtagSettings
from consumer.summaries.build import Draft, Topic, build_draft, fit_to_message
from consumer.summaries.snapshot import Snapshot
from consumer.windows.mutes import Mutes
from trlda.context.results import Background
from trlda.settings import Settings
from trlda.summary import KeyBigram

T = TypeVar("T")


class Subject(NamedTuple):
    """What background is looked up for."""

    spelling: str
    key_bigrams: tuple[KeyBigram, ...]
    language: str


class Outcome(NamedTuple, Generic[T]):
    """A job's result, or None and its fault."""

    result: T | None
    seconds: float
    fault: str = ""
    """The type and place of an exception. Its message is left out, as it may quote a post."""


class SummaryWorker:
    """Makes drafts from snapshots. It is slow to build, as it loads dictionaries and compiled code."""

    def __init__(self, settings: Settings, extras: ExtrasSettings, hashtags: HashtagSettings) -> None:
        self._mutes = Mutes(hashtags)
        self._summarizer = trlda.Summarizer(settings)
        self._summarizer.warm()
        self._with_headline = extras.headline
        if extras.headline:
            from trlda.context.headline import headline  # noqa: F401  A missing extra is named now, not later.

    def limit_cache(self, cache_bytes: int) -> None:
        self._summarizer.limit_cache(cache_bytes)

    def summarize(self, snapshot: Snapshot, cache_bytes: int | None = None) -> Outcome[Draft]:
        if cache_bytes is not None:
            self.limit_cache(cache_bytes)
        return _attempt(lambda: self._draft(snapshot))

    def _draft(self, snapshot: Snapshot) -> Draft:
        topic = Topic.of(snapshot.hashtag, snapshot.entries, self._mutes)
        summary = self._summarizer.summarize(topic.posts, hashtag=topic.spelling, previous=snapshot.previous)
        draft = build_draft(topic, summary, past=snapshot.past, with_headline=self._with_headline)
        return fit_to_message(draft)


class ContextWorker:
    """Finds Wikipedia background in an index."""

    def __init__(self, index: Path) -> None:
        from trlda.context.background import Contextualizer

        self._contextualizer = Contextualizer(index)

    def look_up(self, subject: Subject) -> Outcome[Background]:
        return _attempt(lambda: self._contextualizer.for_hashtag(*subject))


def _attempt(work: Callable[[], T]) -> Outcome[T]:
    started = time.perf_counter()
    try:
        return Outcome(work(), time.perf_counter() - started)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        fault = f"{type(error).__name__} at {place.filename}:{place.lineno}"
        return Outcome(None, time.perf_counter() - started, fault)
