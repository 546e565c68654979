"""TextRank over bigrams (section III-C of the paper)."""

import numpy as np

from trlda.arrays.jit import compiled
from trlda.arrays.ragged import Floats, Integers, Rows

_MOST_ITERATIONS = 200


def tf_idf(sentences: Rows) -> Floats:
    """Equation 2: each bigram's count, times log2 of the sentences there are for each that has it."""
    holders = np.maximum(sentences.distinct().totals(), 1)
    return sentences.totals() * np.log2(max(len(sentences), 1) / holders)


def textrank(sentences: Rows, window: int, damping: float, tolerance: float = 1e-4) -> Floats:
    """Equation 1, iterated from TF-IDF until the scores move by less than `tolerance` on average.

    An edge leads from each bigram to each later one within a window of its sentence. The edges are never
    stored: a running sum along the sentence gives what a bigram receives.
    """
    following = np.repeat(sentences.starts[1:], sentences.lengths) - np.arange(len(sentences.items)) - 1
    out_weight = np.bincount(sentences.items, np.minimum(following, window - 1), sentences.size)
    passed_on = np.where(out_weight > 0, damping / np.maximum(out_weight, 1), 0)
    # TF-IDF gives the shape. Scaled to the size of the answer, it needs a third of the iterations.
    scores = tf_idf(sentences)
    scores *= (1 - damping) * 3 * sentences.size / max(scores.sum(), 1)
    for _ in range(_MOST_ITERATIONS):
        before = scores
        scores = _received(sentences.starts, sentences.items, scores * passed_on, window) + (1 - damping)
        if np.abs(scores - before).sum() <= tolerance * sentences.size:
            break
    return scores


@compiled
def _received(starts: Integers, items: Integers, votes: Floats, window: int) -> Floats:
    received = np.zeros(len(votes))
    for row in range(len(starts) - 1):
        running = 0.0
        for place in range(starts[row], starts[row + 1]):
            if place - window >= starts[row]:
                running -= votes[items[place - window]]
            received[items[place]] += running
            running += votes[items[place]]
    return received
