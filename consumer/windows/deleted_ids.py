"""The deletes of the last day, held once for all of an instance's partitions."""

import struct
from collections.abc import Mapping
from itertools import islice

from consumer.windows.changes import Deletes, Removal
from consumer.windows.digests import DigestTable, digest, join_digests, split_digests

MICROSECONDS = 1_000_000
_BLOCK_IDS = 8192
_SAMPLE = 1000
_ROW = struct.Struct(">QI")
"""A block's stamp, and the number of its stream and source. Big-endian, so that rows compare by stamp."""
_ORIGIN_BYTES = 300


class DeletedIds:
    """Digests of deleted ids, at 19 bytes each, with the stream and stamp of the block that brought each.

    A partition knows the last stamp that it has read from each stream, and so sees only the deletes that
    it has reached itself, however far ahead its neighbours are. Only committed blocks are added.
    """

    def __init__(self) -> None:
        self.forgotten_before = 0
        """Blocks with an earlier stamp need no longer be stored."""
        self.table = DigestTable(_ROW.size, 1 << 16)
        """`key in table` is the quick test for the many ids that were not deleted."""
        self._spans: dict[int, tuple[int, int]] = {}
        self._origins: list[tuple[int, str | None]] = []
        self._numbers: dict[tuple[int, str | None], int] = {}

    def __len__(self) -> int:
        return self.table.rows

    @property
    def memory(self) -> int:
        return self.table.memory + len(self._origins) * _ORIGIN_BYTES

    def last_stamp(self, stream: int) -> int:
        return self._spans.get(stream, (0, 0))[1]

    def add(self, block: Deletes) -> None:
        """Each stream's blocks come in order, once from each partition. Only the first time counts."""
        first, last = self._spans.get(block.stream, (block.stamp, 0))
        if first <= block.stamp <= last:
            return
        self._spans[block.stream] = first, max(last, block.stamp)
        origin = block.stream, block.source
        if origin not in self._numbers:
            self._numbers[origin] = len(self._origins)
            self._origins.append(origin)
        row, table = _ROW.pack(block.stamp, self._numbers[origin]), self.table
        for key in split_digests(block.digests):
            if key in table:
                # Of a delete that is repeated, the first says who sees it, and the last when it expires.
                same = [each for each in table.get(key) if _ROW.unpack(each)[1] == self._numbers[origin]]
                for repeat in same[1:]:
                    table.remove(key, repeat)
            table.add(key, row)

    def sources(self, key: bytes, reached: Mapping[int, int]) -> set[str | None]:
        """The sources in which an id was deleted, as of the stamp `reached` in each stream."""
        rows = ((stamp, *self._origins[origin]) for stamp, origin in map(_ROW.unpack, self.table.get(key)))
        return {source for stamp, stream, source in rows if stamp <= reached.get(stream, 0)}

    def forget_before(self, seconds: float) -> None:
        self._forget(max(0, int(seconds * MICROSECONDS)))

    def forget_oldest(self) -> int:
        """Forget about a tenth, and return how many that was."""
        sample = sorted(islice(self.table.values(), _SAMPLE))
        return self._forget(_ROW.unpack(sample[len(sample) // 10])[0] + 1)

    def _forget(self, stamp: int) -> int:
        self.forgotten_before = stamp
        dropped = self.table.drop_oldest(_ROW.pack(stamp, 0).__gt__)
        if not self:
            self._origins, self._numbers = [], {}
        return dropped


class DeleteBlocks:
    """Gathers deletes into the blocks of one stream, which must have no other writer."""

    def __init__(self, stream: int, last_stamp: int) -> None:
        self.stream = stream
        self.waiting: set[str] = set()
        """The ids gathered. A post with one of them must not overtake its delete, so `take` them first."""
        self._stamp = last_stamp
        self._removals: dict[str | None, dict[str, None]] = {}

    def add(self, removal: Removal) -> bool:
        """Return whether a block is full."""
        self.waiting.add(removal.id)
        self._removals.setdefault(removal.source, {})[removal.id] = None
        return len(self.waiting) >= _BLOCK_IDS

    def take(self, now: float) -> list[Deletes]:
        blocks = []
        for source, ids in self._removals.items():
            self._stamp = max(self._stamp + 1, int(now * MICROSECONDS))
            blocks.append(Deletes(self.stream, self._stamp, source, join_digests(map(digest, ids))))
        self.waiting.clear()
        self._removals.clear()
        return blocks
