import re
from statistics import stdev

import pytest

from trlda import Post
from trlda.evaluation.facts import FactSheet
from trlda.evaluation.scoring import Judge, tabulate
from trlda.evaluation.topics import ReferenceTopic


def topic(*references, group="events", facts=None):
    posts = [Post("river floods town"), Post("boat rescue")]
    return ReferenceTopic(
        hashtag="flood", language="en", group=group, posts=posts, references=references, facts=facts
    )


def test_saying_more_gains_nothing():
    judge = Judge(topic(["river floods town"]))
    assert judge.score(["boat rescue river", "floods town"]) == judge.score(["boat rescue river"])
    assert judge.score(["boat rescue river"])["r1_f"] == pytest.approx(1 / 3)


def test_a_whole_summary_trades_precision_for_recall():
    scores = Judge(topic(["river floods town"]), whole=True).score(["boat rescue river", "floods town"])
    assert (scores["r1_recall"], scores["r1_precision"], scores["r2_recall"]) == (1, 3 / 5, 1 / 2)


def test_without_references_there_is_still_fresa():
    assert Judge(topic()).score(["river floods town", "boat rescue"]) == {"fresa": pytest.approx(1)}


def test_outdated_lines_add_up_and_a_topic_without_facts_does_not_dilute_the_rest():
    sheet = FactSheet([re.compile("river")])
    topics = [topic(group="a", facts=sheet), topic(group="a", facts=sheet), topic(group="a")]
    topics += [topic(group="b", facts=sheet), topic(group="c")]
    scores = [{"told": 1, "outdated": 2}, {"told": 0.5, "outdated": 1}, {}, {"told": 0.25, "outdated": 4}, {}]
    rows = tabulate("method", {}, topics, [[each] for each in scores])
    assert [(row.topics_with_facts, row.scores) for row in rows] == [
        (2, {"told": 0.75, "outdated": 3}),
        (1, {"told": 0.25, "outdated": 4}),
        (0, {}),
        (3, {"told": 0.5, "outdated": 7}),
    ]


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
