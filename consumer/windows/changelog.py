"""A partition's state as compacted records, and back."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import DecodeError, json, msgpack

from consumer.settings import WindowSettings
from consumer.windows.envelope import ForeignRecordError, seal, unseal
from consumer.windows.id_log import IdLogPage, Quote, Withdrawal
from consumer.windows.partition import Partition
from consumer.windows.window import HEADER_SLOT, Header, Segment
from trlda.errors import UsageError

log = logging.getLogger(__name__)

_keys = json.Decoder(tuple[Literal["window", "withdrawals", "quotes", "partitions"], str, int])
_headers = msgpack.Decoder(Header)
_segments = msgpack.Decoder(Segment)
_withdrawals = msgpack.Decoder(IdLogPage[Withdrawal])
_quotes = msgpack.Decoder(IdLogPage[Quote])
_counts = msgpack.Decoder(int)


def changes(partition: Partition) -> Iterator[tuple[bytes, bytes | None]]:
    """The keys and values that changed since the journals were last cleared."""
    for (hashtag, slot), piece in partition.journal.items():
        yield json.encode(("window", hashtag, slot)), seal(piece) if piece else None
    for kind, ledger in (("withdrawals", partition.withdrawals), ("quotes", partition.quotes)):
        for number, page in ledger.journal.items():
            yield json.encode((kind, "", number)), seal(page) if page else None


def layout_record(partitions: int) -> tuple[bytes, bytes]:
    """Records how many partitions the hashtags were spread over.

    It is written every minute, since Kafka closes a segment for compaction only when a record arrives.
    """
    return json.encode(("partitions", "", 0)), seal(partitions)


def restore(
    records: Mapping[bytes, bytes], partitions: int, settings: WindowSettings, now: float
) -> Partition:
    """Rebuild a partition from the latest value of each key."""
    headers: dict[str, Header] = {}
    segments: defaultdict[str, list[Segment]] = defaultdict(list)
    withdrawals: list[IdLogPage[Withdrawal]] = []
    quotes: list[IdLogPage[Quote]] = []
    for key, value in records.items():
        try:
            kind, hashtag, slot = _keys.decode(key)
            if kind == "window" and slot == HEADER_SLOT:
                headers[hashtag] = unseal(value, _headers)
            elif kind == "window":
                segment = unseal(value, _segments)
                segments[hashtag].append(segment)
            elif kind == "withdrawals":
                withdrawals.append(unseal(value, _withdrawals))
            elif kind == "quotes":
                quotes.append(unseal(value, _quotes))
            elif (before := unseal(value, _counts)) != partitions:
                raise UsageError(
                    f"The internal topics grew from {before} to {partitions} partitions, which moves "
                    "hashtags away from their windows. Start afresh with another --application-id."
                )
        except (DecodeError, UnicodeError, ForeignRecordError):
            log.error("Passed over a record in the changelog that trlda did not write.")
    partition = Partition(settings)
    partition.withdrawals.load(withdrawals)
    partition.quotes.load(quotes)
    for hashtag in dict.fromkeys([*segments, *headers]):
        partition.load(hashtag, headers.get(hashtag), segments[hashtag], now)
    return partition
