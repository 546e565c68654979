"""What every method is given, and what it returns."""

from dataclasses import dataclass
from itertools import accumulate

from trlda.arrays.ragged import Floats, Integers, Mask
from trlda.claims.claims import Claims
from trlda.settings import Settings
from trlda.stopwatch import Stopwatch


@dataclass(frozen=True)
class SelectionInput:
    """The statements to choose among."""

    claims: Claims
    allowed: Mask
    """No other statement may be chosen."""
    previous: list[int]
    """The statements of the last summary, in order."""
    settings: Settings
    watch: Stopwatch


@dataclass(frozen=True)
class Selection:
    """The chosen statements with their scores, and the key-bigrams with their weights. The best are first."""

    lines: list[tuple[int, float]]
    keys: Integers
    key_weights: Floats


def relative_scores(selection: Selection) -> list[float]:
    """From 1 down. A line never scores more than the one above it."""
    top = max((score for _, score in selection.lines), default=0) or 1
    return list(accumulate((score / top for _, score in selection.lines[1:]), min, initial=1.0))[
        : len(selection.lines)
    ]
