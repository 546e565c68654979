"""Where the slow work runs: at once in this process, or in worker processes beside the poll loop."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import wait
from typing import Any, Protocol

from consumer.records import SummaryRecord
from consumer.settings import ExtrasSettings, HashtagSettings
from consumer.stream.revisions import Snapshot
from consumer.summaries.jobs import ContextDesk, Outcome, Subject, SummaryDesk
from trlda.context.results import Background
from trlda.settings import Settings

_QUEUE_DEPTH = 4
"""Jobs handed to a worker at a time: enough to keep it busy for one turn of a loaded loop."""
_LONGEST_JOB_SECONDS = 300


class Workers(Protocol):
    def has_room(self) -> bool: ...

    def summarize(self, snapshot: Snapshot) -> Future[Outcome[SummaryRecord]]: ...

    def can_look_up(self) -> bool: ...

    def look_up(self, subject: Subject) -> Future[Outcome[Background]]: ...

    def limit_cache(self, cache_bytes: int) -> None: ...


class Inline:
    """Every result is there at once, so the same posts always give the same summaries."""

    def __init__(self, settings: Settings, extras: ExtrasSettings) -> None:
        self._context = ContextDesk(extras.context_index) if extras.context_index else None
        self._summaries = SummaryDesk(settings, extras, HashtagSettings())  # No post is older than a mute.

    def has_room(self) -> bool:
        return True

    def summarize(self, snapshot: Snapshot) -> Future[Outcome[SummaryRecord]]:
        return _done(self._summaries.work(snapshot))

    def can_look_up(self) -> bool:
        return self._context is not None

    def look_up(self, subject: Subject) -> Future[Outcome[Background]]:
        return _done(self._context.work(subject) if self._context else Outcome(None, 0))

    def limit_cache(self, cache_bytes: int) -> None:
        self._summaries.limit_cache(cache_bytes)


class Pool:
    """Background has a process of its own, so that it never delays a summary."""

    def __init__(
        self, settings: Settings, extras: ExtrasSettings, hashtags: HashtagSettings, workers: int | None
    ) -> None:
        count = workers or max(1, min(4, (os.cpu_count() or 1) - 1))
        self._summaries = [_Process(SummaryDesk, settings, extras, hashtags) for _ in range(count)]
        self._context = [_Process(ContextDesk, extras.context_index)] if extras.context_index else []

    def is_warm(self) -> bool:
        """Raises what a worker met as it started, such as a missing index."""
        return all(process.is_warm() for process in self._summaries + self._context)

    def has_room(self) -> bool:
        return any(process.load() < _QUEUE_DEPTH for process in self._summaries)

    def summarize(self, snapshot: Snapshot) -> Future[Outcome[SummaryRecord]]:
        # Its own worker has the hashtag's posts analysed, which is worth a short wait.
        own = self._summaries[hash(snapshot.hashtag) % len(self._summaries)]
        usable = own.load() < _QUEUE_DEPTH and own.busy_seconds() < 1
        return (own if usable else min(self._summaries, key=_Process.load)).call("work", snapshot)

    def can_look_up(self) -> bool:
        return any(process.load() < _QUEUE_DEPTH for process in self._context)

    def look_up(self, subject: Subject) -> Future[Outcome[Background]]:
        return self._context[0].call("work", subject)

    def limit_cache(self, cache_bytes: int) -> None:
        for process in self._summaries:
            process.limit_cache(cache_bytes // len(self._summaries))

    def close(self) -> None:
        for process in self._summaries + self._context:
            process.close()


class _Process:
    """One worker. It is replaced when it dies or hangs, and its jobs then raise BrokenProcessPool."""

    def __init__(self, desk: Callable[..., object], *arguments: object) -> None:
        self._desk = desk
        self._arguments = arguments
        self._cache_bytes = -1
        self._start()

    def is_warm(self) -> bool:
        return self._opened.done() and self._opened.result() is None

    def load(self) -> int:
        while self._calls and self._calls[0].done():
            self._calls.popleft()
            self._busy_since = time.monotonic()
        if self.busy_seconds() > _LONGEST_JOB_SECONDS:
            self._kill()
        return len(self._calls)

    def busy_seconds(self) -> float:
        return time.monotonic() - self._busy_since if self._calls else 0

    def call(self, method: str, argument: object) -> Future[Any]:
        try:
            future = self._executor.submit(_call, method, argument)
        except BrokenProcessPool:
            self._executor.shutdown(wait=False)
            self._start()
            future = self._executor.submit(_call, method, argument)
        if not self.load():
            self._busy_since = time.monotonic()
        self._calls.append(future)
        return future

    def limit_cache(self, cache_bytes: int) -> None:
        if cache_bytes != self._cache_bytes:
            self.call("limit_cache", cache_bytes)
            self._cache_bytes = cache_bytes

    def close(self) -> None:
        self._kill()
        self._executor.shutdown(cancel_futures=True)

    def _start(self) -> None:
        self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)
        before = set(multiprocessing.active_children())
        with _interrupts_held():
            self._opened = self._executor.submit(_open_desk, self._desk, *self._arguments)
        self._children = set(multiprocessing.active_children()) - before
        self._calls: deque[Future[Any]] = deque([self._opened])
        self._busy_since = time.monotonic()
        self._cache_bytes = -1

    def _kill(self) -> None:
        for child in self._children:
            with contextlib.suppress(ValueError):
                child.kill()


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits the mask, so Ctrl-C cannot break its imports before it has left signals to us."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _done(outcome: Outcome[Any]) -> Future[Outcome[Any]]:
    future: Future[Outcome[Any]] = Future()
    future.set_result(outcome)
    return future


# What follows runs in the worker.

_desk: list[object] = []


def _follow_parent() -> None:
    """Leave signals to the parent, and end with it even when it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():
        threading.Thread(target=lambda: (wait([parent.sentinel]), os._exit(0)), daemon=True).start()


def _open_desk(desk: Callable[..., object], *arguments: object) -> None:
    _desk.append(desk(*arguments))


def _call(method: str, argument: object) -> object:
    return getattr(_desk[0], method)(argument)
