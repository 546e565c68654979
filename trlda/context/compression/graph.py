"""The word graph of Filippova (2010), with the weights of equations 5 to 8."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import TypeAlias

import networkx as nx

from trlda.context.compression.tokens import Role, Token
from trlda.context.compression.variants import shorter_variants
from trlda.lang import Language

START, END = 0, 1

Path: TypeAlias = tuple[int, ...]
"""The vertices of a sentence, without START and END."""
Trigram: TypeAlias = tuple[int, int, int]


@dataclass(frozen=True)
class WordGraph:
    """Similar sentences as paths from START to END. Equal words with like neighbours share a vertex."""

    terms: Sequence[Sequence[str]]
    """The terms of each sentence."""
    mean_words: float
    paths: Sequence[Path]
    """Each sentence as vertices, and then each shorter variant of one."""
    origins: Sequence[int]
    """The sentence that each path came from."""
    tokens: dict[int, Token]
    """A token for each vertex but START and END."""
    arcs: nx.DiGraph
    """Each has the `weight` of equation 5, which is low for words that often stand together, and
    the `token` at its head, in the case and spacing that it had there."""
    trigrams: dict[Trigram, float]
    """The relevance of equation 8, for every three vertices in a row in some sentence."""

    def spell(self, path: Path) -> list[Token]:
        """The tokens along a path."""
        return [self.arcs[i][j]["token"] for i, j in pairwise((START, *path))]


def build_graph(sentences: Sequence[Sequence[Token]], language: Language) -> WordGraph:
    """Merge tokenized sentences into a graph, in the order given."""
    variants = list(enumerate(sentences))
    variants += [
        (at, each) for at, sentence in enumerate(sentences) for each in shorter_variants(sentence, language)
    ]
    merger = _Merger()
    paths = [merger.add(variant) for _, variant in variants]
    walks = [(START, *path, END) for path in paths]
    positions: dict[int, dict[int, int]] = defaultdict(dict)
    for sentence, walk in enumerate(walks):
        for position, vertex in enumerate(walk):
            positions[vertex][sentence] = position

    arcs = nx.DiGraph()
    for i, j in dict.fromkeys(arc for walk in walks for arc in pairwise(walk)):
        left, right = positions[i], positions[j]
        # Equation 7 is printed with its operands swapped, which would make every distance negative.
        closeness = sum(1 / (right[s] - at) for s, at in left.items() if right.get(s, -1) > at)
        cohesion = (len(left) + len(right)) / closeness
        arcs.add_edge(i, j, weight=cohesion / (len(left) * len(right)))
    for (_, variant), walk in zip(variants, walks, strict=True):
        for token, (i, j) in zip(variant, pairwise(walk), strict=False):
            arcs[i][j].setdefault("token", token)

    counts = Counter(trigram for walk in walks for trigram in zip(walk, walk[1:], walk[2:], strict=False))
    most = max(counts.values(), default=1)
    trigrams = {
        (i, j, k): count / most * (arcs[i][j]["weight"] + arcs[j][k]["weight"]) / 2
        for (i, j, k), count in counts.items()
    }
    terms = [[term for token in sentence for term in token.terms] for sentence in sentences]
    mean_words = fmean(sum(token.words for token in sentence) for sentence in sentences)
    return WordGraph(terms, mean_words, paths, [at for at, _ in variants], merger.tokens, arcs, trigrams)


class _Merger:
    """Maps tokens to vertices. No sentence uses a vertex twice."""

    def __init__(self) -> None:
        self.tokens: dict[int, Token] = {}
        self._by_form: dict[tuple[str, str, Role], list[int]] = defaultdict(list)
        self._neighbours: dict[int, Counter[tuple[int, str]]] = defaultdict(Counter)

    def add(self, sentence: Sequence[Token]) -> Path:
        forms = ["", *(token.form for token in sentence), ""]
        path: list[int] = []
        for at, token in enumerate(sentence):
            neighbours = [(-1, forms[at]), (1, forms[at + 2])]
            # A stop word or a mark merges only beside the same content word, or at the same end.
            decisive = [
                (side, form)
                for side, form in neighbours
                if token.content or not form or sentence[at + side].content
            ]
            twins = self._by_form[token.form, token.scope, token.role]
            overlap = {v: sum(self._neighbours[v][word] for word in decisive) for v in twins if v not in path}
            vertex = max(overlap, key=overlap.__getitem__, default=None)
            if vertex is None or not (token.content or overlap[vertex]):
                vertex = len(self.tokens) + 2
                self.tokens[vertex] = token
                twins.append(vertex)
            self._neighbours[vertex].update(neighbours)
            path.append(vertex)
        return tuple(path)
