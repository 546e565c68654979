"""Records that were fetched and not yet handled, merged by the time at which each arrived."""

import heapq
import math
import time
from collections import deque
from collections.abc import Collection, Iterator
from typing import Any, TypeAlias

_RECORD_BYTES = 300
_SKEW_SECONDS = 3600
"""How far a timestamp may lie before those ahead of it in its partition."""
_FUTURE_SECONDS = 5
_RETENTION_SECONDS = 14 * 86400
"""With Kafka's default settings, no record was written longer ago."""
_TOLERANCE_SECONDS = 5
"""How far the others may run ahead of a partition whose next records are still being fetched."""
_PATIENCE_SECONDS = 2
"""How long they wait for those, which an open transaction or a failed broker may be holding up."""


class PartitionQueue:
    """One partition's fetched records, and how far it has been read.

    A record arrived at its Kafka timestamp. But a producer may set that to anything, such as the date of an
    old post. A timestamp that the record's place rules out is ignored, and the record arrives when read.
    """

    def __init__(self, offset: int, clock: float | None) -> None:
        self.offset = offset
        """The next to handle."""
        self.clock = clock
        """No record from `offset` on arrived before this, if that is known."""
        self.records: deque[Any] = deque()
        self._fetches: deque[tuple[int, int]] = deque()
        self._is_dated = False
        self._turn = clock or 0.0
        self._end = (math.inf, 0.0)
        self._emptied = time.monotonic()

    def extend(self, records: list[Any]) -> None:
        self.records.extend(records)
        self._fetches.append((records[-1].offset, sum(map(_size, records))))

    def memory(self) -> int:
        """The size of each fetch that is not yet used up."""
        while self._fetches and self._fetches[0][0] < self.offset:
            self._fetches.popleft()
        return sum(size for _, size in self._fetches)

    def note_end(self, offset: int, seconds: float) -> None:
        """At this time the partition ended at `offset`."""
        self._end = offset, seconds
        self._reach_end()

    def next_turn(self, heads: "list[_Head]", now: float) -> float:
        """Where the first record goes among the `heads`. One whose timestamp is ignored goes next but one."""
        written: float = self.records[0].timestamp / 1000
        clock = self.clock
        if clock is None:
            clock = self.clock = written if now - _RETENTION_SECONDS < written < now else now
        self._is_dated = clock - _SKEW_SECONDS <= written <= now + _FUTURE_SECONDS
        if self._is_dated:
            return clock if written < clock else written if written < now else now
        others = min((turn for turn, _, queue in heads[:3] if queue is not self), default=0.0)
        return min(now, max(self._turn, others) + 0.001)

    def pop(self, turn: float, now: float) -> tuple[Any, float]:
        """Return the first record, whose `next_turn` is given, and when it arrived."""
        record = self.records.popleft()
        self.offset, self._turn = record.offset + 1, turn
        if self._is_dated:
            now = self.clock = turn
        if not self.records:
            self._emptied = time.monotonic()
            self._reach_end()
        return record, now

    def holds_back_after(self) -> float:
        """The time past which other partitions must wait for this one's next fetch."""
        if self.records or time.monotonic() - self._emptied > _PATIENCE_SECONDS:
            return math.inf
        return self._turn + _TOLERANCE_SECONDS

    def _reach_end(self) -> None:
        offset, seconds = self._end
        if self.offset >= offset and not self.records:
            self.clock = self._turn = max(self.clock or 0, seconds)


_Head: TypeAlias = tuple[float, int, PartitionQueue]


def in_time_order(queues: Collection[PartitionQueue], now: float) -> Iterator[tuple[Any, float]]:
    """Take records with their times of arrival, oldest first, until an older one may be yet to be fetched."""
    limit = min((queue.holds_back_after() for queue in queues), default=math.inf)
    heads = [(queue.next_turn([], now), place, queue) for place, queue in enumerate(queues) if queue.records]
    heapq.heapify(heads)
    while heads and heads[0][0] <= limit:
        turn, place, queue = heads[0]
        yield queue.pop(turn, now)
        if queue.records:
            heapq.heapreplace(heads, (queue.next_turn(heads, now), place, queue))
        else:
            heapq.heappop(heads)
            limit = min(limit, queue.holds_back_after())


def _size(record: Any) -> int:
    size: int = record.serialized_value_size + record.serialized_key_size + record.serialized_header_size
    return _RECORD_BYTES + size
