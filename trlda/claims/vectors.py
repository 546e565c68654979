"""TF-IDF vectors of statements and of groups of them, and each one's nearest neighbours."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from trlda.arrays.jit import compiled
from trlda.arrays.ragged import Floats, Integers, Mask, Rows, members, number

RARITY_POWER = 0.7
_SEARCHED_WEIGHT = 0.12
"""Only concepts with this much of a unit vector are looked up in the index."""
_HOLDERS_READ = 24
"""Of the rows that have a concept, only this many are read: those nearest in time."""
_CANDIDATES = 4


@dataclass(frozen=True)
class SparseVectors:
    """Sparse vectors. `weights` and `counts` have one number for each item of `rows`."""

    rows: Rows
    weights: Floats
    """For a group, the sum of its statements' unit vectors."""
    counts: Floats
    """How many of a group's statements have the concept."""

    @classmethod
    def of(cls, rows: Rows, item_weights: Floats) -> "SparseVectors":
        weights = item_weights[rows.items]
        return cls(rows, weights / _norms(rows, weights)[rows.owners], np.ones(len(weights)))

    def summed(self, group_of: Integers, groups: int) -> "SparseVectors":
        """One vector for each group of rows."""
        grouped, rows = members(group_of, groups), self.rows
        starts, items, weights, counts = _sum_rows(
            grouped.starts, grouped.items, rows.starts, rows.items, self.weights, self.counts, rows.size
        )
        return SparseVectors(Rows(starts, items, rows.size), weights, counts)

    @cached_property
    def norms(self) -> Floats:
        return _norms(self.rows, self.weights)

    def neighbours(self, searched: Mask, kinds: Integers, least: float) -> tuple[Integers, Integers, Floats]:
        """Pairs of similar rows of the same kind, and their cosines, in time linear in the rows.

        Each row is paired with the few that share most of its weightier `searched` concepts.
        """
        rows, weights = self.rows, self.weights / self.norms[self.rows.owners]
        indexed = np.flatnonzero(searched[rows.items] & (weights >= _SEARCHED_WEIGHT))
        index = members(rows.items[indexed], rows.size)
        places = indexed[index.items]
        ranks = np.full(len(weights), -1)
        ranks[places] = np.arange(len(places))
        firsts, seconds, cosines = _neighbours(
            rows.starts, rows.items, weights, ranks, index.starts, rows.owners[places], weights[places], kinds
        )
        near = np.flatnonzero(cosines >= least)
        pairs = np.minimum(firsts[near], seconds[near]) * len(rows) + np.maximum(firsts[near], seconds[near])
        near = near[number(pairs)[1]]
        return firsts[near], seconds[near], cosines[near]


def rarity(rows: Rows) -> Floats:
    """Each item's inverse document frequency, flattened a little."""
    rare: Floats = np.log((len(rows) + 2) / np.maximum(rows.totals(), 1)) ** RARITY_POWER
    return rare


def _norms(rows: Rows, weights: Floats) -> Floats:
    return np.sqrt(np.bincount(rows.owners, weights**2, len(rows)))


@compiled
def _sum_rows(
    group_starts: Integers,
    grouped: Integers,
    starts: Integers,
    items: Integers,
    weights: Floats,
    counts: Floats,
    size: int,
) -> tuple[Integers, Integers, Floats, Floats]:
    ends, new_items = np.zeros_like(group_starts), np.empty_like(items)
    new_weights, new_counts = np.zeros(len(items)), np.zeros(len(items))
    place_of, used = np.full(size, -1), 0
    for group in range(len(group_starts) - 1):
        for row in grouped[group_starts[group] : group_starts[group + 1]]:
            for at in range(starts[row], starts[row + 1]):
                item = items[at]
                if place_of[item] < ends[group]:
                    place_of[item], new_items[used] = used, item
                    used += 1
                new_weights[place_of[item]] += weights[at]
                new_counts[place_of[item]] += counts[at]
        ends[group + 1] = used
    return ends, new_items[:used], new_weights[:used], new_counts[:used]


@compiled
def _neighbours(
    starts: Integers,
    items: Integers,
    weights: Floats,
    ranks: Integers,  # Each item's place in the index, or -1
    index_starts: Integers,
    holders: Integers,
    held_weights: Floats,
    kinds: Integers,
) -> tuple[Integers, Integers, Floats]:
    count = len(starts) - 1
    firsts, seconds = np.empty(count * _CANDIDATES, np.int64), np.empty(count * _CANDIDATES, np.int64)
    cosines, found = np.empty(count * _CANDIDATES), 0
    partial, touched, dense = np.zeros(count), np.empty(count + 1, np.int64), np.zeros(len(index_starts))
    best, best_rows = np.empty(_CANDIDATES), np.empty(_CANDIDATES, np.int64)
    for row in range(count):
        reached = 0
        for at in range(starts[row], starts[row + 1]):
            dense[items[at]] = weights[at]
            if ranks[at] >= 0:
                first, last = index_starts[items[at]], index_starts[items[at] + 1]
                first = max(first, min(ranks[at] - _HOLDERS_READ // 2, last - _HOLDERS_READ))
                for place in range(first, min(last, first + _HOLDERS_READ)):
                    touched[reached] = holders[place]
                    reached += partial[holders[place]] == 0
                    partial[holders[place]] += weights[at] * held_weights[place]
        for slot in range(_CANDIDATES):
            best[slot] = 0
        for other in touched[:reached]:
            value, partial[other] = partial[other], 0
            if value > best[-1] and other != row and kinds[other] == kinds[row]:
                slot = _CANDIDATES - 1
                while slot and best[slot - 1] < value:
                    best[slot], best_rows[slot] = best[slot - 1], best_rows[slot - 1]
                    slot -= 1
                best[slot], best_rows[slot] = value, other
        for slot in range(_CANDIDATES):
            if best[slot] > 0:
                other, cosine = best_rows[slot], 0.0
                for at in range(starts[other], starts[other + 1]):
                    cosine += weights[at] * dense[items[at]]
                firsts[found], seconds[found], cosines[found] = row, other, cosine
                found += 1
        for at in range(starts[row], starts[row + 1]):
            dense[items[at]] = 0
    return firsts[:found], seconds[:found], cosines[:found]
