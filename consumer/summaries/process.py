"""One worker process, replaced when it dies or stalls."""

import contextlib
import logging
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
from typing import Any

import psutil

from trlda.errors import UsageError

log = logging.getLogger(__name__)

_CHECK_SECONDS = 1.0
_STALLED_CHECKS = 10
"""Checks are counted, and not seconds, so that a pause of the whole service is not held against a worker."""
_LONGEST_CALL_SECONDS = 300


class WorkerProcess:
    """Builds `factory(*arguments)` in a process, and calls that object's methods in order.

    When the process dies, its pending calls raise BrokenProcessPool and the next call starts another.
    It ignores Ctrl-C, and ends with its parent even when that is killed.
    """

    def __init__(self, factory: Callable[..., object], *arguments: object) -> None:
        self._factory = factory
        self._arguments = arguments
        self._next_check = 0.0
        self._cpu_seconds = 0.0
        self._stalled = 0
        self._start()

    def is_warm(self) -> bool:
        """Raises what the factory raised."""
        try:
            return self._built.done() and self._built.result() is None
        except BrokenProcessPool:
            raise UsageError("A worker died as it started. Check that there is memory for it.") from None

    def pending(self) -> int:
        while self._calls and self._calls[0].done():
            self._calls.popleft()
            self._busy_since = time.monotonic()
        return len(self._calls)

    def busy_seconds(self) -> float:
        return time.monotonic() - self._busy_since if self.pending() else 0

    def call(self, method: str, *arguments: object) -> Future[Any]:
        try:
            future = self._executor.submit(_call, method, *arguments)
        except BrokenProcessPool:
            self._executor.shutdown(wait=False)
            self._start()
            future = self._executor.submit(_call, method, *arguments)
        if not self.pending():
            self._busy_since = time.monotonic()
        self._calls.append(future)
        return future

    def kill_if_stuck(self) -> None:
        """Kill a process that has work and has used no CPU for 10 s, or has spent 5 minutes on one call.

        A long job, such as a first compilation, uses CPU all along. A stopped or deadlocked one does not.
        """
        if time.monotonic() < self._next_check:
            return
        self._next_check = time.monotonic() + _CHECK_SECONDS
        before, self._cpu_seconds = self._cpu_seconds, self._read_cpu_seconds() if self.pending() else 0
        self._stalled = self._stalled + 1 if self.pending() and self._cpu_seconds == before else 0
        if self._stalled >= _STALLED_CHECKS or self.busy_seconds() > _LONGEST_CALL_SECONDS:
            log.warning("A worker is stuck, and is being killed.")
            self._kill()

    def close(self) -> None:
        self._kill()
        self._executor.shutdown(cancel_futures=True)

    def _start(self) -> None:
        self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)
        before = set(multiprocessing.active_children())
        with _interrupts_blocked():
            self._built = self._executor.submit(_build, self._factory, *self._arguments)
        self._children = set(multiprocessing.active_children()) - before
        self._calls: deque[Future[Any]] = deque([self._built])
        self._busy_since = time.monotonic()
        self._stalled = 0

    def _read_cpu_seconds(self) -> float:
        """Its own children count, as it may be waiting for a translator."""
        seconds = 0.0
        for child in self._children:
            with contextlib.suppress(psutil.Error, ValueError):
                process = psutil.Process(child.pid)
                seconds += sum(sum(each.cpu_times()[:4]) for each in (process, *process.children(True)))
        return seconds

    def _kill(self) -> None:
        for child in self._children:
            with contextlib.suppress(ValueError):
                child.kill()


@contextlib.contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A worker inherits the signal mask, so Ctrl-C cannot break its imports before it ignores SIGINT."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


# What follows runs in the worker.

_target: list[object] = []


def _follow_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():
        threading.Thread(target=lambda: (wait([parent.sentinel]), os._exit(0)), daemon=True).start()


def _build(factory: Callable[..., object], *arguments: object) -> None:
    _target.append(factory(*arguments))


def _call(method: str, *arguments: object) -> object:
    return getattr(_target[0], method)(*arguments)
