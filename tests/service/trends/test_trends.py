import os
import random
import subprocess
import sys
from collections import Counter
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import msgpack

from consumer.trends.score import score_at, trend
from consumer.trends.volume import DAY, HOUR, Volume, post_time
from tests.service.records import NOON, steady


def volume_of(posts):
    volume = Volume()
    for post in posts:
        volume.add(*post)
    return volume


def windowed(posts, size=2000):
    return trend(volume_of(posts[:-size]), posts[-size:])


def test_the_score_of_a_worked_example():
    # 50 authors where 10 were expected: 40² / (50 + 10 + 1.5²).
    result = windowed(steady(10, 30, end=NOON - HOUR) + steady(50, 1, name="b"))
    assert (result.authors, result.expected) == (50, 10)
    assert result.score == pytest.approx(1600 / 62.25, abs=0.001)
    assert result.as_of.timestamp() == NOON - 1


@pytest.mark.parametrize(("authors_an_hour", "hours"), [(500, 4), (300, 12), (3000, 30)])
def test_a_rising_hashtag_outranks_a_large_steady_one(authors_an_hour, hours):
    rising = windowed(steady(4, 8, end=NOON - HOUR) + steady(50, 1, name="b"))
    assert rising.score > windowed(steady(authors_an_hour, hours)).score


@pytest.mark.parametrize("window", [10, 2000])
def test_a_few_loud_accounts_make_no_trend(window):
    result = windowed([(time, f"bot{int(time) % 3}") for time, _ in steady(900, 1)], window)
    assert (result.score, result.authors) == (0, 3)


def test_posts_without_authors_each_count_as_one():
    assert windowed([(time, None) for time, _ in steady(90, 1)], 30).authors == 90


def test_a_score_halves_every_half_hour_and_never_grows():
    result = windowed(steady(40, 1))
    assert score_at(result, NOON - 1 + HOUR) == pytest.approx(result.score / 4)
    assert score_at(result, NOON - DAY) == result.score


def test_a_late_post_does_not_sink_a_hashtag_faster_than_silence():
    burst = steady(100, 1)
    later = windowed([*burst, (NOON + 2 * HOUR, "late")])
    assert later.score == pytest.approx(score_at(windowed(burst), NOON + 2 * HOUR), rel=0.01)


@pytest.mark.parametrize("order", ["oldest first", "newest first", "shuffled"])
def test_a_day_keeps_its_shape_beyond_the_window(order):
    shape = [50 * (1 + hour % 7) for hour in range(24)]
    posts = [post for hour, size in enumerate(shape) for post in steady(size, 1, NOON - (23 - hour) * HOUR)]
    {"newest first": list.reverse, "shuffled": random.Random(1).shuffle}.get(order, list.sort)(posts)
    volume = windowed(posts, 100).volume
    assert (volume.start.timestamp(), volume.bucket_seconds) == (NOON - DAY, HOUR)
    assert list(volume.posts) == shape
    assert list(volume.authors) == pytest.approx(shape, rel=0.35)


def test_an_event_of_many_days_has_a_daily_series():
    shape = [10, 700, 300, 0, 40, 20]
    posts = [(NOON + day * DAY + n, f"a{n}") for day, size in enumerate(shape) for n in range(size)]
    assert list(windowed(posts, 15).daily.posts) == shape
    assert windowed(posts[:10]).daily is None


def test_post_time_is_never_after_arrival():
    assert post_time(datetime(2020, 1, 1, tzinfo=UTC), NOON) == 1577836800
    assert post_time(datetime.max.replace(tzinfo=UTC), NOON) == post_time(None, NOON) == NOON
    assert post_time(datetime.min.replace(tzinfo=UTC), NOON) == 0


@pytest.mark.parametrize(("strays", "ahead"), [(1, 2 * DAY), (200, 900 * DAY)])
@pytest.mark.parametrize("window", [1, 5000])
def test_stray_dates_in_an_old_dump_leave_its_trend_alone(strays, ahead, window):
    posts = steady(20, 9, end=NOON - HOUR) + steady(200, 1, name="b")
    mixed = windowed([(NOON + ahead, "stray")] * strays + posts, window)
    clean = windowed(posts, window)
    assert (mixed.as_of, mixed.volume, mixed.score) == (clean.as_of, clean.volume, clean.score)


def test_a_volume_is_one_byte_empty_and_small_when_full():
    assert len(msgpack.encode(Volume())) == 1
    assert len(msgpack.encode(volume_of(steady(30, 24 * 90)))) < 5500


def test_a_volume_is_the_same_in_every_process():
    program = (
        "from consumer.trends.volume import Volume; v = Volume(); v.add(5, '甲'); v.add(9, 'b'); print(v)"
    )
    other = subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": "7"})
    assert other.decode().strip() == str(volume_of([(5, "甲"), (9, "b")]))


POSTS = st.lists(st.tuples(st.floats(NOON - 20 * DAY, NOON), st.none() | st.text(max_size=2)), max_size=150)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(POSTS, POSTS)
def test_any_posts_are_counted_once_and_the_past_is_left_unchanged(left, held):
    past = volume_of(left)
    stored = msgpack.encode(past)
    result = trend(past, held)
    assert msgpack.encode(past) == stored
    assert trend(msgpack.decode(stored, type=Volume), held) == result == trend(volume_of(left[::-1]), held)
    assert result.score >= 0
    assert all(map(int.__le__, result.volume.authors, result.volume.posts))
    if daily := result.daily:
        days = Counter(int((time - daily.start.timestamp()) // DAY) for time, _ in left + held)
        assert list(daily.posts) == [days[day] for day in range(len(daily.posts))]
