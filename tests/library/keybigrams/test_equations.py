"""Each equation of the paper against an example worked out by hand, or a plain version."""

from itertools import product
from math import lgamma, log, log2, sqrt

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trlda import Settings
from trlda.arrays.ragged import Rows, number
from trlda.corpus.corpus import pair_up
from trlda.keybigrams.density import densest
from trlda.keybigrams.gibbs import sample_topics
from trlda.keybigrams.lda import Topics, fit_topics
from trlda.keybigrams.textrank import textrank, tf_idf
from trlda.methods.length_budget import LengthBudget
from trlda.methods.paper import (
    by_both,
    by_information,
    by_overlap,
    information_scores,
    merge,
    overlap_scores,
    priorities,
    similarities,
    without_redundancy,
)

SENTENCES = Rows.of([[0, 1, 2, 0], [0, 3], [4, 5, 6]])  # Nine bigrams, so the average length is 3.
KEYS = np.array([0, 1])
quick = settings(derandomize=True, deadline=None, max_examples=40)
any_rows = st.lists(st.lists(st.integers(0, 12), max_size=15), min_size=1, max_size=8).filter(any)


def test_bigrams_do_not_cross_sentences():
    bigrams = pair_up(Rows.of([[0, 1, 0, 1], [], [2], [1, 0]]))
    assert [bigrams[row].tolist() for row in range(4)] == [[0, 1, 0], [], [], [1]]


@quick
@given(st.lists(st.integers(-(2**63), 2**63 - 1) | st.integers(0, 5)))
def test_keys_are_numbered_in_order_of_appearance(keys):
    numbers, firsts = number(np.array(keys, np.int64))
    distinct = list(dict.fromkeys(keys))
    assert numbers.tolist() == [distinct.index(key) for key in keys]
    assert firsts.tolist() == [keys.index(key) for key in distinct]


@quick
@given(any_rows, st.integers(2, 10))
def test_equation_1_agrees_with_networkx(rows, window):
    sentences = Rows.of(rows)
    graph = nx.MultiDiGraph()
    graph.add_nodes_from(range(sentences.size))
    graph.add_edges_from(
        (a, b) for row in rows for at, a in enumerate(row) for b in row[at + 1 : at + window]
    )
    expected = nx.pagerank(graph, alpha=0.85, tol=1e-13, max_iter=1000)
    scores = textrank(sentences, window, 0.85, tolerance=1e-12)
    assert scores / scores.sum() == pytest.approx(
        [expected[node] for node in range(sentences.size)], abs=1e-8
    )


def test_equation_1_by_hand():
    # 0 splits its vote between 1 and 2, and 1 gives all of its own to 2.
    second = 0.15 + 0.85 * 0.15 / 2
    assert textrank(Rows.of([[0, 1, 2]]), 10, 0.85) == pytest.approx([0.15, second, second + 0.85 * second])


def test_equation_2():
    assert tf_idf(SENTENCES)[:2] == pytest.approx([3 * log2(3 / 2), log2(3)])


def test_equations_3_and_4_by_hand():
    # The distributions are (3/4, 1/4), (1/2, 1/2) and (1/8, 7/8).
    topics = Topics(np.array([[2.0, 0], [1, 1], [0, 6]]), np.array([10.0, 10]), beta=1)
    keys, densities = densest(topics, neighbours=1, count=3)
    assert keys.tolist() == [2, 0, 1]
    assert densities == pytest.approx(
        [-3 / 4 * log(1 / 8) - 1 / 4 * log(7 / 8), -1 / 8 * log(3 / 4) - 7 / 8 * log(1 / 4), log(2)]
    )


def test_pruned_densities_equal_those_of_all_pairs():
    random = np.random.default_rng(0)
    counts = random.zipf(2, (900, 20)) * (random.random((900, 20)) < 0.1)
    topics = Topics(counts.astype(float), random.uniform(500, 900, 20), beta=0.01)
    shares = topics.distributions()
    entropies = -np.log(shares) @ shares.T
    np.fill_diagonal(entropies, -np.inf)
    expected = np.sort(entropies, axis=1)[:, -12:].mean(axis=1)
    keys, densities = densest(topics, neighbours=12, count=50)
    assert densities == pytest.approx(np.sort(expected)[::-1][:50])
    assert densities == pytest.approx(expected[keys])


def test_equation_5():
    assert overlap_scores(SENTENCES, KEYS) == pytest.approx([2 / (4 * 2), 1 / (3 * 2), 0])


def test_equation_6():
    first = log(2 / (3 * 4 / 9)) + log(1 / (1 * 4 / 9))
    assert information_scores(SENTENCES, KEYS) == pytest.approx([first / 4, log(1 / (3 * 2 / 9)) / 3, 0])


def test_equations_7_to_9():
    # Ranks 1 and 11 have the mean 0.7 + 3.3 = 4, and the variance 0.7 × 9 + 0.3 × 49 = 21.
    found = priorities(np.array([1, 5]), np.array([11, 5]), Settings())
    assert found == pytest.approx([0.8 * 4 + 0.2 * sqrt(21), 0.8 * 5])


def test_table_2():
    # The priorities of sentences 0, 1 and 2 are 1.46, 1.45 and 2.25.
    assert list(merge(np.array([0, 1, 2]), np.array([1, 2, 0]), Settings()))[:3] == [1, 0, 1]


def test_equation_10():
    found = similarities(SENTENCES, SENTENCES.distinct(), 1)
    assert found == pytest.approx([1 / (log(4) + log(2)), 2 / (2 * log(2)), 0])


@pytest.mark.parametrize("ranking", [by_both, by_overlap, by_information])
def test_a_sentence_too_like_a_chosen_one_is_passed_over(ranking):
    sentences, usual = Rows.of([[0, 1, 2], [0, 1, 3], [4], [4]]), Settings()
    order, _ = ranking(sentences, np.array([0, 1, 2, 4]), usual)
    assert sorted(without_redundancy(sentences, order, usual, LengthBudget(sentences.lengths, usual))) == [
        0,
        2,
    ]


@pytest.mark.parametrize("lda", ["gibbs", "gensim"])
def test_planted_topics_are_recovered(lda):
    random = np.random.default_rng(0)
    documents = Rows.of([random.integers(10, size=12) + 10 * (row % 3) for row in range(2100)])
    chosen = Settings(lda=lda, topics=12, alpha=0.05, sweeps=60)
    counts = fit_topics(documents, np.arange(30), chosen).counts.reshape(3, 10, 12).sum(axis=1)
    # A planted topic may be found twice, but no topic found mixes two of them.
    assert counts.max(axis=0).sum() > 0.9 * counts.sum()


def test_the_sampler_draws_from_the_exact_posterior():
    rows, topics, alpha, beta = [[0, 0, 1], [1, 2]], 3, 0.4, 0.3
    documents = Rows.of(rows)

    def pattern(assigned):
        return tuple(number(np.array(assigned))[0].tolist())

    def log_joint(assigned):
        by_word, by_document = np.zeros((topics, 3)), np.zeros((2, topics))
        np.add.at(by_word, (assigned, documents.items), 1)
        np.add.at(by_document, (documents.owners, assigned), 1)
        terms = [*(by_word + beta).ravel(), *(by_document + alpha).ravel()]
        return sum(map(lgamma, terms)) - sum(map(lgamma, by_word.sum(axis=1) + 3 * beta))

    exact = {}
    for assigned in product(range(topics), repeat=5):
        exact[pattern(assigned)] = exact.get(pattern(assigned), 0) + np.exp(log_joint(list(assigned)))
    draws = [pattern(sample_topics(documents, topics, alpha, beta, 12, seed)) for seed in range(8000)]
    distance = sum(
        abs(mass / sum(exact.values()) - draws.count(key) / len(draws)) for key, mass in exact.items()
    )
    assert distance / 2 < 0.035
