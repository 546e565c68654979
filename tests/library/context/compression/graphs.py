"""Sentences and word graphs that several tests share."""

import networkx as nx

from trlda.context.compression.graph import END, START, build_graph
from trlda.context.compression.tokens import tokenize
from trlda.lang.en import ENGLISH

BRIDGE = [
    "Heavy rain closed the old stone bridge over the river on Monday, angering many local drivers.",
    "After a long and stormy weekend, heavy rain closed the old stone bridge over the river.",
    "Heavy rain closed the old stone bridge in the town centre for several hours on Monday.",
]


def graph_of(sentences, language=ENGLISH):
    return build_graph(tokenize(sentences, language), language)


def every_path(graph):
    return [tuple(walk[1:-1]) for walk in nx.all_simple_paths(graph.arcs, START, END)]
