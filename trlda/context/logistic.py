"""Logistic regression, which ranks pages and weighs keywords."""

from collections.abc import Sequence
from math import tanh


def probability(weights: Sequence[float], features: Sequence[float]) -> float:
    """The logistic function of a weighted sum. The first weight is the intercept."""
    logit = weights[0] + sum(weight * value for weight, value in zip(weights[1:], features, strict=True))
    return (1 + tanh(logit / 2)) / 2
