from itertools import combinations
from math import log
from typing import get_args

import networkx
import pytest

from trlda import Post, Settings, UsageError
from trlda.evaluation.baselines import BASELINES, Document, summarize
from trlda.evaluation.choices import Baseline
from trlda.evaluation.experiment import entrants, evaluate
from trlda.evaluation.topics import ReferenceTopic
from trlda.text.words import Lexicon


def document(*texts):
    return Document.read(texts, Lexicon("en"))


def test_every_baseline_has_one_entry():
    assert list(BASELINES) == list(get_args(Baseline))


def test_an_unknown_name_is_refused():
    with pytest.raises(UsageError, match="'lexrank' is unknown"):
        summarize(document(), "lexrank", 5)
    posts = [Post("river floods town")]
    topic = ReferenceTopic(hashtag="flood", language="en", group="events", posts=posts, references=[])
    with pytest.raises(UsageError, match="lexrank"):
        list(evaluate([topic], entrants(["lexrank"]), Settings()))


@pytest.mark.parametrize("baseline", BASELINES)
def test_few_sentences_are_all_given_once(baseline):
    assert summarize(document(), baseline, 5) == summarize(document("🙂", "of the"), baseline, 5) == []
    assert summarize(document(*["river floods town"] * 3), baseline, 5) == ["river floods town"]
    unrelated = ["river floods town", "whales stranded beach"]
    assert sorted(summarize(document(*unrelated), baseline, 5)) == unrelated


def test_hybrid_tfidf_takes_the_weightiest_and_passes_over_its_like():
    # Of 8 sentences, a word in three weighs 3 log2(8/3) = 4.2, in two 4, and in one 3.
    texts = ["river floods town", "river floods town bridge", "river floods farm"]
    texts += [
        "whales stranded beach",
        "whales rescued tide",
        "cat dog bird",
        "red blue pink",
        "tea rice corn",
    ]
    assert summarize(document(*texts), "hybrid-tfidf", 2) == [texts[0], texts[3]]


def test_sumbasic_moves_on_from_the_words_that_it_has_used():
    # "river" is likeliest at 3/12, and squared it falls below "whales" at 2/12.
    texts = ["river floods town", "river floods", "river boat", "whales stranded beach", "whales rescued"]
    assert summarize(document(*texts), "sumbasic", 2) == ["river floods", "whales rescued"]


def test_textrank_is_pagerank_on_the_papers_similarity():
    texts = [
        "river boat",
        "river town bridge road",
        "town bridge",
        "bridge road farm",
        "farm cow barn milk tea",
    ]
    graph = networkx.Graph()
    for one, other in combinations(texts, 2):
        a, b = set(one.split()), set(other.split())
        graph.add_edge(one, other, weight=len(a & b) / (log(len(a)) + log(len(b))))
    ranks = networkx.pagerank(graph)
    assert summarize(document(*texts), "textrank", 5) == sorted(texts, key=ranks.get, reverse=True)


def test_random_follows_its_seed():
    posts = document(*(f"river level {number}" for number in range(50)))
    assert (
        summarize(posts, "random", 5, 1)
        == summarize(posts, "random", 5, 1)
        != summarize(posts, "random", 5, 2)
    )
