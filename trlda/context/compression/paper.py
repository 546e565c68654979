"""The paper's choice of a compression: the best 50 solutions of equation 9, then equation 10."""

from collections.abc import Iterable
from itertools import islice
from math import log

from trlda.context.compression.beam import search
from trlda.context.compression.graph import WordGraph
from trlda.context.compression.guard import Guard
from trlda.context.compression.objective import Solution, paper_objective

_SOLUTIONS = 50


def by_beam_search(graph: WordGraph, guard: Guard, _length: float) -> Solution | None:
    """With the solutions of one beam search."""
    return _equation_10(search(graph, paper_objective(graph), guard)[:_SOLUTIONS])


def by_integer_program(graph: WordGraph, guard: Guard, _length: float) -> Solution | None:
    """With exact solutions, of which the guard may then refuse some or all."""
    from trlda.context.compression.program import solve

    solutions = islice(solve(graph, paper_objective(graph)), _SOLUTIONS)
    return _equation_10(solution for solution in solutions if guard.accepts(solution.path))


def _equation_10(solutions: Iterable[Solution]) -> Solution | None:
    return min(solutions, key=lambda solution: solution.cost - log(solution.words), default=None)
