from itertools import islice, pairwise

import pytest

from tests.library.context.compression.graphs import BRIDGE, every_path, graph_of
from trlda.context.compression.beam import search
from trlda.context.compression.graph import END, START
from trlda.context.compression.guard import Guard
from trlda.context.compression.objective import FEWEST_WORDS, keyword_support, paper_objective
from trlda.context.compression.program import solve
from trlda.lang.en import ENGLISH


def equation_9(graph, objective, path):
    walk = (START, *path, END)
    terms = {term for token in graph.spell(path) for term in token.terms}
    return (
        sum(graph.arcs[i][j]["weight"] for i, j in pairwise(walk))
        - sum(objective.keywords.get(term, 0) for term in terms)
        - 0.1 * sum(graph.trigrams.get(three, 0) for three in zip(walk, walk[1:], walk[2:], strict=False))
    )


def feasible(graph):
    spelt = {path: graph.spell(path) for path in every_path(graph)}
    return [
        path
        for path, tokens in spelt.items()
        if sum(token.words for token in tokens) >= FEWEST_WORDS and any(token.verb for token in tokens)
    ]


def test_arc_weights_are_equations_5_to_7():
    graph = graph_of(["rain closed roads", "rain quickly closed roads"])
    vertex = {token.form: v for v, token in graph.tokens.items()}
    assert graph.arcs[vertex["rain"]][vertex["closed"]]["weight"] == pytest.approx(
        (2 + 2) / (1 + 1 / 2) / (2 * 2)
    )
    assert graph.trigrams[vertex["closed"], vertex["roads"], END] == pytest.approx(0.5)


def test_lda_keywords_follow_support():
    assert keyword_support([["a", "b"], ["a", "c"], ["a", "b"], ["a"]], [1] * 4) == {
        "a": 1,
        "b": 0.5,
        "c": 0.25,
    }


def test_the_integer_program_gives_the_best_paths_in_order():
    graph = graph_of(BRIDGE)
    objective = paper_objective(graph)
    best = sorted(equation_9(graph, objective, path) for path in feasible(graph))[:5]
    solutions = list(islice(solve(graph, objective), 5))
    assert [solution.cost for solution in solutions] == pytest.approx(best, abs=1e-4)
    assert [equation_9(graph, objective, solution.path) for solution in solutions] == pytest.approx(best)


def test_the_beam_finds_the_best_path_that_the_guard_accepts():
    graph = graph_of(BRIDGE)
    objective, guard = paper_objective(graph), Guard(graph, ENGLISH)
    best = min(equation_9(graph, objective, path) for path in feasible(graph) if guard.accepts(path))
    assert search(graph, objective, guard)[0].cost == pytest.approx(best)


def test_keywords_are_found_without_a_warning(caplog):
    assert keyword_support([["a", "b"], ["a"]], [1, 1])
    assert not [record for record in caplog.records if record.levelname == "WARNING"]
