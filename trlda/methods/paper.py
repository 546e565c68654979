"""The paper's sentence rankings, their merge, and redundancy removal (sections III-E and III-F)."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

import numpy as np

from trlda.arrays.ragged import Floats, Integers, Rows, best_first
from trlda.keybigrams.cascade import find_key_bigrams
from trlda.methods.length_budget import LengthBudget
from trlda.methods.selection import Selection, SelectionInput
from trlda.settings import Settings

Ranking: TypeAlias = Callable[[Rows, Integers, Settings], tuple[Iterable[int], Floats]]
"""From sentences and key-bigrams to the order in which to try the sentences, and their scores."""


def select(ranking: Ranking, given: SelectionInput) -> Selection:
    """Figure 1 of the paper. Every sentence counts, copies too, and claims play no part."""
    corpus, settings = given.claims.corpus, given.settings
    statements = corpus.statement_of
    # The bigrams that only the hashtag or a previous line has are numbered last, and are left out.
    items = corpus.bigrams.take(statements)
    sentences = Rows(items.starts, items.items, int(items.items.max(initial=-1)) + 1)
    given.watch.lap("corpus")
    keys, densities = find_key_bigrams(sentences, settings, given.watch)
    order, scores = ranking(sentences, keys, settings)
    allowed = given.allowed[statements]
    budget = LengthBudget(corpus.word_counts[statements], settings)
    chosen = without_redundancy(sentences, filter(allowed.__getitem__, order), settings, budget)
    return Selection([(int(statements[at]), max(0.0, float(scores[at]))) for at in chosen], keys, densities)


def by_overlap(sentences: Rows, keys: Integers, _: Settings) -> tuple[Iterable[int], Floats]:
    scores = overlap_scores(sentences, keys)
    return best_first(scores).tolist(), scores


def by_information(sentences: Rows, keys: Integers, _: Settings) -> tuple[Iterable[int], Floats]:
    scores = information_scores(sentences, keys)
    return best_first(scores).tolist(), scores


def by_both(sentences: Rows, keys: Integers, settings: Settings) -> tuple[Iterable[int], Floats]:
    scores = overlap_scores(sentences, keys)
    return merge(best_first(scores), best_first(information_scores(sentences, keys)), settings), scores


def without_redundancy(
    sentences: Rows, order: Iterable[int], settings: Settings, budget: LengthBudget
) -> list[int]:
    """Take sentences in order while they fit, passing over those too like one already taken."""
    distinct = sentences.distinct()
    allowed = budget.fitting() & (sentences.lengths > 0)
    chosen = []
    for sentence in order:
        if allowed[sentence]:
            chosen.append(sentence)
            budget.take(sentence)
            allowed &= budget.fitting() & (
                similarities(sentences, distinct, sentence) < settings.similarity_limit
            )
            allowed[sentence] = False
            if not allowed.any():
                break
    return chosen


def overlap_scores(sentences: Rows, keys: Integers) -> Floats:
    """Equation 5."""
    return sentences.distinct().shared_with(keys) / (_normalizers(sentences) * max(len(keys), 1))


def information_scores(sentences: Rows, keys: Integers) -> Floats:
    """Equation 6, summed over the key-bigrams that a sentence has: the others would give log 0."""
    held = sentences.keep(np.isin(sentences.items, keys))
    pairs, counts = np.unique(held.owners * held.size + held.items, return_counts=True)
    rows, bigrams = np.divmod(pairs, held.size)
    pointwise = np.log(counts * len(sentences.items) / (held.totals()[bigrams] * sentences.lengths[rows]))
    return np.bincount(rows, pointwise, len(sentences)) / _normalizers(sentences)


def priorities(overlap_ranks: Integers, information_ranks: Integers, settings: Settings) -> Floats:
    """Equations 7 to 9. Smaller is better.

    Equation 9 is printed with the exponent -1/2, which divides by zero when the ranks agree. The text
    wants a small spread to win, so the exponent is +1/2.
    """
    weight = settings.overlap_weight  # δ
    mean = weight * overlap_ranks + (1 - weight) * information_ranks
    spread = np.sqrt(weight * (overlap_ranks - mean) ** 2 + (1 - weight) * (information_ranks - mean) ** 2)
    priority: Floats = settings.mean_weight * mean + (1 - settings.mean_weight) * spread
    return priority


def merge(by_overlap: Integers, by_information: Integers, settings: Settings) -> Iterator[int]:
    """Table II: walk down both rankings, taking from whichever offers the sentence of better priority."""
    priority = priorities(np.argsort(by_overlap) + 1, np.argsort(by_information) + 1, settings)
    first = second = 0
    while first < len(by_overlap) and second < len(by_information):
        if priority[by_overlap[first]] < priority[by_information[second]]:
            yield int(by_overlap[first])
            first += 1
        else:
            yield int(by_information[second])
            second += 1


def similarities(sentences: Rows, distinct: Rows, sentence: int) -> Floats:
    """Equation 10, between one sentence and all. A length counts as at least 2, as log 1 is 0."""
    sizes = np.log(np.maximum(sentences.lengths, 2)) + math.log(max(sentences.lengths[sentence], 2))
    shares: Floats = distinct.shared_with(distinct[sentence]) / sizes
    return shares


def _normalizers(sentences: Rows) -> Floats:
    average = len(sentences.items) / max(len(sentences), 1)
    return np.maximum(sentences.lengths, average or 1.0)
