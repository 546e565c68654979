"""What a summary has yet to cover.

Imagine a summary drawn at random from the statements, by their weight as evidence. A word or a pair is worth
the chance that such a summary would have it once more than ours does so far. With a geometric count of mean m
that is (m / (1 + m)) ** (uses + 1): `the` keeps its worth through several uses, a rare name through one.
"""

import numpy as np

from trlda.arrays.ragged import Floats, Rows

SUMMARY_WORDS = 60
"""The length of the imagined summary."""
FLATTENING = 0.65
"""The power to which an expected count is raised: people who summarize prefer variety."""


def chances(expected: Floats, flattening: float = FLATTENING) -> Floats:
    """The chance of at least one use of each unit, from its expected count in the imagined summary."""
    flattened = expected**flattening
    return flattened / (1 + flattened)


class Coverage:
    """The value of one kind of unit, such as words, as statements are chosen."""

    def __init__(self, units: Rows, values: Floats, fading: Floats | float) -> None:
        """`units` has each unit of a statement once. Each use multiplies a unit's value by its `fading`."""
        self._units = units
        self._values = values.copy()
        self._fading = np.broadcast_to(fading, values.shape)
        self.gains = units.sums(values)
        """What each statement would add."""

    def cover(self, statement: int) -> None:
        """Count the units of a statement as used once more."""
        units = self._units[statement]
        self.gains -= self._units.shared_with(units, self._values[units] * (1 - self._fading[units]))
        self._values[units] *= self._fading[units]
