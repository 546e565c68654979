"""Finds the best paths by one beam search. Solving the integer program 50 times takes seconds."""

from collections import Counter
from operator import itemgetter
from typing import NamedTuple

from trlda.context.compression.graph import END, Path, WordGraph
from trlda.context.compression.guard import Guard, PathState
from trlda.context.compression.objective import FEWEST_WORDS, Objective, Solution

_WIDTH = 80
_PER_VERTEX = 4


class _Partial(NamedTuple):
    cost: float
    path: Path
    state: PathState
    rewarded: frozenset[object]
    last_term: str
    words: int
    has_verb: bool


def search(graph: WordGraph, objective: Objective, guard: Guard) -> list[Solution]:
    """Solutions that the guard accepts, the cheapest first."""
    exits = {
        vertex: [(head, objective.arc * arc["weight"], arc.get("token")) for head, arc in arcs.items()]
        for vertex, arcs in graph.arcs.adjacency()
    }
    solutions = []
    beam = [_Partial(0.0, (), guard.start, frozenset(), "", 0, False)]
    while beam:  # No path repeats a vertex, so this ends.
        grown = []
        for cost_so_far, path, state, rewarded_so_far, term_before, words, has_verb in beam:
            for vertex, arc_cost, token in exits[state.last]:
                if (longer := guard.step(state, vertex)) is None:
                    continue
                cost = cost_so_far + arc_cost
                cost -= objective.trigram * graph.trigrams.get((state.before, state.last, vertex), 0.0)
                if vertex == END:
                    if has_verb and words >= FEWEST_WORDS and guard.is_faithful(path):
                        solutions.append(Solution(cost, words, path))
                    continue
                cost += objective.word * token.words
                rewarded, last = rewarded_so_far, term_before
                for term in token.terms:
                    if term not in rewarded:
                        cost -= objective.keywords.get(term, 0.0)
                    if (last, term) not in rewarded:
                        cost -= objective.pairs.get((last, term), 0.0)
                    rewarded, last = rewarded | {term, (last, term)}, term
                verb = has_verb or token.verb
                grown.append(
                    _Partial(cost, (*path, vertex), longer, rewarded, last, words + token.words, verb)
                )
        beam = _prune(grown)
    return sorted(solutions)


def _prune(partials: list[_Partial]) -> list[_Partial]:
    """The cheapest, but at most four at one vertex and Clause, so that a costly start can still win."""
    kept = []
    counts: Counter[object] = Counter()
    for partial in sorted(partials, key=itemgetter(0)):
        place = partial.state.last, partial.state.clause
        if counts[place] < _PER_VERTEX:
            counts[place] += 1
            kept.append(partial)
    return kept[:_WIDTH]
