"""Ids as 7-byte digests, and a table that holds millions of them with next to no overhead."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b

DIGEST_BYTES = 7
"""With 5 million remembered, about one id in 14 billion is taken for one of them."""

_BUCKET_BYTES = 48
_EMPTY = blake2b(digest_size=DIGEST_BYTES)


def digest(name: str) -> bytes:
    """Part of the stored format."""
    state = _EMPTY.copy()
    state.update(name.encode("utf-8", "surrogatepass"))
    return state.digest()


def join_digests(digests: Iterable[bytes]) -> bytes:
    """Sorted, with all first bytes first, then all second bytes: Kafka compresses the first nearly away."""
    rows = b"".join(sorted(digests))
    return b"".join(rows[column::DIGEST_BYTES] for column in range(DIGEST_BYTES))


@lru_cache(16)
def split_digests(joined: bytes) -> list[bytes]:
    """Cached, as each of an instance's partitions asks for the same ones."""
    count = len(joined) // DIGEST_BYTES
    return [joined[at::count] for at in range(count)]


class DigestTable:
    """Maps a digest to any number of values of `value_bytes` each, in the order added.

    A dict would spend about 100 bytes a key. Here each of up to 65,536 `buckets`, a power of two, is one
    string of rows, and a row is a digest and a value.
    """

    def __init__(self, value_bytes: int, buckets: int) -> None:
        self.rows = 0
        self._row_bytes = DIGEST_BYTES + value_bytes
        self._buckets = [b""] * buckets
        self._mask = buckets - 1

    @property
    def memory(self) -> int:
        return self.rows * self._row_bytes + min(self.rows, len(self._buckets)) * _BUCKET_BYTES

    def __contains__(self, key: bytes) -> bool:
        return self.rows > 0 and self._buckets[(key[0] << 8 | key[1]) & self._mask].find(key) >= 0

    def among(self, keys: Iterable[bytes]) -> list[bytes]:
        """Those of the keys that have a value."""
        return list(filter(self.__contains__, keys)) if self.rows else []

    def get(self, key: bytes) -> list[bytes]:
        bucket = self._buckets[(key[0] << 8 | key[1]) & self._mask]
        return [bucket[at + DIGEST_BYTES : at + self._row_bytes] for at in self._places(bucket, key)]

    def add(self, key: bytes, value: bytes) -> None:
        self._buckets[(key[0] << 8 | key[1]) & self._mask] += key + value
        self.rows += 1

    def remove(self, key: bytes, value: bytes) -> None:
        number = (key[0] << 8 | key[1]) & self._mask
        bucket = self._buckets[number]
        at = next(self._places(bucket, key + value))
        self._buckets[number] = bucket[:at] + bucket[at + self._row_bytes :]
        self.rows -= 1

    def values(self) -> Iterator[bytes]:
        """Bucket by bucket, so that the first few are a random sample."""
        for bucket in filter(None, self._buckets):
            for at in range(0, len(bucket), self._row_bytes):
                yield bucket[at + DIGEST_BYTES : at + self._row_bytes]

    def drop_oldest(self, is_old: Callable[[bytes], bool]) -> int:
        """Drop each bucket's rows up to the first whose value is not old. Return how many went."""
        before, size = self.rows, self._row_bytes
        for number, bucket in enumerate(self._buckets if self.rows else ()):
            at = 0
            while at < len(bucket) and is_old(bucket[at + DIGEST_BYTES : at + size]):
                at += size
            if at:
                self._buckets[number] = bucket[at:]
                self.rows -= at // size
        return before - self.rows

    def _places(self, bucket: bytes, start: bytes) -> Iterator[int]:
        at = bucket.find(start)
        while at >= 0:
            if not at % self._row_bytes:
                yield at
            at = bucket.find(start, at + 1)
