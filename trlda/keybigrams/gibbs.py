"""Collapsed Gibbs sampling for LDA, at a cost per token that does not grow with the number of topics.

A token of word w in document d takes topic k with probability proportional to

    (n_dk + α) n_wk / (n_k + Vβ)  +  (n_dk + α) β / (n_k + Vβ)

The first term is summed over the few topics that the word is in. The second is drawn by rejection: with the
smallest n_k in its place it is the topic of another token of the document, or any topic. Both are exact.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from trlda.arrays.jit import compiled
from trlda.arrays.ragged import Floats, Integers, Rows, offsets

# numba checks a signed index for being negative, at every use.
_Indexes: TypeAlias = NDArray[np.uint32]

_DOCUMENTS_PER_BOUND = 32


def sample_topics(
    documents: Rows, topics: int, alpha: float, beta: float, sweeps: int, seed: int
) -> Integers:
    """The topic of each token after some sweeps from a random start."""
    random = np.random.default_rng(seed)
    frequencies = np.bincount(documents.items, minlength=documents.size)
    # Most bigrams occur once, and have no first term. They go first in their document, in their own loop.
    lone = frequencies[documents.items] == 1
    order = np.argsort(2 * documents.owners + ~lone, kind="stable")
    starts, splits, words, slots, sampled = (
        array.astype(np.uint32)
        for array in (
            documents.starts,
            documents.starts[:-1] + documents.keep(lone).lengths,
            documents.items[order],
            offsets(np.minimum(frequencies, topics) * (frequencies > 1)),
            random.integers(topics, size=len(order)),
        )
    )
    sizes = np.bincount(sampled, minlength=topics).astype(np.float64) + documents.size * beta
    state = random.integers(2**63, dtype=np.uint64)
    _sweep(starts, splits, words, slots, sampled, sizes, float(alpha), float(beta), sweeps, state)
    assigned = np.empty_like(order)
    assigned[order] = sampled
    return assigned


@compiled
def _uniforms(state: np.uint64) -> tuple[np.uint64, float, float]:
    """SplitMix64: the next state, and two numbers from 0 to 1."""
    state += np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return state, float(np.uint32(bits >> np.uint64(32))) / 2**32, float(np.uint32(bits)) / 2**32


@compiled
def _sweep(
    starts: _Indexes,
    splits: _Indexes,
    words: _Indexes,
    slots: _Indexes,
    assigned: _Indexes,
    sizes: Floats,  # n_k + Vβ
    alpha: float,
    beta: float,
    sweeps: int,
    state: np.uint64,
) -> None:
    topics, one = len(sizes), np.uint32(1)
    # Word w is in the topics topic_at[slots[w]:ends[w]], with count_at tokens in each.
    ends = slots.copy()
    topic_at, count_at = np.zeros(slots[-1] + 1, np.uint32), np.zeros(slots[-1] + 1, np.uint32)
    cumulative, in_document = np.zeros(topics), np.zeros(topics)  # The second is n_dk + α.
    for k in range(topics):
        in_document[k] = alpha
    smallest = 0.0

    for sweep in range(-1, sweeps):  # Sweep -1 only counts the random start.
        for document in range(len(splits)):
            start, split, end = starts[document], splits[document], starts[document + 1]
            if document % _DOCUMENTS_PER_BOUND == 0:
                smallest = sizes[0]
                for k in range(topics):
                    smallest = min(smallest, sizes[k])
            others = int(np.int64(end) - np.int64(start)) - 1
            spread = others + topics * alpha

            for token in range(start, split if sweep >= 0 else start):
                topic = assigned[token]
                sizes[topic] -= 1
                smallest = min(smallest, sizes[topic])
                while True:
                    state, draw, trial = _uniforms(state)
                    topic = _propose(assigned, start, token, others, draw * spread, alpha, topics)
                    if trial * sizes[topic] < smallest:
                        break
                assigned[token] = topic
                sizes[topic] += 1
            if split == end:
                continue

            for token in range(start, end):
                in_document[assigned[token]] += 1
            for token in range(split, end):
                word, topic = words[token], assigned[token]
                first, last = slots[word], ends[word]
                slot = own = first
                if sweep >= 0:
                    in_document[topic] -= 1
                    sizes[topic] -= 1
                    smallest = min(smallest, sizes[topic])
                    mass = 0.0
                    for at in range(first, last):
                        other = topic_at[at]
                        own = at if other == topic else own
                        mass += (
                            (np.int64(count_at[at]) - (other == topic)) * in_document[other] / sizes[other]
                        )
                        cumulative[np.uint32(at - first)] = mass
                    total = mass + beta / smallest * spread
                    while True:
                        state, draw, trial = _uniforms(state)
                        draw *= total
                        if draw < mass:
                            for at in range(first, last):
                                slot = np.uint32(slot + (cumulative[np.uint32(at - first)] <= draw))
                            topic = topic_at[slot]
                            break
                        topic = _propose(
                            assigned,
                            start,
                            token,
                            others,
                            (draw - mass) * smallest * (1 / beta),
                            alpha,
                            topics,
                        )
                        if trial * sizes[topic] < smallest:
                            break
                    assigned[token] = topic
                    in_document[topic] += 1
                    sizes[topic] += 1

                while slot < last and topic_at[slot] != topic:
                    slot = np.uint32(slot + one)
                if slot == last and sweep >= 0 and count_at[own] == 1:
                    topic_at[own] = topic
                    continue
                if slot == last:
                    topic_at[slot], count_at[slot] = topic, 0
                    last = np.uint32(last + one)
                count_at[slot] += one
                if sweep >= 0:
                    count_at[own] -= one
                    # An emptied slot is filled from the end of the list, without a branch to mispredict.
                    emptied = count_at[own] == 0
                    last = np.uint32(last - emptied)
                    source = last if emptied else own
                    topic_at[own], count_at[own] = topic_at[source], count_at[source]
                ends[word] = last
            for token in range(start, end):
                in_document[assigned[token]] = alpha


@compiled
def _propose(
    assigned: _Indexes, start: int, token: int, others: int, draw: float, alpha: float, topics: int
) -> np.uint32:
    """A topic in proportion to n_dk + α, given a draw from 0 to the sum of those."""
    neighbour = np.int64(start) + min(int(draw), max(others - 1, 0))
    from_document = assigned[np.uint32(neighbour + ((neighbour >= token) & (others > 0)))]
    from_prior = np.uint32(min(int((draw - others) * (1 / alpha)), topics - 1))
    topic: np.uint32 = from_document if draw < others else from_prior
    return topic
