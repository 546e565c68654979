"""The steps of a turn, for the loop of `run --input` and for that of Kafka."""

import math
from collections.abc import Iterator

from consumer.monitoring.metrics import Metrics, TurnCounts
from consumer.records import SummaryRecord
from consumer.settings import WindowSettings
from consumer.stream.gauges import set_gauges
from consumer.stream.lookups import Lookups
from consumer.stream.pipeline import Pipeline
from consumer.stream.routing import Router
from consumer.stream.scheduler import Scheduler
from consumer.summaries.workers import Workers
from consumer.windows.deleted_ids import DeletedIds
from consumer.windows.eviction import Eviction
from consumer.windows.partition import Partition
from consumer.windows.retractions import retract_muted


class Processor:
    """Connects the pipeline, the scheduler, the look-ups and eviction, each of which keeps its own state.

    A driver gives it partitions with `assign`, feeds `pipeline`, and calls the other steps with the time.
    Nothing here reads a clock or does I/O.
    """

    def __init__(
        self, router: Router, settings: WindowSettings, method: str, workers: Workers, metrics: Metrics
    ) -> None:
        self.settings = settings
        self.metrics = metrics
        self.deleted = DeletedIds()
        """Shared by its partitions. It holds only what was committed, so it outlasts them."""
        self.oldest_summary = math.inf
        """The time of the oldest summary that the topic still holds. A driver with a topic sets it."""
        self._router = router
        self._workers = workers
        self._scheduler = Scheduler(workers, method, metrics)
        self._lookups = Lookups(workers, metrics)
        metrics.budget.set(settings.memory_bytes)
        self.assign({}, 0)

    def assign(self, partitions: dict[int, Partition], now: float) -> None:
        """Take these partitions. Work begun for any other is dropped, and so are uncommitted counts."""
        self.pipeline = Pipeline(self._router, partitions, self.deleted)
        self._partitions = partitions.values()
        self._eviction = Eviction(self.settings, self._partitions, self.deleted, now)
        self._scheduler.keep_only(self._partitions, now)
        self._lookups.keep_only(self._partitions)
        for partition in self._partitions:
            retract_muted(partition, self._router.mutes, now)
        set_gauges(self.metrics, self._partitions, self._eviction.memory_used(), now)

    def is_full(self) -> bool:
        """Whether reading must wait, until windows have published their summaries and been evicted."""
        return self._eviction.is_over_budget()

    def is_working(self) -> bool:
        return self._scheduler.is_working() or self._lookups.is_working()

    def is_stalled(self, now: float) -> bool:
        return self._scheduler.is_stalled(now)

    def advance_time(self, now: float, *, ending: bool = False) -> None:
        """Fire the quiet triggers, all at once if the input is `ending`, and expire old posts."""
        for partition in self._partitions:
            partition.triggers.advance(now, ending=ending)
        self.pipeline.counts.expired += self._eviction.expire(now, self.oldest_summary)

    def evict(self, now: float) -> None:
        self._workers.limit_cache(self._eviction.cache_bytes())
        self.pipeline.counts.evicted.update(self._eviction.evict(now))

    def start_jobs(self) -> None:
        self._scheduler.start(self._partitions)
        self._lookups.start()

    def finish_jobs(self, now: float) -> Iterator[SummaryRecord]:
        self._workers.supervise()
        self._lookups.finish(now)
        for partition, record in self._scheduler.finish(now, self.pipeline.counts):
            self._lookups.consider(partition, record.hashtag)
            yield record

    def committed(self, now: float) -> None:
        """Everything so far is stored: count it, and start the next turn's journals."""
        self.metrics.count(self.pipeline.counts, now)
        self.pipeline.counts = TurnCounts()
        for partition in self._partitions:
            partition.clear_journals()
        set_gauges(self.metrics, self._partitions, self._eviction.memory_used(), now)
