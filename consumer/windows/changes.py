"""What routing hands to the windows, and how it is packed on the re-keyed topic."""

import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias, TypeVar

from msgspec import Struct, msgpack
from msgspec.structs import replace

from consumer.windows.envelope import RECORD_BYTES, decode_value, encode_value
from consumer.windows.window import Entry, decode_post
from trlda.post import Post

_RECORD_BODY_BYTES = RECORD_BYTES * 2 // 3
"""Ordinary posts then fit a record with their ids and hashtags, and are encoded only once."""
_RECORD_COPIED_BYTES = 8 << 20
"""What a record of several posts may add to the windows. A turn can end only between records."""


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
    account: str | None = None
    original_account: str | None = None
    """With `account`, what `accounts_of` gives."""
    canonical_id: str | None = None
    quotable: bool = True


class Removal(Struct, array_like=True, frozen=True, gc=False, tag=1):
    """One delete. It travels in a block of `Deletes`, except in format 1."""

    id: str
    source: str | None


class Deletes(Struct, array_like=True, frozen=True, gc=False, tag=2):
    """A block of deletes, on its way to every partition."""

    stream: int
    """Blocks of one stream reach every partition in the same order."""
    stamp: int
    """When it was made, in microseconds. It rises within a stream."""
    source: str | None
    digests: bytes
    """Those of the ids, as `join_digests` writes them."""


class AccountChange(Struct, array_like=True, frozen=True, gc=False, tag=3):
    """An account was removed or came back. This too goes to every partition."""

    account: str
    source: str | None
    removed: bool
    arrived: float


Change: TypeAlias = Arrival | Removal | Deletes | AccountChange
_Stored = TypeVar("_Stored", Arrival, Entry)
_decoder = msgpack.Decoder(list[Change])


def accounts_of(post: Post) -> tuple[str | None, str | None]:
    """The names by which a removal knows a post's author and, for a repost, the original's."""
    return post.author_id or post.author, post.original_author_id or post.original_author


def with_accounts(stored: _Stored) -> _Stored:
    """Migrates a post from format 1, which has its accounts only in its body."""
    account, original_account = accounts_of(decode_post(stored.body))
    return replace(stored, account=account, original_account=original_account)


@lru_cache(1 << 14)
def partition_of(hashtag: str, partitions: int) -> int:
    return zlib.crc32(hashtag.encode()) % partitions


def spread(change: Change, partitions: int) -> Iterable[tuple[int, Change]]:
    """Each partition's share of a change. All but a new post go to all, as any may hold the post."""
    if not isinstance(change, Arrival):
        return [(number, change) for number in range(partitions)]
    if len(change.hashtags) == 1 and not change.version:
        [hashtag] = change.hashtags
        return [(partition_of(hashtag, partitions), change)]
    shares: dict[int, dict[str, str]] = {number: {} for number in range(partitions)} if change.version else {}
    for hashtag, spelling in change.hashtags.items():
        shares.setdefault(partition_of(hashtag, partitions), {})[hashtag] = spelling
    if len(shares) == 1:
        return [(next(iter(shares)), change)]
    return [(number, replace(change, hashtags=share)) for number, share in shares.items()]


def copied_bytes(changes: Iterable[Change]) -> int:
    """Each window stores its own copy of a post."""
    return sum(len(each.body) * len(each.hashtags) for each in changes if isinstance(each, Arrival))


def pack(changes: list[Change]) -> Iterator[bytes]:
    """Put many changes in each record: the client's cost is per record, not per byte."""
    start = size = copied = 0
    for at, change in enumerate(changes):
        if isinstance(change, Arrival):
            own = len(change.body)
            copies = own * len(change.hashtags)
            size, copied = size + own, copied + copies
            if (size > _RECORD_BODY_BYTES or copied > _RECORD_COPIED_BYTES) and at > start:
                yield from _encoded(changes[start:at])
                start, size, copied = at, own, copies
    yield from _encoded(changes[start:])


def _encoded(changes: list[Change]) -> Iterator[bytes]:
    record = encode_value(changes)
    if len(record) <= RECORD_BYTES or len(changes) == 1:
        yield record
    else:
        step = max(1, len(changes) * RECORD_BYTES // len(record) * 3 // 4)
        for start in range(0, len(changes), step):
            yield from _encoded(changes[start : start + step])


def unpack(record: bytes) -> list[Change]:
    changes = decode_value(record, _decoder)
    if record[0] == 1:
        return [with_accounts(each) if isinstance(each, Arrival) else each for each in changes]
    return changes
