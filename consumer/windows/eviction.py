"""Expiry and the memory budget. Each call does a bounded share, so that no transaction grows large."""

import heapq
from bisect import bisect
from collections import Counter, deque
from collections.abc import Collection
from itertools import accumulate
from typing import TypeAlias

from consumer.settings import MEBIBYTE, WindowSettings
from consumer.windows.partition import Partition
from consumer.windows.window import Window

_RECORDS_PER_TURN = 10_000
_ID_LOG_SHARE = 0.25
_EVICT_DOWN_TO = 0.95
_UNSUMMARIZED_SHARE = 0.1
_SMALLEST_WINDOW_BYTES = 1000
_Candidate: TypeAlias = tuple[Partition, Window]


class Eviction:
    """Drops old posts, and whole windows when over budget. A window with a summary pending publishes first.

    It queues work from call to call, so make a new one when the partitions change.
    """

    def __init__(self, settings: WindowSettings, partitions: Collection[Partition]) -> None:
        self._settings = settings
        self._partitions = partitions
        self._next_sweep = 0.0
        self._to_sweep: deque[_Candidate] = deque()
        self._to_evict: deque[_Candidate] = deque()

    def is_over_budget(self) -> bool:
        return memory_used(self._partitions) > self._settings.memory_bytes

    def cache_bytes(self) -> int:
        """Cached analysis gets up to a quarter of the budget, and gives way before any window does."""
        budget = self._settings.memory_bytes
        spare = min(budget // 4, max(0, budget - memory_used(self._partitions)))
        step = max(MEBIBYTE, budget // 64)
        return spare // step * step

    def expire(self, now: float) -> int:
        """Return the number of windows dropped because their last post aged out."""
        lifetime = self._settings.window_hours * 3600
        if not self._to_sweep and now >= self._next_sweep:
            self._next_sweep = now + min(60, lifetime / 10)
            for partition in self._partitions:
                for id_log in partition.id_logs:
                    id_log.expire(now, _RECORDS_PER_TURN // len(self._partitions))
                self._to_sweep.extend(
                    (partition, window)
                    for window in partition.windows.values()
                    if not window.posts
                    or window.segments[0].entries[0].arrived < now - lifetime
                    or window.posts > self._settings.window_posts
                )
        records = expired = 0
        while self._to_sweep and records < _RECORDS_PER_TURN:
            partition, window = self._to_sweep.popleft()
            if partition.holds(window) and not partition.triggers.is_pending(window.hashtag):
                before = len(window.segments)
                partition.trim(partition.open(window.hashtag), now)
                records += 2 + before - len(window.segments)
                if not window.posts:
                    partition.drop(window.hashtag)
                    expired += 1
        return expired

    def evict(self, now: float) -> Counter[str]:
        """Return what was dropped, by kind: `unsummarized` and `summarized` windows, and pages of `ids`."""
        evicted = Counter(ids=self._limit_id_logs())
        used = memory_used(self._partitions)
        excess = used - int(self._settings.memory_bytes * _EVICT_DOWN_TO)
        if not self._to_evict and used > self._settings.memory_bytes:
            self._to_evict.extend(self._eviction_order(excess))
        records = 0
        while self._to_evict and excess > 0 and records < _RECORDS_PER_TURN:
            partition, window = self._to_evict.popleft()
            if not partition.holds(window):
                continue
            excess -= window.memory
            if partition.triggers.is_pending(window.hashtag):
                # Its memory counts as freed, so that no larger window goes in its place meanwhile.
                partition.triggers.mark_due(window.hashtag, "eviction", now)
                continue
            records += 1 + len(window.segments)
            evicted["summarized" if window.summarized else "unsummarized"] += 1
            partition.drop(window.hashtag)
        if excess <= 0:
            self._to_evict.clear()
        return evicted

    def _eviction_order(self, excess: int) -> list[_Candidate]:
        """Windows that were never summarized, then the others, the smallest and oldest first.

        The former keep a tenth of the budget, or no new hashtag would ever reach the threshold.
        """
        new: list[_Candidate] = []
        established: list[_Candidate] = []
        for partition in self._partitions:
            for window in partition.windows.values():
                reached_threshold = window.summarized or window.hashtag in partition.triggers
                (established if reached_threshold else new).append((partition, window))
        spare = sum(window.memory for _, window in new) - self._settings.memory_bytes * _UNSUMMARIZED_SHARE
        most = excess // _SMALLEST_WINDOW_BYTES + 1
        new, established = (heapq.nsmallest(most, windows, _size_and_age) for windows in (new, established))
        first = bisect(list(accumulate(window.memory for _, window in new)), spare)
        return new[:first] + established + new[first:]

    def _limit_id_logs(self) -> int:
        dropped = 0
        for partition in self._partitions:
            share = self._settings.memory_bytes * _ID_LOG_SHARE / len(self._partitions) / 2
            for id_log in partition.id_logs:
                for _ in range(_RECORDS_PER_TURN // len(self._partitions)):
                    if id_log.memory <= share:
                        break
                    id_log.drop_oldest()
                    dropped += 1
        return dropped


def memory_used(partitions: Collection[Partition]) -> int:
    return sum(each.size()[1] + each.tombstones.memory + each.quotes.memory for each in partitions)


def _size_and_age(candidate: _Candidate) -> tuple[int, float]:
    _, window = candidate
    return window.posts, window.segments[-1].entries[-1].arrived if window.posts else 0
