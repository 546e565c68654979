"""A partition's state as compacted records, and back."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import DecodeError, json, msgpack

from consumer.settings import WindowSettings
from consumer.windows.envelope import ForeignRecordError, decode_value, encode_value
from consumer.windows.header import Header
from consumer.windows.id_log import IdLogPage, Quote, Tombstone
from consumer.windows.partition import Partition
from consumer.windows.window import HEADER_SLOT, Segment
from trlda.errors import UsageError

log = logging.getLogger(__name__)

# The kinds are part of the stored format. Tombstones are stored as "withdrawals".
_keys = json.Decoder(tuple[Literal["window", "withdrawals", "quotes", "partitions"], str, int])
_headers = msgpack.Decoder(Header)
_segments = msgpack.Decoder(Segment)
_tombstones = msgpack.Decoder(IdLogPage[Tombstone])
_quotes = msgpack.Decoder(IdLogPage[Quote])
_counts = msgpack.Decoder(int)


def changes(partition: Partition) -> Iterator[tuple[bytes, bytes | None]]:
    """The keys and values that changed since the journals were last cleared."""
    for (hashtag, slot), piece in partition.journal.items():
        yield json.encode(("window", hashtag, slot)), encode_value(piece) if piece else None
    for kind, id_log in (("withdrawals", partition.tombstones), ("quotes", partition.quotes)):
        for number, page in id_log.journal.items():
            yield json.encode((kind, "", number)), encode_value(page) if page else None


def layout_record(partitions: int) -> tuple[bytes, bytes]:
    """Records how many partitions the hashtags were spread over.

    It is written every minute, since Kafka closes a segment for compaction only when a record arrives.
    """
    return json.encode(("partitions", "", 0)), encode_value(partitions)


def restore(
    records: Mapping[bytes, bytes], partitions: int, settings: WindowSettings, now: float
) -> Partition:
    """Rebuild a partition from the latest value of each key."""
    headers: dict[str, Header] = {}
    segments: defaultdict[str, list[Segment]] = defaultdict(list)
    tombstones: list[IdLogPage[Tombstone]] = []
    quotes: list[IdLogPage[Quote]] = []
    for key, value in records.items():
        try:
            kind, hashtag, slot = _keys.decode(key)
            if kind == "window" and slot == HEADER_SLOT:
                headers[hashtag] = decode_value(value, _headers)
            elif kind == "window":
                segment = decode_value(value, _segments)
                segments[hashtag].append(segment)
            elif kind == "withdrawals":
                tombstones.append(decode_value(value, _tombstones))
            elif kind == "quotes":
                quotes.append(decode_value(value, _quotes))
            elif (before := decode_value(value, _counts)) != partitions:
                raise UsageError(
                    f"The internal topics grew from {before} to {partitions} partitions, which moves "
                    "hashtags away from their windows. Start afresh with another --application-id."
                )
        except (DecodeError, UnicodeError, ForeignRecordError):
            log.error("Passed over a record in the changelog that trlda did not write.")
    partition = Partition(settings)
    partition.tombstones.load(tombstones)
    partition.quotes.load(quotes)
    for hashtag in dict.fromkeys([*segments, *headers]):
        partition.load(hashtag, headers.get(hashtag), segments[hashtag], now)
    return partition
