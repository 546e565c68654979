"""Expiry and the memory budget. Each call does a bounded share, so that no transaction grows large."""

import heapq
from bisect import bisect
from collections import deque
from collections.abc import Collection
from itertools import accumulate
from typing import TypeAlias

from consumer.monitoring.metrics import Tally
from consumer.settings import WindowSettings
from consumer.windows.partition import Partition
from consumer.windows.window import Window

_RECORDS_PER_TURN = 10_000
_LEDGER_SHARE = 0.25
_EVICT_DOWN_TO = 0.95
_YOUNG_SHARE = 0.1
_SMALLEST_WINDOW_BYTES = 1000
_Held: TypeAlias = tuple[Partition, Window]


class Eviction:
    def __init__(self, settings: WindowSettings) -> None:
        self._settings = settings
        self._next_sweep = 0.0
        self._to_sweep: deque[_Held] = deque()
        self._to_evict: deque[_Held] = deque()

    def restart(self) -> None:
        """Forget the plans made for partitions that may have moved."""
        self._next_sweep = 0.0
        self._to_sweep.clear()
        self._to_evict.clear()

    def expire(self, partitions: Collection[Partition], now: float, tally: Tally) -> None:
        lifetime = self._settings.window_hours * 3600
        if not self._to_sweep and now >= self._next_sweep:
            self._next_sweep = now + min(60, lifetime / 10)
            for partition in partitions:
                partition.withdrawals.expire(now, _RECORDS_PER_TURN // len(partitions))
                partition.quotes.expire(now, _RECORDS_PER_TURN // len(partitions))
                self._to_sweep.extend(
                    (partition, window)
                    for window in partition.windows.values()
                    if not window.posts
                    or window.segments[0].entries[0].arrived < now - lifetime
                    or window.posts > self._settings.window_posts
                )
        records = 0
        while self._to_sweep and records < _RECORDS_PER_TURN:
            partition, window = self._to_sweep.popleft()
            # A summary that is owed goes out first.
            if _is_held(partition, window) and not _is_owed(partition, window):
                before = len(window.segments)
                partition.trim(partition.open(window.hashtag), now)
                records += 2 + before - len(window.segments)
                if not window.posts:
                    partition.drop(window.hashtag)
                    tally.expired += 1

    def evict(self, partitions: Collection[Partition], now: float, tally: Tally) -> None:
        """Drop windows that were never summarized, then the others, the smallest and oldest first."""
        self._limit_ledgers(partitions, tally)
        used = memory_used(partitions)
        excess = used - int(self._settings.memory_bytes * _EVICT_DOWN_TO)
        if not self._to_evict and used > self._settings.memory_bytes:
            self._to_evict.extend(self._least_worth(partitions, excess))
        records = 0
        while self._to_evict and excess > 0 and records < _RECORDS_PER_TURN:
            partition, window = self._to_evict.popleft()
            if not _is_held(partition, window):
                continue
            excess -= window.memory
            if _is_owed(partition, window):
                # Its memory counts as freed, so that no larger window goes in its place meanwhile.
                partition.triggers.raise_flag(window.hashtag, "eviction", now)
                continue
            records += 1 + len(window.segments)
            tally.evicted["summarized" if window.summarized else "unsummarized"] += 1
            partition.drop(window.hashtag)
        if excess <= 0:
            self._to_evict.clear()

    def _least_worth(self, partitions: Collection[Partition], excess: int) -> list[_Held]:
        """Young windows keep a share of the budget, or no new hashtag would ever reach the threshold."""
        young: list[_Held] = []
        grown: list[_Held] = []
        for each in partitions:
            for window in each.windows.values():
                (grown if window.summarized or window.hashtag in each.triggers else young).append(
                    (each, window)
                )
        spare = sum(window.memory for _, window in young) - self._settings.memory_bytes * _YOUNG_SHARE
        most = excess // _SMALLEST_WINDOW_BYTES + 1
        young, grown = (heapq.nsmallest(most, windows, _worth) for windows in (young, grown))
        first = bisect(list(accumulate(window.memory for _, window in young)), spare)
        return young[:first] + grown + young[first:]

    def _limit_ledgers(self, partitions: Collection[Partition], tally: Tally) -> None:
        for partition in partitions:
            share = self._settings.memory_bytes * _LEDGER_SHARE / len(partitions) / 2
            for ledger in (partition.withdrawals, partition.quotes):
                for _ in range(_RECORDS_PER_TURN // len(partitions)):
                    if ledger.memory <= share:
                        break
                    ledger.drop_oldest()
                    tally.evicted["ids"] += 1


def memory_used(partitions: Collection[Partition]) -> int:
    return sum(each.size()[1] + each.withdrawals.memory + each.quotes.memory for each in partitions)


def _is_held(partition: Partition, window: Window) -> bool:
    return partition.windows.get(window.hashtag) is window


def _is_owed(partition: Partition, window: Window) -> bool:
    return partition.triggers.is_waiting(window.hashtag) or window.hashtag in partition.running


def _worth(candidate: _Held) -> tuple[int, float]:
    _, window = candidate
    return window.posts, window.segments[-1].entries[-1].arrived if window.posts else 0
