"""Where the slow work runs: at once in this process, or in worker processes beside the poll loop."""

import os
from concurrent.futures import Future
from typing import Any, Protocol

from consumer.settings import ExtrasSettings, HashtagSettings
from consumer.summaries.build import Draft
from consumer.summaries.jobs import ContextWorker, Outcome, Subject, SummaryWorker
from consumer.summaries.process import WorkerProcess
from consumer.summaries.snapshot import Snapshot
from trlda.context.results import Background
from trlda.settings import Settings

_QUEUE_DEPTH = 4
"""Jobs handed to a worker at a time: enough to keep it busy for one turn of a loaded loop."""


class Workers(Protocol):
    """Runs jobs. A job's own error is in its `Outcome`; its future raises only if its worker died."""

    has_context: bool

    def has_room(self) -> bool: ...

    def summarize(self, snapshot: Snapshot) -> Future[Outcome[Draft]]: ...

    def can_look_up(self) -> bool: ...

    def look_up(self, subject: Subject) -> Future[Outcome[Background]]: ...

    def limit_cache(self, cache_bytes: int) -> None: ...

    def supervise(self) -> None:
        """Called at every turn, to end the jobs of a worker that is stuck."""


class Inline:
    """Every result is there at once, so the same posts always give the same summaries."""

    def __init__(self, settings: Settings, extras: ExtrasSettings) -> None:
        self._context = ContextWorker(extras.context_index) if extras.context_index else None
        self.has_context = self._context is not None
        # Nothing is restored here, so routing has already applied the mutes to every post.
        self._summaries = SummaryWorker(settings, extras, HashtagSettings())

    def has_room(self) -> bool:
        return True

    def summarize(self, snapshot: Snapshot) -> Future[Outcome[Draft]]:
        return _done(self._summaries.summarize(snapshot))

    def can_look_up(self) -> bool:
        return self.has_context

    def look_up(self, subject: Subject) -> Future[Outcome[Background]]:
        return _done(self._context.look_up(subject) if self._context else Outcome(None, 0))

    def limit_cache(self, cache_bytes: int) -> None:
        self._summaries.limit_cache(cache_bytes)

    def supervise(self) -> None:
        """No job outlasts the call that starts it."""


class Pool:
    """Worker processes. Background has one of its own, so that it never delays a summary."""

    def __init__(
        self, settings: Settings, extras: ExtrasSettings, hashtags: HashtagSettings, workers: int | None
    ) -> None:
        count = workers or max(1, min(4, (os.cpu_count() or 1) - 1))
        self._summaries = [WorkerProcess(SummaryWorker, settings, extras, hashtags) for _ in range(count)]
        self._context = [WorkerProcess(ContextWorker, extras.context_index)] if extras.context_index else []
        self.has_context = bool(self._context)
        self._cache_bytes: int | None = None

    def is_warm(self) -> bool:
        """Raises what a worker met as it started, such as a missing index."""
        self.supervise()
        return all(process.is_warm() for process in self._summaries + self._context)

    def has_room(self) -> bool:
        return any(process.pending() < _QUEUE_DEPTH for process in self._summaries)

    def summarize(self, snapshot: Snapshot) -> Future[Outcome[Draft]]:
        # A hashtag's usual worker has its posts analysed already, which is worth a short wait.
        process = self._summaries[hash(snapshot.hashtag) % len(self._summaries)]
        if process.pending() >= _QUEUE_DEPTH or _is_slow(process):
            with_room = (each for each in self._summaries if each.pending() < _QUEUE_DEPTH)
            process = min(with_room, key=lambda each: (_is_slow(each), each.pending()), default=process)
        return process.call("summarize", snapshot, self._cache_bytes)

    def can_look_up(self) -> bool:
        return any(process.pending() < _QUEUE_DEPTH for process in self._context)

    def look_up(self, subject: Subject) -> Future[Outcome[Background]]:
        return self._context[0].call("look_up", subject)

    def limit_cache(self, cache_bytes: int) -> None:
        """Each job carries the limit too, for a worker that has replaced another."""
        share = cache_bytes // len(self._summaries)
        if share != self._cache_bytes:
            self._cache_bytes = share
            for process in self._summaries:
                process.call("limit_cache", share)

    def supervise(self) -> None:
        for process in self._summaries + self._context:
            process.kill_if_stuck()

    def close(self) -> None:
        for process in self._summaries + self._context:
            process.close()


def _is_slow(process: WorkerProcess) -> bool:
    return process.busy_seconds() >= 1


def _done(outcome: Outcome[Any]) -> Future[Outcome[Any]]:
    future: Future[Outcome[Any]] = Future()
    future.set_result(outcome)
    return future
