"""Counts posts and estimates their distinct authors in 64 bytes."""

from collections.abc import Iterable
from math import log
from zlib import crc32

from msgspec import Struct

_REGISTERS = 64
_BIAS = 0.709  # HyperLogLog's alpha for 64 registers
_RANK_BITS = 26  # What a 32-bit hash has left after choosing a register


class AuthorSketch(Struct, array_like=True, gc=False):
    """Posts, and a HyperLogLog sketch of who wrote them. Its standard error is 13%."""

    posts: int = 0
    """How many posts were added."""
    anonymous: int = 0
    """How many of them had no author. Each counts as another person."""
    registers: bytearray | None = None
    """The sketch, once there is an author."""

    def add(self, author: str | None) -> None:
        self.posts += 1
        if not author:
            self.anonymous += 1
            return
        if self.registers is None:
            self.registers = bytearray(_REGISTERS)
        # `hash` differs between processes. A CRC alone is linear, so it is scrambled by a multiplication.
        bits = crc32(author.encode("utf-8", "replace")) * 0x9E3779B97F4A7C15 >> 32 & 0xFFFFFFFF
        register = bits >> _RANK_BITS
        rank = _RANK_BITS + 1 - (bits & (1 << _RANK_BITS) - 1).bit_length()
        if rank > self.registers[register]:
            self.registers[register] = rank

    def merge(self, other: "AuthorSketch") -> None:
        self.posts += other.posts
        self.anonymous += other.anonymous
        if other.registers is not None:
            self.registers = bytearray(map(max, self.registers or other.registers, other.registers))

    def authors(self) -> int:
        """Estimate the distinct authors: never more than the posts."""
        if self.registers is None:
            return self.anonymous
        estimate = _BIAS * _REGISTERS**2 / sum(0.5**rank for rank in self.registers)
        if estimate <= 2.5 * _REGISTERS and (empty := self.registers.count(0)):
            estimate = _REGISTERS * log(_REGISTERS / empty)
        return min(round(estimate) + self.anonymous, self.posts)


def count(authors: list[str | None], sketches: Iterable[AuthorSketch] = ()) -> tuple[int, int]:
    """Return the posts and distinct authors of both together. Without sketches, both are exact."""
    named = [author for author in authors if author]
    exact = len(set(named)) + len(authors) - len(named)
    total = AuthorSketch()
    for sketch in sketches:
        total.merge(sketch)
    if not total.posts:
        return len(authors), exact
    for author in authors:
        total.add(author)
    return total.posts, max(total.authors(), exact)
