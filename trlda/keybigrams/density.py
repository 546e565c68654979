"""Local density (equations 3 and 4, and Table I of the paper)."""

import numpy as np

from trlda.arrays.jit import compiled
from trlda.arrays.ragged import Floats, Integers, best_first, offsets
from trlda.keybigrams.lda import Topics

_CELLS_AT_ONCE = 1 << 17
_MOST_TRIED_PER_KEY = 20


def densest(topics: Topics, neighbours: int, count: int) -> tuple[Integers, Floats]:
    """The `count` candidates of highest local density, best first, and their densities.

    Equation 3 is kept as printed, so the density of b_i is the mean of its *largest* cross entropies
    -Σ b_j(k) log b_i(k). That favours frequent bigrams that sit in few topics; with the sign "corrected",
    summaries are no better than random. No cross entropy exceeds max_k -log b_i(k), so candidates are
    tried in the order of that bound until it falls below the densities found.
    """
    total, width = topics.counts.shape
    neighbours = min(neighbours, total - 1)
    if neighbours < 1:
        return np.arange(total), np.ones(total)
    distributions = topics.distributions()
    bounds = -np.log(distributions.min(axis=1))
    order = best_first(bounds)[: _MOST_TRIED_PER_KEY * count]

    # b_j(k) = (counts[j, k] + β) / sizes[k] / norms[j], and nearly all the counts are 0.
    cells = np.flatnonzero(topics.counts.ravel() > 0)
    rows, columns = np.divmod(cells, width)
    starts = offsets(np.bincount(rows, minlength=total))
    shares = topics.counts.ravel()[cells] / topics.sizes[columns]
    prior = topics.beta / topics.sizes
    scales = 1 / (np.bincount(rows, shares, total) + prior.sum())

    step = max(8, min(64, _CELLS_AT_ONCE // total))
    densities = np.empty(0)
    while len(densities) < len(order):
        tried = order[len(densities) : len(densities) + step]
        if len(densities) >= count and np.partition(densities, -count)[-count] >= bounds[tried[0]]:
            break
        surprise = -np.log(distributions[tried])
        base = (surprise * prior).sum(axis=1)
        entropies = _cross_entropies(starts, columns, shares, scales, surprise.T.copy(), base).T.copy()
        entropies[np.arange(len(tried)), tried] = -np.inf
        entropies.partition(-neighbours, axis=1)
        # Sorted, because the order in which `partition` leaves them varies with the processor.
        densities = np.append(densities, np.sort(entropies[:, -neighbours:], axis=1).mean(axis=1))
    best = best_first(densities)[:count]
    return order[best], densities[best]


@compiled
def _cross_entropies(
    starts: Integers, columns: Integers, shares: Floats, scales: Floats, surprise: Floats, base: Floats
) -> Floats:
    entropies = np.zeros((len(scales), len(base)))
    for other in range(len(scales)):
        for tried in range(len(base)):
            entropies[other, tried] = base[tried] * scales[other]
        for cell in range(starts[other], starts[other + 1]):
            share, topic = shares[cell] * scales[other], columns[cell]
            for tried in range(len(base)):
                entropies[other, tried] += share * surprise[topic, tried]
    return entropies
