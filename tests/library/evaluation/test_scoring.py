from statistics import stdev

import pytest

from trlda import Post
from trlda.evaluation.scoring import Judge, tabulate
from trlda.evaluation.topics import ReferenceTopic


def topic(*references, group="events"):
    posts = [Post("river floods town"), Post("boat rescue")]
    return ReferenceTopic(hashtag="flood", language="en", group=group, posts=posts, references=references)


def test_saying_more_gains_nothing():
    judge = Judge(topic(["river floods town"]))
    assert judge.score(["boat rescue river", "floods town"]) == judge.score(["boat rescue river"])
    assert judge.score(["boat rescue river"])["r1_f"] == pytest.approx(1 / 3)


def test_a_whole_summary_trades_precision_for_recall():
    scores = Judge(topic(["river floods town"]), whole=True).score(["boat rescue river", "floods town"])
    assert (scores["r1_recall"], scores["r1_precision"], scores["r2_recall"]) == (1, 3 / 5, 1 / 2)


def test_without_references_there_is_still_fresa():
    assert Judge(topic()).score(["river floods town", "boat rescue"]) == {"fresa": pytest.approx(1)}


def test_groups_count_equally_and_the_spread_is_over_seeds():
    topics = [topic(group="b"), topic(group="a"), topic(group="b")]
    scores = [[{"x": value} for value in seeds] for seeds in ([0.0, 0.2], [0.8, 1.0], [0.4, 0.6])]
    a, b, mean = tabulate("method", {}, topics, scores)
    assert [(row.group, row.topics, row.seeds) for row in (a, b, mean)] == [
        ("a", 1, 2),
        ("b", 2, 2),
        ("mean", 3, 2),
    ]
    assert [row.scores["x"] for row in (a, b, mean)] == pytest.approx([0.9, 0.3, 0.6])
    assert mean.deviations["x"] == pytest.approx(stdev([0.5, 0.7]))
