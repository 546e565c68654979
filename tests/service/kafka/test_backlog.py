from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from consumer.kafka.backlog import PartitionQueue, in_time_order

NOW, DAY = 1_800_000_000, 86400


def queue(times, clock=None, is_whole=True):
    sizes = {f"serialized_{part}_size": 1 for part in ("key", "value", "header")}
    made = PartitionQueue(0, clock)
    made.extend([SimpleNamespace(offset=at, timestamp=each * 1000, **sizes) for at, each in enumerate(times)])
    made.note_end(len(times) + (not is_whole), NOW)
    return made


def arrivals(*queues):
    return [arrived for _, arrived in in_time_order(queues, NOW)]


@given(st.lists(st.lists(st.integers(NOW - 3 * DAY, NOW), min_size=1).map(sorted), max_size=5))
def test_partitions_are_merged_by_time(partitions):
    assert arrivals(*map(queue, partitions)) == sorted(time for times in partitions for time in times)


def test_the_others_wait_for_a_partition_that_has_more_to_fetch_but_not_for_ever(monkeypatch):
    slow, fast = queue([NOW - 900], is_whole=False), queue([NOW - 1000, NOW - 500])
    assert arrivals(slow, fast) == [NOW - 1000, NOW - 900]
    monkeypatch.setattr("consumer.kafka.backlog._PATIENCE_SECONDS", -1)
    assert arrivals(slow, fast) == [NOW - 500]


@pytest.mark.parametrize("wrong", [-0.001, NOW - 999 * DAY, NOW - 2 * DAY, NOW + DAY])
def test_a_timestamp_that_cannot_be_true_is_ignored_and_holds_up_nothing(wrong):
    odd, other = queue([NOW - DAY, wrong, NOW - DAY + 20]), queue([NOW - DAY + 10, NOW - 5])
    assert arrivals(odd, other) == [NOW - DAY, NOW - DAY + 10, NOW, NOW - DAY + 20, NOW - 5]


@pytest.mark.parametrize("clock", [None, NOW - DAY])
def test_an_old_dump_with_its_own_dates_arrives_now(clock):
    assert arrivals(queue([NOW - 400 * DAY, NOW - 90 * DAY, NOW - 3 * DAY], clock)) == [NOW] * 3


def test_such_a_dump_takes_turns_with_other_partitions():
    dump, live = queue([1] * 1000, NOW - DAY), queue([NOW - 300, NOW - 200, NOW - 100])
    assert arrivals(dump, live).index(NOW - 100) < 10
