"""The length of a summary, in sentences or in words."""

import math

from trlda.arrays.ragged import Integers, Mask
from trlda.settings import Settings


class LengthBudget:
    """What is left of a summary's length, as sentences with known numbers of words are chosen."""

    def __init__(self, word_counts: Integers, settings: Settings) -> None:
        self._word_counts = word_counts
        self._sentences = settings.sentence_limit
        self._words = settings.words or math.inf

    def fitting(self) -> Mask:
        """Which sentences still fit."""
        return self._word_counts <= (self._words if self._sentences else -1)

    def take(self, sentence: int) -> None:
        """Use up the budget of one sentence."""
        self._sentences -= 1
        self._words -= int(self._word_counts[sentence])
