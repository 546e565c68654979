"""Expiry and the memory budget. Each call does a bounded share, so that no transaction grows large."""

import heapq
import math
from bisect import bisect
from collections import Counter, deque
from collections.abc import Collection
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from consumer.settings import MEBIBYTE, WindowSettings
from consumer.windows.deleted_ids import DeletedIds
from consumer.windows.partition import DAY, SUMMARY_RETENTION_SECONDS, Partition
from consumer.windows.quotes import RENEW_SECONDS
from consumer.windows.retractions import drop_oldest_quotes
from consumer.windows.window import Window


class _Limits(NamedTuple):
    seconds: float
    share: float
    """Of the memory budget. Each kind has its own, so that a flood of one pushes out no other."""


_QUOTE_SECONDS = SUMMARY_RETENTION_SECONDS + DAY + RENEW_SECONDS
"""Kafka deletes whole segments of up to a day."""
_DELETES = _Limits(DAY, 3 / 16)
_ID_LOGS = {
    "withdrawals": _Limits(DAY, 1 / 16),
    "accounts": _Limits(7 * DAY, 1 / 16),
    "departed": _Limits(7 * DAY, 2 / 16),
    "unquotable": _Limits(7 * DAY, 1 / 32),
    "quotes": _Limits(_QUOTE_SECONDS, 3 / 16),
    "aliases": _Limits(_QUOTE_SECONDS, 1 / 16),
}
_RECORDS_PER_TURN = 10_000
_PAGES_PER_TURN = 200
_CLOCK_SKEW_SECONDS = 3600
_EVICT_DOWN_TO = 0.95
_UNSUMMARIZED_SHARE = 0.1
_SMALLEST_WINDOW_BYTES = 1000
_Candidate: TypeAlias = tuple[Partition, Window]


class Eviction:
    """Drops old posts, and whole windows when over budget. A window with a summary pending publishes first.

    It queues work from call to call, so make a new one when the partitions change.
    """

    def __init__(
        self, settings: WindowSettings, partitions: Collection[Partition], deleted: DeletedIds, now: float
    ) -> None:
        self._settings = settings
        self._partitions = partitions
        self._deleted = deleted
        self._sweep_seconds = min(60, settings.window_hours * 360)
        # Not at once: how far reading lags is not yet known.
        self._next_sweep = now + self._sweep_seconds
        self._read_until = -math.inf
        self._to_sweep: deque[_Candidate] = deque()
        self._to_evict: deque[_Candidate] = deque()

    def memory_used(self) -> int:
        logs = sum(id_log.memory for each in self._partitions for id_log in each.id_logs.values())
        return sum(each.size()[1] for each in self._partitions) + logs + self._deleted.memory

    def is_over_budget(self) -> bool:
        return self.memory_used() > self._settings.memory_bytes

    def cache_bytes(self) -> int:
        """Cached analysis gets up to a quarter of the budget, and gives way before any window does."""
        budget = self._settings.memory_bytes
        spare = min(budget // 4, max(0, budget - self.memory_used()))
        step = max(MEBIBYTE, budget // 64)
        return spare // step * step

    def expire(self, now: float, oldest_summary: float) -> int:
        """Return the number of windows dropped because their last post aged out.

        Age is reckoned from the time that reading has reached, so that a backlog meets the windows that it
        would have met. Quotes stay while the topic has a summary as old, from the time `oldest_summary`.
        """
        if not self._to_sweep and now >= self._next_sweep:
            self._next_sweep = now + self._sweep_seconds
            self._start_sweep(now)
        for kind, limits in _ID_LOGS.items():
            before = self._read_until - limits.seconds
            if kind in ("quotes", "aliases"):
                before = min(before, oldest_summary - RENEW_SECONDS - _CLOCK_SKEW_SECONDS)
            if kind == "aliases":  # A post may be quoted for as long as it is in a window.
                before -= self._settings.window_hours * 3600
            for partition in self._partitions:
                partition.id_logs[kind].expire(before, _PAGES_PER_TURN // len(self._partitions) + 1)
        records = expired = 0
        while self._to_sweep and records < _RECORDS_PER_TURN:
            partition, window = self._to_sweep.popleft()
            if partition.holds(window) and not partition.triggers.is_pending(window.hashtag):
                before = len(window.segments)
                partition.trim(partition.open(window.hashtag), self._read_until)
                records += 2 + before - len(window.segments)
                if not window.posts:
                    partition.drop(window.hashtag)
                    expired += 1
        return expired

    def evict(self, now: float) -> Counter[str]:
        """Return what was dropped, by kind: `unsummarized` and `summarized` windows, and batches of `ids`."""
        evicted = Counter(ids=self._limit_ids(now))
        used = self.memory_used()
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

    def _start_sweep(self, now: float) -> None:
        self._read_until = now - max((partition.lag for partition in self._partitions), default=0)
        self._deleted.forget_before(self._read_until - _DELETES.seconds)
        for partition in self._partitions:
            partition.lag = 0
            self._to_sweep.extend(
                (partition, window)
                for window in partition.windows.values()
                if not window.posts or window.has_excess(self._settings, self._read_until)
            )

    def _eviction_order(self, excess: int) -> list[_Candidate]:
        """Windows that were never summarized, then the others, each by its idle time over its posts.

        So a window of two posts may be idle twice as long as a window of one, but no longer. Those never
        summarized keep a tenth of the budget, or no new hashtag would ever reach the threshold.
        """
        new: list[_Candidate] = []
        established: list[_Candidate] = []
        for partition in self._partitions:
            for window in partition.windows.values():
                reached_threshold = window.summarized or window.hashtag in partition.triggers
                (established if reached_threshold else new).append((partition, window))
        spare = sum(window.memory for _, window in new) - self._settings.memory_bytes * _UNSUMMARIZED_SHARE
        most = excess // _SMALLEST_WINDOW_BYTES + 1
        latest = max((window.last_arrival for _, window in new + established), default=0)

        def staleness(candidate: _Candidate) -> tuple[float, int]:
            _, window = candidate
            return (latest - window.last_arrival) / max(1, window.posts), -window.posts

        new, established = (heapq.nlargest(most, windows, staleness) for windows in (new, established))
        first = bisect(list(accumulate(window.memory for _, window in new)), spare)
        return new[:first] + established + new[first:]

    def _limit_ids(self, now: float) -> int:
        budget, dropped = self._settings.memory_bytes, 0
        while self._deleted and self._deleted.memory > budget * _DELETES.share:
            self._deleted.forget_oldest()
            dropped += 1
        for kind, limits in _ID_LOGS.items():
            for _ in range(_PAGES_PER_TURN):
                if sum(each.id_logs[kind].memory for each in self._partitions) <= budget * limits.share:
                    break
                partition = min(self._partitions, key=lambda each: each.id_logs[kind].oldest)
                id_log = partition.id_logs[kind]
                if id_log is not partition.quotes:
                    id_log.drop_oldest()
                elif now - id_log.oldest > self._sweep_seconds:  # Those just noted again would only go round.
                    drop_oldest_quotes(partition, now)
                else:
                    break
                dropped += 1
        return dropped
