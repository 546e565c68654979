"""The cosine between sentences, for clusters and for redundancy."""

from collections.abc import Set

SIMILAR = 0.4
"""The paper's threshold for both."""


def cosine(left: Set[str], right: Set[str]) -> float:
    """Between two sets of terms. 0 when either is empty."""
    return float(len(left & right) / (len(left) * len(right)) ** 0.5) if left and right else 0.0
