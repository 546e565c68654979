"""The TextRank and LDA cascade that finds the key-bigrams."""

import math

import numpy as np

from trlda.arrays.ragged import Floats, Integers, Rows, best_first
from trlda.keybigrams.density import densest
from trlda.keybigrams.lda import fit_topics
from trlda.keybigrams.textrank import textrank
from trlda.settings import Settings
from trlda.stopwatch import Stopwatch


def find_key_bigrams(sentences: Rows, settings: Settings, watch: Stopwatch) -> tuple[Integers, Floats]:
    """The key-bigrams of some sentences, each a row of bigrams, and their local densities."""
    if not len(sentences.items):
        return np.empty(0, np.int64), np.empty(0)
    scores = textrank(sentences, settings.cooccurrence_window, settings.damping)
    candidates = best_first(scores)[: math.ceil(settings.candidate_share * sentences.size)]
    watch.lap("textrank")
    topics = fit_topics(sentences, candidates, settings)
    watch.lap("lda")
    neighbours = max(1, round(settings.neighbour_share * len(candidates)))
    keys, densities = densest(topics, neighbours, settings.key_bigrams)
    watch.lap("density")
    return candidates[keys], densities
