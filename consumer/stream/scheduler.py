"""Hands due windows to the workers, and collects what they finish."""

import logging
from collections import Counter
from collections.abc import Collection, Iterator

from consumer.monitoring.metrics import Metrics, TurnCounts
from consumer.records import SummaryRecord
from consumer.stream import revisions
from consumer.stream.revisions import Job
from consumer.summaries.build import Draft
from consumer.summaries.jobs import Outcome
from consumer.summaries.workers import Workers
from consumer.windows.partition import Partition

log = logging.getLogger(__name__)

_CRASHES_ALLOWED = 3
_STALLED_SECONDS = 5


class Scheduler:
    """Owns the running summary jobs: at most one for each hashtag, the most pressing started first.

    A job that is dropped, or whose worker dies, leaves its window due and so runs again.
    """

    def __init__(self, workers: Workers, method: str, metrics: Metrics) -> None:
        self._workers = workers
        self._method = method
        self._metrics = metrics
        self._jobs: dict[str, Job] = {}
        self._crashes: Counter[str] = Counter()
        self._progressed = 0.0

    def is_working(self) -> bool:
        return bool(self._jobs)

    def is_stalled(self, now: float) -> bool:
        """Whether summaries have been waiting for a while, and no worker has finished one."""
        return now - self._progressed > _STALLED_SECONDS

    def keep_only(self, partitions: Collection[Partition], now: float) -> None:
        self._progressed = now
        self._jobs = {hashtag: job for hashtag, job in self._jobs.items() if job.partition in partitions}

    def start(self, partitions: Collection[Partition]) -> None:
        while self._workers.has_room():
            firsts = [(due, each) for each in partitions if (due := each.triggers.first(self._jobs))]
            if not firsts:
                return
            due, partition = min(firsts, key=lambda first: first[0])
            self._jobs[due.hashtag] = revisions.begin(partition, due, self._workers)

    def finish(self, now: float, counts: TurnCounts) -> Iterator[tuple[Partition, SummaryRecord]]:
        crashed = False
        if not self._jobs:
            self._progressed = now
        for job in [job for job in self._jobs.values() if job.future.done()]:
            hashtag = job.due.hashtag
            del self._jobs[hashtag]
            if job.future.exception():
                # All jobs of a dead worker fail together, and only the first can have killed it.
                if not crashed:
                    log.warning("A worker died, and is being replaced.")
                    self._crashes[hashtag] += 1
                crashed = True
                if self._crashes[hashtag] < _CRASHES_ALLOWED:
                    continue
                outcome: Outcome[Draft] = Outcome(None, 0, "its worker died each time")
            else:
                outcome, self._progressed = job.future.result(), now
            if record := self._conclude(job, outcome, now, counts):
                counts.summaries.append((record.trigger, job.due.since))
                yield job.partition, record

    def _conclude(
        self, job: Job, outcome: Outcome[Draft], now: float, counts: TurnCounts
    ) -> SummaryRecord | None:
        self._crashes.pop(job.due.hashtag, None)
        self._metrics.stage_seconds.labels("summarize").observe(outcome.seconds)
        if outcome.result:
            return revisions.publish(job, outcome.result, now)
        log.error("A summary of %d posts failed: %s.", len(job.snapshot.entries), outcome.fault)
        counts.failures += 1
        return revisions.fail(job, self._method, now)
