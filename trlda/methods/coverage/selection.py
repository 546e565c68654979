"""The default method: key-bigrams from the cascade, then the statements that cover most for their length."""

from collections.abc import Sequence

import numpy as np

from trlda.arrays.ragged import Floats, Integers, Mask, Rows, best_first, number
from trlda.claims.developments import turns
from trlda.claims.figures import review_figures
from trlda.claims.novelty import History, Incumbent
from trlda.claims.running_counts import overtaken
from trlda.claims.similarity import Similarity
from trlda.claims.support import Voices, count_voices
from trlda.corpus.corpus import Corpus, pair_up
from trlda.keybigrams.cascade import find_key_bigrams
from trlda.methods.coverage.candidates import Candidates
from trlda.methods.coverage.coverage import Coverage
from trlda.methods.coverage.weights import Weights, weigh
from trlda.methods.length_budget import LengthBudget
from trlda.methods.selection import Choice, Selection
from trlda.settings import Settings
from trlda.stopwatch import Stopwatch

KEY_WORTH, PHRASE_WORTH = 0.4, 1.2
"""A key-bigram, and any two adjacent words, against one word."""
WORD_FADING, PAIR_FADING = 0.9, 0.8
"""Readers tire of a repeated word, and more of a repeated pair, sooner than chance would have it."""
INCUMBENT, NEXT_IN_LINE = 1.06, 1.06
"""The advantage of a line of the previous summary, and the further one of keeping its place."""
CURRENT_FIGURE = 1.15
"""The advantage of a line with the latest toll, until the summary has one."""


def select(corpus: Corpus, history: History, settings: Settings, watch: Stopwatch) -> Selection:
    voices = count_voices(corpus)
    keys, support = voiced_key_bigrams(corpus, voices, settings, watch)
    budget = LengthBudget(corpus.word_counts, settings)
    return Selection(select_by_coverage(corpus, voices, keys, history, budget), keys, support)


def voiced_key_bigrams(
    corpus: Corpus, voices: Voices, settings: Settings, watch: Stopwatch
) -> tuple[Integers, Floats]:
    """Run the cascade on each statement once, and on the bigrams that are said more than once.

    The keys come with their votes, by which they are ordered.
    """
    bigrams = corpus.bigrams
    support = corpus.distinct_bigrams.totals(voices.votes)
    shared = bigrams.keep(voices.echoed(corpus.distinct_bigrams)[bigrams.items])
    items, firsts = number(shared.items)
    rows = Rows(shared.starts, items, len(firsts)).take(np.flatnonzero(shared.lengths))
    watch.lap("corpus")
    keys = shared.items[firsts[find_key_bigrams(rows, settings, watch)[0]]]
    keys = keys[best_first(support[keys])]
    return keys, support[keys]


def select_by_coverage(
    corpus: Corpus, voices: Voices, keys: Integers, history: History, budget: LengthBudget
) -> list[Choice]:
    """Choose statements one by one, each time the one that adds most for its length."""
    weights, coverages = _value(corpus, voices, keys)
    similarity = Similarity(corpus)
    stale, figures = review_figures(corpus, voices)
    stale |= overtaken(corpus, voices)
    candidates = Candidates(
        corpus, voices, similarity, weights.evidence, ~stale & budget.fitting(), history.given(corpus)
    )
    incumbents = history.incumbents(corpus, similarity)
    previous = [incumbent.statement for incumbent in incumbents]
    appeal = weights.appeal.copy()
    for incumbent in incumbents:
        appeal[incumbent.copies] = INCUMBENT * weights.appeal[incumbent.copies]
    chosen: list[Choice] = []

    while candidates.open.any():
        incumbents = [incumbent for incumbent in incumbents if candidates.open[incumbent.statement]]
        worth = sum((coverage.gains for coverage in coverages), start=np.full(len(corpus), 1e-9))
        favoured = appeal * worth
        for incumbent in incumbents[:1]:
            favoured[incumbent.copies] *= NEXT_IN_LINE
        for figure in figures:
            favoured[figure] *= CURRENT_FIGURE
        best = int(np.where(candidates.open, favoured, -1).argmax())
        statement = _wording(best, incumbents, similarity, candidates.open)
        score = float(worth[best] * weights.appeal[best])
        alike = similarity.to(statement)
        retold = [] if statement in previous else [line for line in previous if alike.repeats[line]]
        turned = bool(retold) and all(turns(corpus, voices, line, alike.story)[statement] for line in retold)
        chosen.append(Choice(statement, score, alike.copies, turned))

        budget.take(statement)
        candidates.open &= budget.fitting()
        candidates.open[best] = False
        candidates.say(statement)
        for coverage in coverages:
            coverage.cover(statement)
        told = [figure for figure in figures if figure[statement]]
        figures = [figure for figure in figures if not figure[statement]]
        for figure in told:  # A toll is told once, unless it comes with another that is not yet.
            candidates.open &= ~figure | np.any(figures, axis=0)
    return chosen


def _wording(best: int, incumbents: Sequence[Incumbent], similarity: Similarity, open_: Mask) -> int:
    """Of a statement's near-copies, the one that readers have seen, or else the earliest."""
    for incumbent in incumbents:
        if incumbent.copies[best]:
            return incumbent.statement
    return int((similarity.to(best).copies & open_).argmax())


def _value(corpus: Corpus, voices: Voices, keys: Integers) -> tuple[Weights, list[Coverage]]:
    phrases = pair_up(corpus.words).distinct()
    is_key = np.zeros(corpus.bigrams.size, np.bool_)
    is_key[keys] = True
    held = corpus.distinct_bigrams.keep(is_key[corpus.distinct_bigrams.items])
    weights = weigh(corpus, voices.votes, phrases, held.lengths.astype(np.float64))
    total = max(float((weights.evidence * corpus.words.lengths).sum()), 1e-9)
    return weights, [
        Coverage(corpus.distinct_words, corpus.words.totals(weights.evidence), total, 1, WORD_FADING),
        Coverage(phrases, phrases.totals(weights.evidence), total, PHRASE_WORTH, PAIR_FADING),
        Coverage(held, held.totals(weights.evidence), total, KEY_WORTH, PAIR_FADING),
    ]
