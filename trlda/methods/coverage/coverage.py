"""What a summary has yet to cover.

Imagine a summary drawn at random from the statements, by their weight as evidence. A word or a pair is worth
the chance that such a summary would have it once more than ours does so far. With a geometric count of mean m
that is (m / (1 + m)) ** (uses + 1): `the` keeps its worth through several uses, a rare name through one.
"""

from trlda.arrays.ragged import Floats, Rows

SUMMARY_WORDS = 60
"""The length of the imagined summary."""
FLATTENING = 0.65
"""The power to which an expected count is raised: people who summarize prefer variety."""


class Coverage:
    """The worth of one kind of unit, such as words, as statements are chosen."""

    def __init__(self, units: Rows, counts: Floats, total_words: float, worth: float, fading: float) -> None:
        """`units` has each unit of a statement once, and `counts` their occurrences weighted by evidence.

        `worth` scales each unit's chance, and `fading` further scales it at each use.
        """
        self._units = units
        expected = (counts * (SUMMARY_WORDS / total_words)) ** FLATTENING
        chance = expected / (1 + expected)
        self._values = chance * worth
        self._fading = chance * fading
        self.gains = units.sums(self._values)
        """What each statement would add."""

    def cover(self, statement: int) -> None:
        """Count the units of a statement as used once more."""
        units = self._units[statement]
        self.gains -= self._units.shared_with(units, self._values[units] * (1 - self._fading[units]))
        self._values[units] *= self._fading[units]
