"""Our default in place of the paper's ten equal keywords and equation 10.

Each keyword, and each pair of keywords in a row, is worth the chance that a person's compression would
keep it. The solution that keeps the most for its length wins.
"""

from collections import Counter, defaultdict
from itertools import pairwise
from math import log
from statistics import fmean
from typing import TypeAlias

from trlda.context.compression.beam import search
from trlda.context.compression.graph import WordGraph
from trlda.context.compression.guard import Guard
from trlda.context.compression.objective import Objective, Solution, keyword_support
from trlda.context.logistic import probability

# Fitted by `python -m tests.benchmarks.context_fit`.
KEYWORD_WEIGHTS = (2.34, 2.64, -0.73)
PAIR_WEIGHTS = (1.65, 1.63, 0.64)
WORD_PRICE = 0.66

_FEW_SENTENCES = 5
_MOST_OVERRUN = 1.5

Features: TypeAlias = tuple[float, float]


def by_consensus(graph: WordGraph, guard: Guard, length: float) -> Solution | None:
    """The best solution, aiming for `length` times the mean sentence's words."""
    keyword_features, pair_features = features(graph)
    keywords = {term: probability(KEYWORD_WEIGHTS, values) for term, values in keyword_features.items()}
    pairs = {pair: probability(PAIR_WEIGHTS, values) for pair, values in pair_features.items()}
    all_keywords, all_pairs = sum(keywords.values()) or 1, sum(pairs.values()) or 1

    def worth(solution: Solution) -> float:
        terms = [term for token in graph.spell(solution.path) for term in token.terms]
        kept = sum(keywords[term] for term in dict.fromkeys(terms)) / all_keywords
        kept += sum(pairs.get(pair, 0) for pair in dict.fromkeys(pairwise(terms))) / all_pairs
        return kept - WORD_PRICE * solution.words / graph.mean_words / length

    objective = Objective(arc=0.1, keywords=keywords, trigram=0.1, pairs=pairs, word=0.3)
    solutions = search(graph, objective, guard)
    # With few sentences, the price alone would keep nearly every word, so the length is capped too.
    short = [each for each in solutions if each.words <= _MOST_OVERRUN * length * graph.mean_words]
    return max(short if short and len(graph.terms) <= _FEW_SENTENCES else solutions, key=worth, default=None)


def features(graph: WordGraph) -> tuple[dict[str, Features], dict[tuple[str, str], Features]]:
    """Of a keyword, its support and how early it comes. Of a pair, its support and that of its words."""
    counts = Counter(term for terms in graph.terms for term in set(terms))
    # A sentence that agrees with the others weighs more.
    weights = [
        (sum(counts[t] - 1 for t in set(terms)) / max(len(set(terms)), 1)) ** 2 + 0.01
        for terms in graph.terms
    ]
    support = {term: log(share + 0.01) for term, share in keyword_support(graph.terms, weights).items()}
    places = defaultdict(list)
    pair_support: dict[tuple[str, str], float] = defaultdict(float)
    for terms, weight in zip(graph.terms, weights, strict=True):
        for term in dict.fromkeys(terms):
            places[term].append(terms.index(term))
        for pair in dict.fromkeys(pairwise(terms)):
            pair_support[pair] += weight / sum(weights)
    return (
        {term: (support[term], fmean(at) / 10) for term, at in places.items()},
        {(a, b): (log(share + 0.01), support[a] + support[b]) for (a, b), share in pair_support.items()},
    )
