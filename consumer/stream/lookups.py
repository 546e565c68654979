"""Looks up Wikipedia background for the windows that have a summary."""

import logging
from collections.abc import Collection
from concurrent.futures import Future

from consumer.monitoring.metrics import Metrics
from consumer.summaries.jobs import Outcome, Subject
from consumer.summaries.workers import Workers
from consumer.windows.partition import Partition
from consumer.windows.window import Window
from trlda.context.results import Background

log = logging.getLogger(__name__)


class Lookups:
    """Owns the waiting and the running look-ups. New background makes its window due."""

    def __init__(self, workers: Workers, metrics: Metrics) -> None:
        self._workers = workers
        self._metrics = metrics
        # By hashtag, so that the queue does not keep an evicted window in memory.
        self._waiting: dict[str, Partition] = {}
        self._running: dict[Window, tuple[Partition, Future[Outcome[Background]]]] = {}

    def is_working(self) -> bool:
        return bool(self._running)

    def keep_only(self, partitions: Collection[Partition]) -> None:
        """A restored window may have lost its look-up with its last owner, so all are considered again."""
        self._running = {window: run for window, run in self._running.items() if run[0] in partitions}
        self._waiting.clear()
        for partition in partitions:
            for hashtag, window in partition.windows.items():
                if window.summarized:
                    self.consider(partition, hashtag)

    def consider(self, partition: Partition, hashtag: str) -> None:
        if self._workers.has_context:
            self._waiting[hashtag] = partition

    def start(self) -> None:
        while self._waiting and self._workers.can_look_up():
            hashtag, partition = self._waiting.popitem()
            window = partition.windows.get(hashtag)
            if window is None or window in self._running:
                continue
            if (header := window.header) and header.needs_context(partition.settings.window_posts):
                subject = Subject(header.spelling, header.key_bigrams, header.language)
                self._running[window] = partition, self._workers.look_up(subject)

    def finish(self, now: float) -> None:
        for window in [window for window, (_, future) in self._running.items() if future.done()]:
            partition, future = self._running.pop(window)
            outcome = Outcome(None, 0, "its worker died") if future.exception() else future.result()
            self._metrics.stage_seconds.labels("context").observe(outcome.seconds)
            if outcome.fault:
                log.error("A look-up of background failed: %s.", outcome.fault)
            if partition.holds(window):
                partition.open(window.hashtag).change_header().set_context(outcome.result)
                partition.triggers.review(window, now)
