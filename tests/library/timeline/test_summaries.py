from datetime import UTC, timedelta

import pytest
from msgspec.structs import replace

from tests.library.synthetic import posts, stories
from trlda import Settings, Summarizer
from trlda.timeline.summaries import summarize_periods

TOLD = "Police closed the Millbrook bridge after 4 cars were swept away"


def timeline(*days, **settings):
    stream = [
        replace(post, created_at=post.created_at + timedelta(days=day))
        for day, texts in enumerate(days)
        for post in posts(texts, start=200 * day)
    ]
    periods = summarize_periods(Summarizer(Settings(**settings)), stream, timedelta(days=1), UTC)
    return [period.summary.sentences for period in periods]


@pytest.mark.parametrize(
    ("later", "is_news"),
    [
        (TOLD, False),
        ("BREAKING: police close Millbrook bridge, 4 cars swept away!", False),
        ("Police closed the Millbrook bridge", False),
        ("Police closed the Millbrook bridge after 9 cars were swept away", True),
        ("Police reopened the Millbrook bridge after 4 cars were swept away", True),
        ("Police closed the Henley bridge after 4 cars were swept away", True),
        ("Police have not closed the Millbrook bridge", True),
        ("A shelter is open at Millbrook school", True),
    ],
)
def test_a_rewording_is_no_news_but_a_changed_claim_is(later, is_news):
    _, second = timeline([TOLD] * 5, [later] * 5)
    assert [line.text for line in second] == [later] * is_news


@pytest.mark.parametrize("method", ["trlda", "paper"])
def test_no_method_goes_back_to_an_old_toll(method):
    days = [
        [f"Mill fire in Eastwick kills {figure} workers"] * count
        for figure, count in ((3, 5), (40, 5), (12, 3))
    ]
    assert [[line.text for line in day] for day in timeline(*days, method=method)] == [
        days[0][:1],
        days[1][:1],
        [],
    ]


def test_a_period_is_in_order_of_time_and_counts_its_own_posts():
    first, _ = timeline(stories("en", 20), stories("en", 3, seed=1))
    times = [line.created_at for line in first]
    assert len(times) == 5 and times == sorted(times)
    assert {line.support.posts for line in first} == {20}
