"""The slow work: summaries and background. It is the same in a worker process and in this one."""

import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import trlda
from consumer.records import SummaryRecord
from consumer.settings import ExtrasSettings, HashtagSettings
from consumer.stream.revisions import Snapshot
from consumer.stream.routing import Router
from consumer.summaries.build import Topic, compose, fit_to_message
from trlda.context.results import Background
from trlda.settings import Settings
from trlda.summary import KeyBigram

T = TypeVar("T")


class Subject(NamedTuple):
    spelling: str
    key_bigrams: tuple[KeyBigram, ...]
    language: str


class Outcome(NamedTuple, Generic[T]):
    result: T | None
    seconds: float
    fault: str = ""
    """The type and place of an exception. Its message is left out, as it may quote a post."""


class SummaryDesk:
    def __init__(self, settings: Settings, extras: ExtrasSettings, hashtags: HashtagSettings) -> None:
        self._mutes = Router(hashtags).mutes
        self._summarizer = trlda.Summarizer(settings)
        self._summarizer.warm()
        self._with_headline = extras.headline
        if extras.headline:
            from trlda.context.headline import headline  # noqa: F401  A missing extra is named now, not later.

    def limit_cache(self, cache_bytes: int) -> None:
        self._summarizer.limit_cache(cache_bytes)

    def work(self, snapshot: Snapshot) -> Outcome[SummaryRecord]:
        return _attempt(lambda: self._summarize(snapshot))

    def _summarize(self, snapshot: Snapshot) -> SummaryRecord:
        entries = [entry for entry in snapshot.entries if not self._mutes(entry.body)]
        record = compose(
            self._summarizer,
            Topic.of(snapshot.hashtag, entries),
            previous=snapshot.previous,
            past=snapshot.past,
            with_headline=self._with_headline,
        )
        return fit_to_message(record)


class ContextDesk:
    def __init__(self, index: Path) -> None:
        from trlda.context.background import Contextualizer

        self._contextualizer = Contextualizer(index)

    def work(self, subject: Subject) -> Outcome[Background]:
        return _attempt(lambda: self._contextualizer.for_hashtag(*subject))


def _attempt(work: Callable[[], T]) -> Outcome[T]:
    started = time.perf_counter()
    try:
        return Outcome(work(), time.perf_counter() - started)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        fault = f"{type(error).__name__} at {place.filename}:{place.lineno}"
        return Outcome(None, time.perf_counter() - started, fault)
