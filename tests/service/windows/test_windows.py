import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from consumer.windows import changelog
from consumer.windows.changes import Arrival, pack, unpack
from consumer.windows.envelope import LaterFormatError
from tests.service.bench import Bench
from trlda import Post

DAY = 86400
_ids = st.integers(1, 12).map(str)
_steps = st.lists(
    st.one_of(
        st.tuples(st.sampled_from(["post", "post", "edit"]), _ids, st.sampled_from(["a", "b", "a b"])),
        st.tuples(st.just("delete"), _ids),
        st.tuples(st.sampled_from(["commit", "restart", "start", "finish"])),
    ),
    max_size=60,
)


@given(_steps)
def test_windows_follow_a_plain_model_through_restarts(steps):
    bench, model, void, records = Bench(), {"a": [], "b": []}, set(), []
    deleted, arrivals = set(), dict.fromkeys("ab", 0)
    left = {"a": set(), "b": set()}
    for step, *arguments in steps:
        bench.now += 0.01
        if step in ("post", "edit"):
            post_id, hashtags = arguments
            bench.post(post_id, hashtags, edited=step == "edit")
            if post_id in deleted or (step == "post" and post_id in void):
                continue
            for name, ids in model.items():
                if name in hashtags and post_id not in {*ids, *left[name]}:
                    left[name].update(ids[:-4])
                    model[name] = [*ids, post_id][-5:]
                    arrivals[name] += 1
                elif name not in hashtags and step == "edit" and post_id in ids:
                    ids.remove(post_id)
            void |= {post_id} if step == "edit" else set()
        elif step == "delete":
            bench.delete(*arguments)
            deleted.update(arguments)
            model = {name: [each for each in ids if each not in deleted] for name, ids in model.items()}
        else:
            records += getattr(bench, step)() or []
        assert {name: bench.held(name) for name in model} == model
        assert bench.partition.size()[0] == sum(map(len, model.values()))
    for _ in range(4):
        records += bench.turn(after=31)
    for name, count in arrivals.items():
        own = [record for record in records if record.hashtag == name]
        assert [record.revision for record in own] == list(range(1, len(own) + 1))
        assert sum(record.window.new_posts for record in own) == (count if count >= 3 else 0)
        quoted = {line.post_id for record in own for line in record.sentences}
        assert quoted & deleted <= {post_id for record in own for post_id in record.retracted}


@given(st.lists(st.integers(0, 200_000), max_size=12))
def test_packing_keeps_every_change_in_order_and_within_a_message(sizes):
    changes = [Arrival({"a": "A"}, str(at), None, None, 0, 1, b"x" * size) for at, size in enumerate(sizes)]
    records = list(pack(changes))
    assert [change for record in records for change in unpack(record)] == changes
    assert max(map(len, records)) < 210_000


def test_a_dump_replayed_twice_neither_adds_volume_nor_moves_the_window_back():
    bench = Bench()
    bench.posts(range(200))
    [first] = bench.turn()
    bench.turn(after=3600)
    bench.restart()
    bench.posts([*range(150), 200])
    [second] = bench.turn(after=31)
    assert bench.held() == ["196", "197", "198", "199", "200"]
    assert (sum(first.trend.volume.posts), sum(second.trend.volume.posts)) == (200, 201)
    assert bench.count("posts_passed_over_total", reason="duplicate") == 150


def test_a_post_that_left_one_window_still_counts_in_another_and_from_another_source():
    bench = Bench()
    bench.posts(range(10))
    bench.posts(range(10, 20), "b")
    bench.post(0, "a b")
    bench.post(1, source="x")
    assert (bench.held("a"), bench.held("b")) == (list("67891"), ["16", "17", "18", "19", "0"])


@given(st.lists(st.tuples(st.integers(0, 20), st.sampled_from(["", "", "commit", "restart"])), max_size=40))
def test_a_window_holds_the_latest_to_arrive_in_whatever_order_they_are_read(steps):
    bench, start = Bench(), Bench().now
    for number, (seconds, step) in enumerate(steps):
        bench.now = start + seconds
        bench.post(number)
        if step:
            getattr(bench, step)()
    latest = sorted(range(len(steps)), key=lambda number: steps[number][0])[-5:]
    assert sorted(map(int, bench.held())) == sorted(latest)


def test_a_backlog_does_not_expire_while_it_is_being_read():
    bench, records = Bench(threshold=5), []
    for number in range(5):
        change = bench.processor.pipeline.route(Post("#a", str(number)), "", bench.now - 3 * DAY)
        bench.processor.pipeline.apply(0, change, bench.now)
        records += bench.turn(after=61)
    assert [record.window.posts for record in records] == [5]
    bench.turn(after=61)
    bench.turn(after=61)
    assert bench.held() == []


def test_ids_of_different_sources_and_posts_without_ids_never_merge():
    bench = Bench()
    for source in ("x", "mastodon", None):
        bench.post(1, source=source)
    bench.posts([None, None])
    assert len(bench.held()) == 5
    bench.delete(1, "x")
    assert [entry.source for entry in bench.partition.windows["a"]] == ["mastodon", None, None, None]


def test_post_time_does_not_age_a_post_but_arrival_does():
    bench = Bench()
    bench.post(1, created_at=datetime(1999, 1, 1, tzinfo=UTC))
    bench.now += DAY - 10
    bench.post(2, created_at=datetime(2999, 1, 1, tzinfo=UTC))
    assert bench.held() == ["1", "2"]
    bench.turn(after=20)
    assert bench.held() == ["2"]
    bench.turn(after=DAY)
    assert (bench.partition.windows, bench.count("windows_expired_total")) == ({}, 1)
    bench.turn(after=7 * DAY)
    assert bench.stored == {}


def test_an_expired_window_comes_back_with_a_new_id():
    bench = Bench()
    bench.posts([1, 2, 3])
    [first] = bench.turn()
    bench.turn(after=DAY + 1)
    bench.posts([1, 2, 3])
    [second] = bench.turn()
    assert second.revision == 1
    assert second.window.id != first.window.id


def test_volume_outlives_the_window_and_a_restart():
    bench = Bench()
    bench.posts(range(1, 21))
    bench.restart()
    [record] = bench.turn()
    assert (record.window.posts, sum(record.trend.volume.posts)) == (5, 20)


def test_the_changelog_does_not_grow_with_traffic():
    bench, keys = Bench(), set()
    for post_id in range(1, 500):
        bench.post(post_id)
        keys.update(key for key, _ in changelog.changes(bench.partition) if b"window" in key)
        bench.commit()
    assert len(keys) <= 7


def test_large_posts_and_large_edits_stay_within_the_caps():
    bench = Bench(window_posts=2000)
    bench.posts(range(1, 41))
    bench.commit()
    for post_id in range(1, 41):
        bench.post(post_id, text="字" * 99_000, edited=True)
    order = bench.held()
    bench.restart()
    assert bench.held() == order == sorted(order, key=int)
    assert bench.partition.windows["a"].bytes <= bench.settings.window_bytes


def test_a_later_format_stops_the_service():
    with pytest.raises(LaterFormatError, match="format 3"):
        unpack(b"\x03\x90")


def test_format_1_as_released_opens_whole():
    """These bytes must never change: a later format adds a migration, and bytes of its own."""
    released = json.loads(Path(__file__).with_name("format-1.json").read_text())
    bench = Bench()
    bench.stored = {key.encode(): bytes.fromhex(value) for key, value in released.items()}
    bench.restart()
    bench.posts([2, 9])
    assert bench.held() == ["3", "4", "5", "6", "9"]
    bench.delete(3)
    [record] = bench.turn()
    assert (record.revision, record.retracted, sum(record.trend.volume.posts)) == (2, ("3",), 5)


def test_posts_that_leave_the_window_during_a_job_count_once_in_its_trend():
    bench = Bench()
    bench.posts(range(1, 11))
    bench.start()
    bench.posts(range(11, 16))
    assert [sum(record.trend.volume.posts) for record in bench.finish() + bench.turn()] == [10, 15]
