"""Routing, windows, triggers and summaries, the same whether posts come from Kafka or from a file."""

import logging
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass

from consumer.monitoring.metrics import Metrics, Tally
from consumer.records import SummaryRecord
from consumer.settings import MEBIBYTE, WindowSettings
from consumer.stream import revisions
from consumer.stream.routing import Router
from consumer.summaries.jobs import Outcome, Subject
from consumer.summaries.workers import Workers
from consumer.windows.changes import Arrival, Change, Removal
from consumer.windows.eviction import Eviction, memory_used
from consumer.windows.partition import Partition
from consumer.windows.triggers import Due
from consumer.windows.window import Window
from trlda.context.results import Background
from trlda.formats.events import Event, PassedOver, Unreadable

log = logging.getLogger(__name__)

_CRASHES_ALLOWED = 3


@dataclass(frozen=True)
class _Lookup:
    partition: Partition
    window: Window
    future: Future[Outcome[Background]]


class Pipeline:
    def __init__(
        self, router: Router, settings: WindowSettings, method: str, workers: Workers, metrics: Metrics
    ) -> None:
        self.settings = settings
        self.metrics = metrics
        self.partitions: dict[int, Partition] = {}
        self.tally = Tally()
        self._router = router
        self._method = method
        self._workers = workers
        self._eviction = Eviction(settings)
        self._jobs: list[tuple[int, revisions.Job, Future[Outcome[SummaryRecord]]]] = []
        self._lookups: list[_Lookup] = []
        self._crashes: Counter[str] = Counter()
        metrics.budget.set(settings.memory_bytes)

    def own(self, partitions: dict[int, Partition]) -> None:
        """Take these partitions. Work begun for any other is dropped."""
        self.partitions = partitions
        self._jobs = [each for each in self._jobs if partitions.get(each[0]) is each[1].partition]
        self._lookups = [lookup for lookup in self._lookups if lookup.partition in partitions.values()]
        self._eviction.restart()
        self.tally = Tally()

    def retract_muted(self, now: float) -> None:
        for partition in self.partitions.values():
            partition.retract_muted(self._router.mutes, now)

    def route(self, event: Event, position: str, now: float) -> Change | PassedOver | Unreadable:
        routed = self._router.route(event, position, now)
        if isinstance(routed, Arrival):
            self.tally.posts += bool(routed.hashtags)
        elif isinstance(routed, Removal):
            self.tally.retractions += 1
        elif isinstance(routed, PassedOver):
            self.tally.passed_over[routed.reason] += 1
        else:
            self.tally.unreadable[routed.reason] += 1
        return routed

    def apply(self, number: int, change: Change, now: float) -> None:
        self.partitions[number].apply(change, now, self.tally.passed_over)

    def pass_time(self, now: float, *, ending: bool = False) -> None:
        """Raise the quiet trigger, all at once if the input is `ending`, and expire old posts."""
        for partition in self.partitions.values():
            partition.triggers.advance(now, ending=ending)
        self._eviction.expire(self.partitions.values(), now, self.tally)

    def keep_to_budget(self, now: float) -> None:
        """Cached analysis gets up to a quarter of the budget, and gives way before any window does."""
        budget = self.settings.memory_bytes
        spare = min(budget // 4, max(0, budget - memory_used(self.partitions.values())))
        step = max(MEBIBYTE, budget // 64)
        self._workers.limit_cache(spare // step * step)
        self._eviction.evict(self.partitions.values(), now, self.tally)

    def is_full(self) -> bool:
        """Whether reading must wait for windows that are owed a summary before they can be evicted."""
        return memory_used(self.partitions.values()) > self.settings.memory_bytes

    def is_working(self) -> bool:
        return bool(self._jobs or self._lookups)

    def start_jobs(self) -> None:
        while self._workers.has_room() and (turn := self._whose_turn()):
            due, number = turn
            job = revisions.begin(self.partitions[number], due)
            self._jobs.append((number, job, self._workers.summarize(job.snapshot)))
        for partition in self.partitions.values():
            self._start_lookups(partition)

    def finish_jobs(self, now: float) -> Iterator[tuple[int, SummaryRecord]]:
        """Yield each summary that is ready, with the partition that it belongs to."""
        for lookup in [lookup for lookup in self._lookups if lookup.future.done()]:
            self._lookups.remove(lookup)
            self._finish_lookup(lookup, now)
        finished = [each for each in self._jobs if each[2].done()]
        crashed = False
        for number, job, future in finished:
            self._jobs.remove((number, job, future))
            if future.exception():
                record = self._after_crash(job, now, blamed=not crashed)
                crashed = True
            else:
                record = self._after_job(job, future.result(), now)
            if record:
                self.tally.summaries.append((record.trigger, job.due.since))
                yield number, record

    def settle(self, now: float) -> None:
        """Everything so far is committed: count it."""
        self.metrics.count(self.tally, now)
        self.tally = Tally()
        for partition in self.partitions.values():
            partition.clear_journals()
        self.show_state(now)

    def show_state(self, now: float) -> None:
        partitions = self.partitions.values()
        waiting = [due.since for each in partitions if (due := each.triggers.first())]
        self.metrics.partitions.set(len(partitions))
        self.metrics.windows.set(sum(len(each.windows) for each in partitions))
        self.metrics.window_posts.set(sum(each.size()[0] for each in partitions))
        self.metrics.memory.set(memory_used(partitions))
        self.metrics.due.set(sum(len(each.triggers) for each in partitions))
        self.metrics.oldest_due.set(max(0.0, now - min(waiting, default=now)))

    def _whose_turn(self) -> tuple[Due, int] | None:
        firsts = ((each.triggers.first(each.running), number) for number, each in self.partitions.items())
        return min(((due, number) for due, number in firsts if due), default=None)

    def _after_job(
        self, job: revisions.Job, outcome: Outcome[SummaryRecord], now: float
    ) -> SummaryRecord | None:
        self._crashes.pop(job.due.hashtag, None)
        self.metrics.stage_seconds.labels("summarize").observe(outcome.seconds)
        if outcome.result:
            return revisions.publish(job, outcome.result, now)
        log.error("A summary of %d posts failed: %s.", len(job.snapshot.entries), outcome.fault)
        self.tally.failures += 1
        return revisions.fail(job, self._method, now)

    def _after_crash(self, job: revisions.Job, now: float, *, blamed: bool) -> SummaryRecord | None:
        """A worker may die for reasons of its own, so its jobs run again. Only the first can be the cause."""
        if blamed:
            log.warning("A worker died, and is being replaced.")
            self._crashes[job.due.hashtag] += 1
        if self._crashes[job.due.hashtag] >= _CRASHES_ALLOWED:
            return self._after_job(job, Outcome(None, 0, "its worker died each time"), now)
        revisions.abandon(job)
        return None

    def _start_lookups(self, partition: Partition) -> None:
        while partition.wanting_context and self._workers.can_look_up():
            hashtag, _ = partition.wanting_context.popitem()
            window = partition.windows[hashtag]
            header = window.header
            asked = any(lookup.window is window for lookup in self._lookups)
            if header and not asked and revisions.needs_context(header, self.settings.window_posts):
                subject = Subject(header.spelling, header.key_bigrams, header.language)
                self._lookups.append(_Lookup(partition, window, self._workers.look_up(subject)))

    def _finish_lookup(self, lookup: _Lookup, now: float) -> None:
        outcome = Outcome(None, 0, "its worker died") if lookup.future.exception() else lookup.future.result()
        self.metrics.stage_seconds.labels("context").observe(outcome.seconds)
        if outcome.fault:
            log.error("A look-up of background failed: %s.", outcome.fault)
        partition, hashtag = lookup.partition, lookup.window.hashtag
        if partition.windows.get(hashtag) is lookup.window:
            revisions.add_context(partition, partition.open(hashtag), outcome.result, now)
