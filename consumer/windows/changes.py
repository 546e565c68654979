"""What routing hands to the windows, and how it is packed on the re-keyed topic."""

import zlib
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from msgspec import Struct, msgpack
from msgspec.structs import replace

from consumer.windows.envelope import RECORD_BYTES, decode_value, encode_value


class Arrival(Struct, array_like=True, frozen=True, gc=False, tag=0):
    """A post, or an edit of one, on its way to its hashtags' windows."""

    hashtags: dict[str, str]
    """Each window's key, with the way this post spells it."""
    id: str
    source: str | None
    repost_of: str | None
    version: float
    """0 for a post that was never edited. For an edit, its `edited_at` or else when it arrived."""
    arrived: float
    body: bytes
    """The post record. Most posts are never summarized, so it stays encoded until one is."""


class Removal(Struct, array_like=True, frozen=True, gc=False, tag=1):
    """A delete, on its way to every partition."""

    id: str
    source: str | None


Change: TypeAlias = Arrival | Removal
_decoder = msgpack.Decoder(list[Change])


def partition_of(hashtag: str, partitions: int) -> int:
    return zlib.crc32(hashtag.encode()) % partitions


def spread(change: Change, partitions: int) -> Iterable[tuple[int, Change]]:
    """Each partition's share of a change. Deletes and edits go to all, as any may hold the post."""
    if isinstance(change, Removal):
        return [(number, change) for number in range(partitions)]
    shares: dict[int, dict[str, str]] = {number: {} for number in range(partitions)} if change.version else {}
    for hashtag, spelling in change.hashtags.items():
        shares.setdefault(partition_of(hashtag, partitions), {})[hashtag] = spelling
    if len(shares) == 1:
        return [(next(iter(shares)), change)]
    return [(number, replace(change, hashtags=share)) for number, share in shares.items()]


def pack(changes: list[Change]) -> Iterator[bytes]:
    """Put many changes in each record: the client's cost is per record, not per byte."""
    record = encode_value(changes)
    if len(record) <= RECORD_BYTES or len(changes) == 1:
        yield record
    else:
        step = max(1, len(changes) * RECORD_BYTES // len(record) * 3 // 4)
        for start in range(0, len(changes), step):
            yield from pack(changes[start : start + step])


def unpack(record: bytes) -> list[Change]:
    return decode_value(record, _decoder)
