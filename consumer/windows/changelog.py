"""A partition's state as compacted records, and back."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from msgspec import DecodeError, json, msgpack

from consumer.settings import WindowSettings
from consumer.windows.changes import with_accounts
from consumer.windows.deleted_ids import DeletedIds
from consumer.windows.envelope import ForeignRecordError, decode_value, encode_value
from consumer.windows.header import Header
from consumer.windows.partition import Partition
from consumer.windows.window import HEADER_SLOT, Segment
from trlda.errors import UsageError

log = logging.getLogger(__name__)

_keys = json.Decoder(tuple[str, str, int])
_headers = msgpack.Decoder(Header)
_segments = msgpack.Decoder(Segment)
_stamps = msgpack.Decoder(dict[int, int])
_counts = msgpack.Decoder(int)


def changes(partition: Partition) -> Iterator[tuple[bytes, bytes | None]]:
    """The keys and values that changed since the journals were last cleared."""
    for (hashtag, slot), piece in partition.journal.items():
        yield json.encode(("window", hashtag, slot)), encode_value(piece) if piece else None
    for kind, id_log in partition.id_logs.items():
        for number, page in id_log.changes():
            yield json.encode((kind, "", number)), encode_value(page) if page else None
    if partition.tombstones.has_advanced:
        yield json.encode(("deletes", "", 0)), encode_value(partition.tombstones.reached)


def layout_record(partitions: int) -> tuple[bytes, bytes]:
    """Records how many partitions the hashtags were spread over.

    It is written every minute, since Kafka closes a segment for compaction only when a record arrives.
    """
    return json.encode(("partitions", "", 0)), encode_value(partitions)


def restore(
    records: Mapping[bytes, bytes], partitions: int, settings: WindowSettings, deleted: DeletedIds, now: float
) -> Partition:
    """Rebuild a partition from the latest value of each key."""
    partition = Partition(settings, deleted)
    headers: dict[str, Header] = {}
    segments: defaultdict[str, list[Segment]] = defaultdict(list)
    pages: list[tuple[str, int, bytes]] = []
    for key, value in records.items():
        with passing_over_foreign():
            kind, hashtag, slot = _keys.decode(key)
            if kind == "window" and slot == HEADER_SLOT:
                headers[hashtag] = decode_value(value, _headers)
            elif kind == "window":
                segment = decode_value(value, _segments)
                if value[0] == 1:
                    segment.entries = list(map(with_accounts, segment.entries))
                segments[hashtag].append(segment)
            elif kind in partition.id_logs:
                pages.append((kind, slot, value))
            elif kind == "deletes":
                partition.tombstones.reached = decode_value(value, _stamps)
            elif kind != "partitions":
                raise ForeignRecordError
            elif (before := decode_value(value, _counts)) != partitions:
                raise UsageError(
                    f"The internal topics grew from {before} to {partitions} partitions, which moves "
                    "hashtags away from their windows. Start afresh with another --application-id."
                )
    for kind, _, value in sorted(pages):
        with passing_over_foreign():
            partition.id_logs[kind].load(decode_value(value, partition.id_logs[kind].decoder))
    for hashtag in dict.fromkeys([*segments, *headers]):
        partition.load(hashtag, headers.get(hashtag), segments[hashtag], now)
    return partition


@contextmanager
def passing_over_foreign() -> Iterator[None]:
    try:
        yield
    except (DecodeError, UnicodeError, ForeignRecordError):
        log.error("Passed over a record in the changelog that trlda did not write.")
