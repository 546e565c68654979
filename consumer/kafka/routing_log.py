"""The routing topic: each delete, stored once for all partitions, and how far every partition was read."""

from collections import OrderedDict
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from kafka import TopicPartition
from msgspec import json, msgpack

from consumer.windows.changelog import passing_over_foreign
from consumer.windows.changes import Deletes
from consumer.windows.deleted_ids import MICROSECONDS, DeleteBlocks, DeletedIds
from consumer.windows.digests import DIGEST_BYTES, digest
from consumer.windows.envelope import ForeignRecordError, decode_value, encode_value

_PAGE_BYTES = 32 * DIGEST_BYTES
_PAGE_MICROSECONDS = 600 * MICROSECONDS
_EXPIRED_PER_TURN = 1000


class Bookmark(NamedTuple):
    """How far a partition was read."""

    offset: int
    clock: float | None


_keys = json.Decoder(tuple[str, int, int])
_pages = msgpack.Decoder(list[Deletes])
_bookmarks = msgpack.Decoder(dict[str, tuple[str, dict[int, Bookmark]]])


class RoutingLog:
    """One instance's part of the topic, from one rebalance to the next. Everything is on partition 0.

    An instance writes deletes to the stream named after its first partition of posts, and expires those of
    all its partitions. It must commit that partition's offset along with them, so that a later owner waits
    for the transaction and then goes on from the last stamp.
    """

    def __init__(
        self,
        records: Mapping[bytes, bytes],
        streams: Collection[int],
        topic_ids: Mapping[str, str],
        deleted: DeletedIds,
    ) -> None:
        """Read the latest value of each key, in the order written, and add the deletes to `deleted`."""
        self.bookmarks: dict[Any, Bookmark] = {}
        """Those that were stored. A topic that was made anew has none."""
        self._topic_ids = topic_ids
        self._deleted = deleted
        self._open: list[Deletes] = []
        self._changed: dict[bytes, list[Deletes]] = {}
        self._stored: OrderedDict[bytes, int] = OrderedDict()
        """The last stamp of each page."""
        pages = []
        for key, value in records.items():
            with passing_over_foreign():
                kind, stream, stamp = _keys.decode(key)
                if kind == "deletes":
                    pages.append((stamp, stream, key))
                elif kind == "offsets":
                    self._load_bookmarks(value)
                else:
                    raise ForeignRecordError
        for _, stream, key in sorted(pages):
            with passing_over_foreign():
                for block in decode_value(records[key], _pages):
                    deleted.add(block)
                    if stream in streams:
                        self._stored[key] = block.stamp
        stream = min(streams, default=0)
        self.blocks = DeleteBlocks(stream, deleted.last_stamp(stream))

    def take_blocks(self, now: float) -> list[Deletes]:
        """Close and store what `blocks` has gathered. A page is written again with each block, until full."""
        blocks = self.blocks.take(now)
        for block in blocks:
            is_full = sum(len(each.digests) for each in self._open) >= _PAGE_BYTES
            if not self._open or is_full or block.stamp - self._open[0].stamp > _PAGE_MICROSECONDS:
                self._open = []
            self._open.append(block)
            key = json.encode(("deletes", block.stream, self._open[0].stamp))
            self._changed[key], self._stored[key] = self._open, block.stamp
        return blocks

    def take_changes(self) -> Iterator[tuple[bytes, bytes | None]]:
        """The pages that grew, and those that expired."""
        changed, self._changed = self._changed, {}
        for key, page in changed.items():
            yield key, encode_value(page)
        for _ in range(min(_EXPIRED_PER_TURN, len(self._stored))):
            if next(iter(self._stored.values())) >= self._deleted.forgotten_before:
                return
            yield self._stored.popitem(last=False)[0], None

    def bookmarks_record(self, bookmarks: Mapping[Any, Bookmark]) -> tuple[bytes, bytes]:
        """All of an instance's in one record. Its key names the assignment, so none is ever written over."""
        by_topic = {
            topic: (topic_id, {each.partition: at for each, at in bookmarks.items() if each.topic == topic})
            for topic, topic_id in self._topic_ids.items()
        }
        assignment = int.from_bytes(digest(" ".join(f"{topic}/{number}" for topic, number in bookmarks)))
        return json.encode(("offsets", 0, assignment)), encode_value(by_topic)

    def _load_bookmarks(self, value: bytes) -> None:
        for topic, (topic_id, bookmarks) in decode_value(value, _bookmarks).items():
            if self._topic_ids.get(topic) == topic_id:
                self.bookmarks |= {TopicPartition(topic, number): at for number, at in bookmarks.items()}
