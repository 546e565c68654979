"""Rows of numbers of unequal length: the form in which every stage holds sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from trlda.arrays.jit import compiled

Integers: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]

_MIX = -0x61C8864680B583EB  # 2**64 divided by the golden ratio.


@dataclass(frozen=True)
class Rows:
    """Row `i` is `items[starts[i]:starts[i + 1]]`, and every item is below `size`."""

    starts: Integers
    items: Integers
    size: int

    @classmethod
    def of(cls, rows: Sequence[Iterable[int]]) -> "Rows":
        """Build from lists."""
        lists = [list(row) for row in rows]
        items = np.array([item for row in lists for item in row], np.int64)
        return cls(offsets(np.array(list(map(len, lists)), np.int64)), items, int(items.max(initial=-1)) + 1)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> Integers:
        return self.items[self.starts[row] : self.starts[row + 1]]

    @cached_property
    def lengths(self) -> Integers:
        """The length of each row."""
        return np.diff(self.starts)

    @cached_property
    def owners(self) -> Integers:
        """The row of each item."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @cached_property
    def transposed(self) -> "Rows":
        """For each item, the rows that it occurs in."""
        starts = offsets(np.bincount(self.items, minlength=self.size))
        return Rows(starts, _sorted_owners(self.owners, self.items, starts.copy()), len(self))

    def take(self, rows: Integers) -> "Rows":
        """The given rows, in the given order."""
        return Rows(*_take(self.starts, self.items, rows), self.size)

    def keep(self, places: Mask) -> "Rows":
        """The same rows with only the items at the marked places."""
        return Rows(*_keep(self.starts, self.items, places), self.size)

    def distinct(self) -> "Rows":
        """The same rows with each item once."""
        return self.keep(_first_in_row(self.starts, self.items, self.size))

    def sums(self, values: Floats) -> Floats:
        """For each row, the sum of the values of its items."""
        return _sums(self.starts, self.items, values)

    def totals(self, weights: Floats | None = None) -> Floats:
        """For each item, how often it occurs, or the sum of the weights of the rows it occurs in."""
        weights = np.ones(len(self)) if weights is None else weights
        return _spread(self.starts, self.items, np.arange(len(self)), weights, self.size)

    def shared_with(self, items: Integers, values: Floats | None = None) -> Floats:
        """For each row, the number, or the total value, of its items that are among some distinct ones.

        `values` has one for each of those. Only the rows that have any are visited.
        """
        values = np.ones(len(items)) if values is None else values
        return _spread(self.transposed.starts, self.transposed.items, items, values, len(self))

    def fingerprints(self) -> Integers:
        """A 64-bit hash of each row."""
        return _fingerprints(self.starts, self.items)


def offsets(lengths: Integers) -> Integers:
    """Where each of some consecutive rows starts, and where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def members(group_of: Integers, groups: int) -> Rows:
    """For each group, the places that belong to it, in order."""
    return Rows(np.arange(len(group_of) + 1), group_of, groups).transposed


def best_first(scores: Floats) -> Integers:
    """Indexes by falling score. The earlier wins a tie, which rounding error does not break."""
    return np.argsort(-scores.round(9), kind="stable")


def number(keys: Integers) -> tuple[Integers, Integers]:
    """Number the distinct keys in order of appearance: each key's number, and each number's first place."""
    numbers, firsts = np.empty_like(keys), np.empty_like(keys)
    table = np.full(1 << (2 * len(keys)).bit_length(), -1, np.int32)
    return numbers, firsts[: _number(keys, table, numbers, firsts)].copy()


@compiled
def _number(keys: Integers, table: NDArray[np.int32], numbers: Integers, firsts: Integers) -> int:
    mask, count = len(table) - 1, 0
    for place in range(len(keys)):
        key = keys[place]
        slot = ((key ^ (key >> 29)) * _MIX >> 32) & mask
        while table[slot] >= 0 and keys[firsts[table[slot]]] != key:
            slot = (slot + 1) & mask
        if table[slot] < 0:
            table[slot] = count
            firsts[count] = place
            count += 1
        numbers[place] = table[slot]
    return count


@compiled
def _first_in_row(starts: Integers, items: Integers, size: int) -> Mask:
    first = np.empty(len(items), np.bool_)
    last_row = np.zeros(size, np.int64)
    for row in range(1, len(starts)):
        for place in range(starts[row - 1], starts[row]):
            first[place] = last_row[items[place]] != row
            last_row[items[place]] = row
    return first


@compiled
def _sums(starts: Integers, items: Integers, values: Floats) -> Floats:
    sums = np.zeros(len(starts) - 1)
    for row in range(len(sums)):
        total = 0.0
        for place in range(starts[row], starts[row + 1]):
            total += values[items[place]]
        sums[row] = total
    return sums


@compiled
def _spread(starts: Integers, items: Integers, rows: Integers, weights: Floats, size: int) -> Floats:
    totals = np.zeros(size)
    for index, row in enumerate(rows):
        weight = weights[index]
        for item in items[starts[row] : starts[row + 1]]:
            totals[item] += weight
    return totals


@compiled
def _sorted_owners(owners: Integers, items: Integers, free: Integers) -> Integers:
    by_item = np.empty_like(owners)
    for place, item in enumerate(items):
        by_item[free[item]] = owners[place]
        free[item] += 1
    return by_item


@compiled
def _take(starts: Integers, items: Integers, rows: Integers) -> tuple[Integers, Integers]:
    ends = np.zeros(len(rows) + 1, np.int64)
    for index, row in enumerate(rows):
        ends[index + 1] = ends[index] + starts[row + 1] - starts[row]
    taken, size = np.empty(ends[-1], np.int64), 0
    for row in rows:
        for place in range(starts[row], starts[row + 1]):
            taken[size] = items[place]
            size += 1
    return ends, taken


@compiled
def _keep(starts: Integers, items: Integers, places: Mask) -> tuple[Integers, Integers]:
    ends, kept, size = np.zeros_like(starts), np.empty_like(items), 0
    for row in range(1, len(starts)):
        for place in range(starts[row - 1], starts[row]):
            kept[size] = items[place]
            size += places[place]
        ends[row] = size
    return ends, kept[:size]


@compiled
def _fingerprints(starts: Integers, items: Integers) -> Integers:
    hashes = np.zeros(len(starts) - 1, np.int64)
    for row in range(len(hashes)):
        value = 1
        for place in range(starts[row], starts[row + 1]):
            value = (value ^ (value >> 31)) * _MIX + items[place]
        hashes[row] = value
    return hashes
