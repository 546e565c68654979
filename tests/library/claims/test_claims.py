"""Grouping, support, ids and credit."""

from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json
from msgspec.structs import replace

from consumer.records import redact
from tests.library.synthetic import STORIES, chatter, lines, posts, shuffled, stories
from trlda import Post, find_claims, summarize
from trlda.arrays.ragged import Rows
from trlda.claims.vectors import SparseVectors, rarity

ROWS = st.lists(st.sets(st.integers(0, 9), min_size=1), min_size=2, max_size=12).map(Rows.of)


def dense(vectors):
    table = np.zeros((len(vectors.rows), vectors.rows.size))
    table[vectors.rows.owners, vectors.rows.items] = vectors.weights
    return table


@given(ROWS, st.randoms(use_true_random=False))
def test_sums_and_cosines_are_those_of_dense_vectors(rows, random):
    vectors = SparseVectors.of(rows, rarity(rows))
    group_of = np.array([0, 1, *(random.randrange(2) for _ in range(len(rows) - 2))])
    summed = dense(vectors.summed(group_of, 2))
    assert np.allclose(summed, [dense(vectors)[group_of == group].sum(axis=0) for group in (0, 1)])
    ones, others, cosines = vectors.neighbours(np.ones(rows.size, bool), group_of, 0.0)
    assert np.allclose(cosines, (dense(vectors) @ dense(vectors).T)[ones, others])
    assert (group_of[ones] == group_of[others]).all() and (ones != others).all()


@pytest.mark.parametrize("language", STORIES)
def test_the_wordings_of_a_story_are_one_claim(language):
    window = posts(stories(language, 12))
    expected = [{post.id for post in window if marker in post.text} for marker in list(STORIES[language])[:5]]
    assert sorted(map(sorted, expected)) == sorted(sorted(claim.post_ids) for claim in find_claims(window))


@settings(max_examples=20)
@given(st.integers(0, 1000), st.integers(1, 30))
def test_claims_account_for_every_post_and_agree_with_the_summary(seed, authors):
    texts = shuffled(stories("en", 6, seed=seed) + chatter("en", 20, seed), seed)
    window = posts(texts, author=lambda number: f"a{number % authors}")
    claims = find_claims(window)
    assert sorted(post for claim in claims for post in claim.post_ids) == sorted(post.id for post in window)
    assert [claim.support.authors for claim in claims] == sorted(
        (c.support.authors for c in claims), reverse=True
    )
    by_id = {claim.claim: claim for claim in claims}
    assert len(by_id) == len(claims)
    for line in summarize(window).sentences:
        assert line.support == by_id[line.claim].support
        assert line.copies <= line.support.posts == len(by_id[line.claim].post_ids)
        assert {example.post_id for example in line.support.examples} <= set(by_id[line.claim].post_ids)


def test_a_claim_keeps_its_id_as_the_window_moves_on():
    stream = posts(stories("en", 40))
    before = summarize(stream[:100]).sentences
    after = summarize(stream[100:], previous=before).sentences
    assert {line.claim for line in after} == {line.claim for line in before}
    assert not any(line.new for line in after)


def test_a_claim_keeps_its_id_when_its_line_is_retracted():
    window = posts(stories("en", 12))
    before = summarize(window).sentences
    gone = {before[0].post_id}
    after = summarize(
        [post for post in window if post.id not in gone], previous=[redact(line, gone) for line in before]
    )
    assert {(line.claim, line.new) for line in after.sentences} == {(line.claim, False) for line in before}


NOON = datetime(2024, 5, 1, 12, tzinfo=UTC)
TEXT = "The ferry terminal roof came down overnight"


@pytest.mark.parametrize(
    ("fields", "credit"),
    [
        ({"repost_of": "1", "original_author": "desk", "original_created_at": NOON}, ("desk", NOON)),
        ({"repost_of": "1"}, (None, None)),
        ({"text": f"Awful RT @desk: {TEXT}"}, ("desk", None)),
    ],
)
def test_a_repost_names_the_writer_or_no_one(fields, credit):
    repost = Post(
        **{"text": TEXT, "id": "2", "author": "fan", "created_at": NOON + timedelta(hours=1)} | fields
    )
    [line] = summarize([repost]).sentences
    [example] = line.support.examples
    assert (line.text, line.post_id) == (TEXT, "2")
    assert (line.author, line.created_at) == (example.author, example.created_at) == credit


@pytest.mark.parametrize("method", ["trlda", "paper"])
def test_a_post_that_may_not_be_quoted_counts_but_is_never_named(method):
    secret = ["Zorbel Quenn died in the mill fire", "12 dead in the mill fire at Zorbel Quenn", TEXT]
    hidden = [
        replace(post, quotable=False, url="https://example.org/hidden")
        for post in posts(secret * 4, author=lambda n: f"hidden{n}")
    ]
    window = hidden + posts([TEXT, *["31 dead in the mill fire"] * 4], start=100)
    summary, claims = summarize(window, method=method, candidate_share=1), find_claims(window)
    [line] = [line for line in summary.sentences if line.text == TEXT]
    assert (line.post_id, line.support.posts) == ("p100", 5)
    published = json.encode([summary, claims]).decode()
    assert not [
        word for word in ("Zorbel", "hidden", *(f'"{post.id}"' for post in hidden)) if word in published
    ]


def test_a_fire_service_that_posts_often_is_quoted_on_its_word_alone():
    warnings = [
        "Do not drive through water, you may be swept away",
        "Keep your pets away from the embankment tonight",
        "Switch off gas and electricity before water enters the house",
        "Avoid the towpath between the lock and the brewery",
    ]
    own = posts(
        [f"Eastwick Fire: {warning}" for warning in warnings] * 3, 100, author=lambda _: "fire_service"
    )
    told = lines(summarize(shuffled(posts(stories("en", 8)) + own)))
    assert all(any(warning in line for line in told) for warning in warnings)


def test_an_early_report_gives_way_once_it_has_dried_up():
    early, late = (
        "Possible gas leak suspected behind the quay blast",
        "Faulty boiler valve behind the quay blast",
    )
    first = posts([early] * 12)
    later = [replace(post, created_at=post.created_at + timedelta(days=2)) for post in posts([late] * 6, 20)]
    assert lines(summarize(first + later, sentences=1)) == [late]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("I support the new congestion charge.", "I oppose the new congestion charge."),
        ("Drivers support the new congestion charge.", "Drivers oppose the new congestion charge."),
        ("我支持延迟退休政策。", "我反对延迟退休政策。"),
    ],
)
def test_the_sides_of_a_debate_keep_their_own_support(one, other):
    summary = summarize(posts([one] * 6 + [other] * 4))
    assert {line.text: line.support.authors for line in summary.sentences} == {one: 6, other: 4}
