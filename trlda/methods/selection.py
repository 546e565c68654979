"""What every method returns."""

from dataclasses import dataclass

from trlda.arrays.ragged import Floats, Integers, Mask


@dataclass(frozen=True)
class Choice:
    """One line of a summary."""

    statement: int
    score: float
    copies: Mask
    """The statements that are its near-copies."""
    turns: bool = False
    """Whether it is a turn in the story of a previous line."""


@dataclass(frozen=True)
class Selection:
    """The lines in order, and the key-bigrams with their weights, the best first."""

    choices: list[Choice]
    keys: Integers
    key_weights: Floats
