"""What a path through the word graph costs: equation 9."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import geometric_mean
from typing import NamedTuple

from trlda.context.compression.graph import Path, WordGraph

FEWEST_WORDS = 8

_PAPER_KEYWORDS = 10


@dataclass(frozen=True)
class Objective:
    """The terms of equation 9. A keyword or a pair is rewarded once, however often a path has it."""

    arc: float  # α
    keywords: dict[str, float]  # β w_k
    trigram: float  # γ
    pairs: dict[tuple[str, str], float] = field(default_factory=dict)
    """Rewards for two keywords in a row, stop words aside. The paper has none."""
    word: float = 0.0
    """The cost of each word. The paper has none."""


class Solution(NamedTuple):
    """A path from START to END with a verb and at least FEWEST_WORDS words."""

    cost: float
    words: int
    path: Path


def paper_objective(graph: WordGraph) -> Objective:
    """Equation 9 with the paper's coefficients: the ten keywords are worth the same."""
    support = keyword_support(graph.terms, [1.0] * len(graph.terms))
    reward = 0.9 * geometric_mean(weight for _, _, weight in graph.arcs.edges(data="weight"))
    best = sorted(support, key=lambda term: (-support[term], term))[:_PAPER_KEYWORDS]
    return Objective(arc=1.0, keywords=dict.fromkeys(best, reward), trigram=0.1)


def keyword_support(sentences: Sequence[Sequence[str]], weights: Sequence[float]) -> dict[str, float]:
    """Each term's weight in an LDA of one topic, scaled to the weighted share of sentences that have it."""
    from gensim.corpora import Dictionary
    from gensim.models import LdaModel

    vocabulary = Dictionary(sentences)
    if not vocabulary:
        return {}
    corpus = [
        [(at, weight) for at, _ in vocabulary.doc2bow(terms)]
        for terms, weight in zip(sentences, weights, strict=True)
    ]
    model = LdaModel(num_topics=1, id2word=vocabulary, eta=1e-6, random_state=0)
    # With one topic a single E-step is exact. `update` would log that it had too few passes to converge.
    model.state.reset()
    model.do_estep(corpus)
    scale = sum(weight for document in corpus for _, weight in document) / sum(weights)
    # Rounded, so that equal supports tie on every machine.
    return {vocabulary[at]: round(float(p) * scale, 4) for at, p in enumerate(model.get_topics()[0])}
