"""The summarizers that ours is measured against. They get the same cleaning and words as ours."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import log2, sqrt
from typing import NamedTuple, Self, TypeAlias

import networkx
import numpy as np
from scipy import sparse

from trlda.errors import UsageError
from trlda.evaluation.choices import Baseline
from trlda.text.cleaning import post_sentences
from trlda.text.words import Lexicon

_SIMILARITY_LIMIT = 0.5
_LINKS = 50
_BLOCK = 256


@dataclass(frozen=True)
class Document:
    """The distinct sentences of some posts."""

    sentences: tuple[str, ...]
    terms: tuple[Counter[str], ...]
    """The stems of each sentence's content words."""
    copies: tuple[int, ...]
    """How often each sentence was posted."""

    @classmethod
    def read(cls, texts: Iterable[str], lexicon: Lexicon) -> Self:
        posted = Counter(sentence for text in texts for sentence in post_sentences(text))
        terms = {sentence: found for sentence in posted if (found := Counter(lexicon.terms(sentence)))}
        return cls(tuple(terms), tuple(terms.values()), tuple(posted[sentence] for sentence in terms))

    def frequencies(self, *, once_a_sentence: bool = False) -> Counter[str]:
        """How often each term was posted."""
        found: Counter[str] = Counter()
        for terms, copies in zip(self.terms, self.copies, strict=True):
            found.update({term: copies * (1 if once_a_sentence else n) for term, n in terms.items()})
        return found


_Chooser: TypeAlias = Callable[[Document, int, int], Iterable[int]]


class BaselineMethod(NamedTuple):
    """An entry of BASELINES."""

    choose: _Chooser
    """From a document, a count and a seed, the places of up to that many sentences, the best first."""
    seeded: bool = False
    """Whether the seed changes the choice."""


def summarize(document: Document, baseline: Baseline, count: int, seed: int = 0) -> list[str]:
    """Up to `count` sentences, the most important first. An unknown baseline raises UsageError."""
    if baseline not in BASELINES:
        raise UsageError(f"The baseline {baseline!r} is unknown. Use one of {', '.join(BASELINES)}.")
    chosen = BASELINES[baseline].choose(document, count, seed) if document.sentences else ()
    return [document.sentences[index] for index in chosen]


def _top_of(ranking: Callable[[Document], Iterator[int]]) -> _Chooser:
    return lambda document, count, _seed: islice(ranking(document), count)


def _random(document: Document, count: int, seed: int) -> list[int]:
    size = len(document.sentences)
    return random.Random(seed).sample(range(size), min(count, size))


def _hybrid_tfidf(document: Document) -> Iterator[int]:
    """Inouye and Kalita's: term frequency over all posts, inverse document frequency over sentences."""
    frequency, sentence_frequency = document.frequencies(), document.frequencies(once_a_sentence=True)
    posted = sum(document.copies)
    weight = {term: count * log2(posted / sentence_frequency[term]) for term, count in frequency.items()}
    # Dividing by no less than the usual length keeps the shortest sentences from winning.
    usual = frequency.total() / posted
    vectors = [{term: n * weight[term] for term, n in terms.items()} for terms in document.terms]
    scores = [
        sum(vector.values()) / max(usual, terms.total())
        for vector, terms in zip(vectors, document.terms, strict=True)
    ]
    chosen: list[Counter[str]] = []
    for index in _best_first(scores):
        if all(_cosine(document.terms[index], other) < _SIMILARITY_LIMIT for other in chosen):
            chosen.append(document.terms[index])
            yield index


def _cosine(one: Counter[str], other: Counter[str]) -> float:
    shared = sum(count * other[term] for term, count in one.items())
    return shared / sqrt(sum(n * n for n in one.values()) * sum(n * n for n in other.values()))


def _textrank(document: Document) -> Iterator[int]:
    """Mihalcea and Tarau's: PageRank on sentences, linked by their shared words over their log lengths.

    Posts on one topic nearly all share a word, so a sentence votes only along its strongest links.
    """
    column = {term: place for place, term in enumerate(document.frequencies())}
    cells = [(row, column[term]) for row, terms in enumerate(document.terms) for term in terms]
    holds = sparse.csr_array((np.ones(len(cells)), tuple(np.transpose(cells))))
    size = np.log([max(2, terms.total()) for terms in document.terms])
    graph = networkx.DiGraph()
    graph.add_nodes_from(range(len(size)))
    for start in range(0, len(size), _BLOCK):
        for row, shared in enumerate((holds[start : start + _BLOCK] @ holds.T).toarray(), start):
            shared[row] = 0
            similarity = shared / (size[row] + size)
            strongest = np.argsort(-similarity, kind="stable")[:_LINKS].tolist()
            graph.add_weighted_edges_from((row, to, similarity[to]) for to in strongest if shared[to])
    ranks = networkx.pagerank(graph, personalization=dict(enumerate(document.copies)))
    return _best_first(list(ranks.values()))


def _sumbasic(document: Document) -> Iterator[int]:
    """Nenkova and Vanderwende's: the best sentence with the likeliest word, whose words then count less."""
    frequency = document.frequencies()
    total = frequency.total()
    chance = {term: count / total for term, count in frequency.items()}
    holders: dict[str, list[int]] = {}
    for index, terms in enumerate(document.terms):
        for term in terms:
            holders.setdefault(term, []).append(index)

    def mean_chance(index: int) -> float:
        terms = document.terms[index]
        return sum(chance[term] * n for term, n in terms.items()) / terms.total()

    while holders:
        best = max(holders[max(holders, key=chance.__getitem__)], key=mean_chance)
        yield best
        for term in document.terms[best]:
            chance[term] **= 2
            holders[term].remove(best)
            if not holders[term]:
                del holders[term]


def _best_first(scores: list[float]) -> Iterator[int]:
    return iter(sorted(range(len(scores)), key=lambda index: -scores[index]))


BASELINES: dict[Baseline, BaselineMethod] = {
    "hybrid-tfidf": BaselineMethod(_top_of(_hybrid_tfidf)),
    "textrank": BaselineMethod(_top_of(_textrank)),
    "sumbasic": BaselineMethod(_top_of(_sumbasic)),
    "random": BaselineMethod(_random, seeded=True),
}
