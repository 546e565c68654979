"""How much each statement should count as evidence, and how well it would read as a line of a summary.

The strengths are logarithms of factors. docs/quality.md says how they were set and what each adds.
"""

from dataclasses import dataclass

import numpy as np

from trlda.arrays.ragged import Floats, Rows
from trlda.corpus.corpus import Corpus
from trlda.text.cues import Cue

COPIES = 2.5
"""n voices for one statement count as 1 + COPIES × log n."""
TYPICAL_EVIDENCE, TYPICAL_LINE = 0.2, 0.07
"""Favour statements made of the phrases and the terms that many others use."""
FACTUAL_EVIDENCE, FACTUAL_LINE = 0.3, 0.08
"""Favour statements of fact, as far as the hashtag is news."""
KEY_EVIDENCE = 0.5
"""Favour statements rich in key-bigrams, as far as the hashtag is news."""
FRAGMENT = 0.08
"""Against a line for each term that it has under five, and twice that if it leans on another sentence."""
STUFFING = 1.25
"""A line with more words or terms than this for each distinct one loses in proportion."""
OVERHEAD, NEWS_OVERHEAD = 2.0, 2.5
"""The words that a line costs beyond its own, so that one full statement beats two scraps.

The second is for each sentence of the usual post: the longer the posts, the less a scrap of one says.
"""


@dataclass(frozen=True)
class Weights:
    """Two numbers for each statement."""

    evidence: Floats
    """Its weight in deciding what the summary should cover. The mean is 1."""
    appeal: Floats
    """What one unit of coverage is worth when this statement brings it."""


def weigh(corpus: Corpus, votes: Floats, phrases: Rows, key_counts: Floats) -> Weights:
    """Judge every statement, given its votes, its pairs of words, and how many key-bigrams it has."""
    # From 1, when at most three statements in ten are personal, to 0 when six are.
    news = float(np.clip((0.6 - corpus.personal.mean()) / 0.3, 0, 1))
    factual = news * corpus.soberness
    fragment = np.maximum(0, 5 - corpus.distinct_terms.lengths) + 2 * corpus.starts_with(
        Cue.DEPENDENT | Cue.NAME
    )

    support = np.where(votes > 1, 1 + COPIES * np.log(np.maximum(votes, 1)), votes)
    voiced = np.minimum(votes, 1)
    evidence = support * np.exp(
        TYPICAL_EVIDENCE * _typicality(phrases, voiced)
        + FACTUAL_EVIDENCE * factual
        + KEY_EVIDENCE * news * np.log1p(key_counts)
    )
    appeal = np.exp(
        TYPICAL_LINE * _typicality(corpus.distinct_terms, voiced)
        + FACTUAL_LINE * factual
        - FRAGMENT * (1 + news) / 2 * fragment
    )
    for every, once in ((corpus.terms, corpus.distinct_terms), (corpus.words, corpus.distinct_words)):
        appeal *= np.minimum(1, STUFFING * (once.lengths + 1) / (every.lengths + 1))
    cost = (
        corpus.words.lengths + OVERHEAD + NEWS_OVERHEAD * news * min(len(corpus.texts) / len(corpus.posts), 3)
    )
    return Weights(evidence / np.average(evidence, weights=voiced), appeal / cost)


def _typicality(rows: Rows, voiced: Floats) -> Floats:
    """The mean log frequency of each row's items, in standard deviations from that of the usual row."""
    means = rows.sums(np.log(np.maximum(rows.totals(voiced), 1))) / np.maximum(rows.lengths, 1)
    deviations: Floats = means - np.average(means, weights=voiced)
    return deviations / max(float(np.average(deviations**2, weights=voiced)) ** 0.5, 0.1)
