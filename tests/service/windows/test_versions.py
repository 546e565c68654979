"""The newest known text wins. tests/service/test_contract.py tries this on random sequences."""

from datetime import UTC, datetime
from itertools import permutations

import pytest
from msgspec import json

from consumer.batch.topics import collect
from consumer.settings import HashtagSettings
from consumer.summaries.build import Topic
from consumer.windows.changes import Arrival
from tests.service.bench import Bench
from trlda import Post, summarize

NOON = datetime(2024, 5, 1, 12, tzinfo=UTC)
OLD, MIDDLE, NEW = (
    f"The old bridge is {state}. #a" for state in ("open", "closed today", "closed till Friday")
)
ORIGINAL = Post(OLD, "1", source="x")


def texts(bench):
    return sorted((post.id, post.text) for post in Topic.of("a", bench.partition.windows["a"]).posts)


def test_a_second_undated_edit_wins_within_one_instant():
    posts = [Post(OLD, "1"), Post(MIDDLE, "1", edited=True), Post(NEW, "1", edited=True)]
    bench = Bench()
    for post in posts:
        bench.feed(post)
    assert texts(bench) == [("1", NEW)]
    assert [post.text for post in collect(posts, HashtagSettings())["a"].posts] == [NEW]


@pytest.mark.parametrize(
    "others",
    [
        [Post(NEW, "1", source="x", edited=True), Post(OLD, "2", source="x", repost_of="1")],
        [Post(NEW, "1", edited=True)],
        [Post(NEW, "1", edited=True), Post(OLD, "2", source="x", repost_of="1")],
        [Post(NEW, "1", source="x", edited_at=NOON), Post(MIDDLE, "1", source="x", edited=True)],
    ],
    ids=["repost of old text", "edit without a source", "both", "undated old edit"],
)
def test_in_every_order_the_newest_text_counts_once(others):
    ids = sorted({post.id for post in others})
    for posts in permutations([ORIGINAL, *others]):
        bench = Bench()
        for post in posts:
            bench.feed(post)
            bench.restart()
        assert texts(bench) == [(post_id, NEW) for post_id in ids]
        lines = summarize(posts).sentences
        assert [(line.text, line.copies) for line in lines] == [(NEW.removesuffix(" #a"), len(ids))]


def test_after_an_edited_post_left_its_window_only_reposts_of_its_new_text_count():
    bench = Bench()
    bench.post(1, text=NEW, edited_at=NOON)
    bench.posts(range(10, 15))
    bench.restart()
    bench.post(2, text=OLD, repost_of="1")
    bench.post(3, text=NEW, repost_of="1")
    bench.post(4, text=OLD, repost_of="1")
    assert texts(bench)[-3:] == [("14", "words"), ("3", NEW), ("4", NEW)]


def test_a_delete_with_a_source_retracts_an_edit_that_named_none():
    bench = Bench(threshold=1)
    bench.post(1, edited=True)
    bench.turn()
    bench.delete(1, "x")
    bench.post(1, edited=True)
    assert (bench.turn()[0].retracted, bench.held()) == (("1",), [])


def test_an_edit_without_a_source_does_not_void_a_later_namesake_under_another_hashtag():
    bench = Bench()
    bench.post(1, "a", edited=True)
    bench.post(1, "b", source="x")
    assert bench.held("a") == bench.held("b") == ["1"]


def test_an_undated_edit_replaces_one_that_release_0_1_0_stored():
    bench = Bench()
    body = json.encode(Post(MIDDLE, "1", edited=True))
    bench.partition.tombstones.add("1", None, bench.now, bench.now)
    bench.partition.add(Arrival({"a": "a"}, "1", None, None, bench.now, bench.now, body), bench.now)
    bench.restart()
    bench.post(1, text=NEW, edited=True)
    assert texts(bench) == [("1", NEW)]


def test_an_edited_post_without_a_source_outlives_its_unedited_namesake():
    bench = Bench()
    for post in (ORIGINAL, Post(MIDDLE, "1"), Post(NEW, "1", edited=True)):
        bench.feed(post)
    bench.delete(1, "x")
    assert texts(bench) == [("1", NEW)]


def test_a_post_filed_under_two_sources_counts_once_when_edits_join_them():
    bench = Bench()
    for post in (ORIGINAL, Post(OLD, "1"), Post(MIDDLE, "1", edited=True)):
        bench.feed(post)
    for text in (MIDDLE, NEW):
        bench.post(1, text=text, source="x", edited=True)
    assert texts(bench) == [("1", NEW)]
