"""One post that is seen again: under another server's id, or with a label."""

from datetime import UTC, datetime
from itertools import permutations

import pytest

from consumer.summaries.build import Topic
from tests.service.bench import Bench

DAY = 86400
URI = "https://a.example/1"


def status(bench, post_id, hashtag="a", **fields):
    bench.post(post_id, hashtag, source="m", canonical_id=None if post_id == URI else URI, **fields)


def posts(bench, hashtag="a"):
    return Topic.of(hashtag, bench.partition.windows.get(hashtag, ())).posts


@pytest.mark.parametrize("ids", list(permutations(["here", "there", URI], 2)))
@pytest.mark.parametrize("deleted", [0, 1])
@pytest.mark.parametrize("days", [0, 8])
def test_two_servers_ids_are_one_post_which_either_delete_retracts(ids, deleted, days):
    bench = Bench(threshold=1)
    for post_id in ids:
        status(bench, post_id)
        bench.restart()
    assert [record.window.posts for record in bench.turn()] == [1]
    bench.turn(after=days * DAY)
    bench.restart()
    bench.delete(ids[deleted], "x")
    assert bench.turn() == []
    bench.delete(ids[deleted], "m")
    assert [(record.retracted, record.window.posts) for record in bench.turn()] == [((ids[0],), 0)]


@pytest.mark.parametrize("deleted", ["here", "there", URI])
def test_in_any_order_a_delete_takes_the_post_and_each_servers_reposts(deleted):
    for steps in permutations(["here", "there", "repost here", "repost there", "delete"]):
        bench = Bench()
        for step in steps:
            if step == "delete":
                bench.delete(deleted, "m")
            elif step.startswith("repost"):
                bench.post(step, source="m", repost_of=step.split()[1])
            else:
                status(bench, step)
        assert bench.held() == [], steps


def test_in_any_order_one_servers_edit_reaches_the_post_and_each_servers_reposts():
    for steps in permutations(["here", "there", "repost here", "repost there", "edit"]):
        bench = Bench()
        for step in steps:
            if step == "edit":
                status(bench, "there", text="new", edited=True)
            elif step.startswith("repost"):
                bench.post(step, text="old", source="m", repost_of=step.split()[1])
            else:
                status(bench, step, text="old")
        assert [post.text for post in posts(bench)] == ["new"] * 3, steps


@pytest.mark.parametrize("seen_again", [[], ["here"], ["there", "here"]])
def test_a_post_that_was_stored_without_its_canonical_id_is_still_deleted(seen_again):
    bench = Bench(threshold=1)
    bench.post("here", source="m")
    bench.turn()
    for post_id in seen_again:
        status(bench, post_id)
    assert len(bench.held()) == 1
    bench.delete("here", "m")
    assert ("here" in bench.turn()[0].retracted, bench.held()) == (True, [])


@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize("left_the_window", [False, True])
def test_a_repeat_with_a_label_retracts_the_post_and_its_reposts(edited, left_the_window):
    bench = Bench()
    bench.post(1, "a b", text="private", edited=edited)
    bench.post(2, text="private", repost_of="1")
    bench.post(3)
    bench.turn()
    bench.posts(range(10, 14) if left_the_window else ())
    bench.turn()
    bench.post(1, text="private", source="other", quotable=False, hashtag="c")
    assert bench.turn() == []
    bench.post(1, "a b", text="private", quotable=False)
    bench.restart()
    [record] = bench.turn()
    assert (record.retracted, record.sentences[0].post_id) == (("1",), "3")
    assert record.window.posts == (5 if left_the_window else 3)
    bench.post(1, "a b d", text="private")
    bench.post(4, text="private", repost_of="1")
    assert "4" in bench.held()
    assert not [
        post for name in "abd" for post in posts(bench, name) if post.quotable and post.text == "private"
    ]


@pytest.mark.parametrize("left_the_window", [False, True])
def test_a_draft_that_quotes_a_post_labelled_meanwhile_is_never_published(left_the_window):
    bench = Bench()
    bench.posts([1, 2, 3])
    bench.start()
    bench.posts(range(10, 15) if left_the_window else ())
    bench.post(1, quotable=False)
    assert bench.finish() == []


def test_a_later_edit_may_be_quoted_again():
    bench = Bench()
    bench.post(1, quotable=False)
    bench.post(1, text="new", edited=True)
    bench.post(2, text="new", repost_of="1")
    assert [post.quotable for post in posts(bench)] == [True, True]


def test_an_edit_that_is_sent_again_does_not_undo_a_label():
    bench, edited_at = Bench(), datetime(2026, 1, 1, tzinfo=UTC)
    bench.post(1, edited_at=edited_at)
    bench.post(1, quotable=False)
    bench.post(1, "a b", edited_at=edited_at)
    assert [post.quotable for name in "ab" for post in posts(bench, name)] == [False, False]


def test_ids_past_the_limit_of_one_canonical_id_are_posts_of_their_own():
    bench = Bench()
    for post_id in range(34):
        status(bench, post_id)
    assert bench.held() == ["0", "32", "33"]
    bench.delete(31, "m")
    bench.delete(33, "m")
    assert bench.held() == ["32"]
