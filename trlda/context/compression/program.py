"""Equation 9 as an integer program, solved exactly by HiGHS.

The paper does not print the constraints. Ours: one path from START to END, no vertex twice, no cycle,
a verb and FEWEST_WORDS words, a keyword only with one of its vertices, a 3-gram only with both its arcs.
"""

from collections.abc import Iterator
from itertools import pairwise

import highspy

from trlda.context.compression.graph import END, START, WordGraph
from trlda.context.compression.objective import FEWEST_WORDS, Objective, Solution

_MOST_NODES = 20_000


def solve(graph: WordGraph, objective: Objective) -> Iterator[Solution]:
    """Solutions of the paper's objective, the cheapest first. Each takes one more solve."""
    model = highspy.Highs()  # type: ignore[no-untyped-call]
    model.silent()
    model.setOptionValue("mip_rel_gap", 0.0)
    model.setOptionValue("mip_max_nodes", _MOST_NODES)
    arcs = graph.arcs
    x = {(i, j): model.addBinary(obj=objective.arc * weight) for i, j, weight in arcs.edges(data="weight")}
    tokens = {(i, j): token for i, j, token in arcs.edges(data="token") if token}
    if not any(token.verb for token in tokens.values()):
        return

    model.addConstr(model.qsum(x[arc] for arc in arcs.out_edges(START)) == 1)
    for vertex in graph.tokens:
        entering = model.qsum(x[arc] for arc in arcs.in_edges(vertex))
        model.addConstr(entering == model.qsum(x[arc] for arc in arcs.out_edges(vertex)))
        model.addConstr(entering <= 1)
    # Miller, Tucker and Zemlin: positions rise along the path, which rules out separate cycles.
    size = len(arcs)
    position = {vertex: model.addVariable(0, size) for vertex in arcs}
    for (i, j), used in x.items():
        model.addConstr(position[i] - position[j] + (size + 1) * used <= size)
    model.addConstr(model.qsum(token.words * x[arc] for arc, token in tokens.items()) >= FEWEST_WORDS)
    model.addConstr(model.qsum(x[arc] for arc, token in tokens.items() if token.verb) >= 1)

    for keyword, reward in objective.keywords.items():
        carrying = model.qsum(x[arc] for arc, token in tokens.items() if keyword in token.terms)
        model.addConstr(model.addVariable(0, 1, -reward) <= carrying)
    for (i, j, k), relevance in graph.trigrams.items():
        z = model.addVariable(0, 1, -objective.trigram * relevance)
        model.addConstr(z <= x[i, j])
        model.addConstr(z <= x[j, k])

    while True:
        model.run()
        if model.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return
        values = model.getSolution().col_value
        successor = dict(arc for arc, used in x.items() if values[used.index] > 0.5)
        walk = [START]
        while walk[-1] != END:
            walk.append(successor[walk[-1]])
        path = tuple(walk[1:-1])
        yield Solution(model.getObjectiveValue(), sum(token.words for token in graph.spell(path)), path)
        model.addConstr(model.qsum(x[arc] for arc in pairwise(walk)) <= len(path))
