import gc
import tracemalloc

import pytest

from consumer.windows.eviction import memory_used
from tests.service.bench import Bench


def flood(bench, count):
    records = []
    for number in range(count):
        bench.post(f"once{number}", f"once{number}")
        if number % 100 == 99:
            records += bench.turn(after=0.1)
            assert memory_used([bench.partition]) <= bench.settings.memory_bytes * 1.01
    return records


def test_one_off_hashtags_push_out_no_real_topic():
    bench = Bench(memory_mb=1, threshold=10, window_posts=100)
    bench.posts(range(1, 11), "summarized")
    bench.posts(range(1, 4), "growing")
    bench.turn()
    assert bench.workers.cache_bytes == 0 or bench.workers.cache_bytes <= 1 << 18
    flood(bench, 10_000)
    assert (len(bench.held("summarized")), len(bench.held("growing"))) == (10, 3)
    assert bench.count("evictions_total", kind="unsummarized") == 10_002 - len(bench.partition.windows)
    assert len(bench.stored) < 1100


def test_a_new_topic_can_grow_although_summarized_ones_fill_the_budget():
    bench, records = Bench(memory_mb=1, threshold=10, window_posts=100), []
    for number in range(150):
        for post_id in range(10):
            bench.post(10 * number + post_id, f"old{number}", text="x" * 2000)
        if number >= 100 and number % 5 == 0:
            bench.post(f"slow{number}", "slow")
        records += bench.turn(after=1)
    records += bench.turn(after=1)
    assert bench.count("evictions_total", kind="summarized") > 50
    assert [record.window.posts for record in records if record.hashtag == "slow"] == [10]


def test_cached_analysis_goes_before_any_window():
    bench = Bench(memory_mb=8)
    bench.turn()
    assert bench.workers.cache_bytes == 2 << 20
    flood(bench, 7_500)
    assert (bench.workers.cache_bytes, bench.count("evictions_total", kind="unsummarized")) == (0, 0)


def test_a_window_is_published_before_it_is_evicted():
    bench, records = Bench(memory_mb=1, room=1), []
    for name in "abcdef":
        for post_id in (1, 2, 3):
            bench.post(post_id, name, text="x" * 90_000)
    assert bench.processor.is_full()
    for _ in range(8):
        records += bench.turn(after=1)
    assert sorted(record.hashtag for record in records) == list("abcdef")
    assert bench.count("evictions_total", kind="summarized") == 3
    assert not bench.processor.is_full()


def test_a_flood_of_deletes_stays_within_its_share():
    bench = Bench(memory_mb=1)
    for number in range(5000):
        bench.delete(number)
    bench.turn()
    assert memory_used([bench.partition]) <= 1 << 18
    assert bench.count("evictions_total", kind="ids") > 0


@pytest.mark.parametrize(("hashtags", "batch"), [(5, 1), (5, 500), (5000, 500)])
def test_the_estimate_is_close_to_what_python_really_holds(hashtags, batch):
    bench = Bench(window_posts=2000, threshold=10**6)
    gc.collect()
    tracemalloc.start()
    for number in range(5000):
        bench.now += 0.001
        bench.post(
            10**18 + number, f"tag{number % hashtags}", text="字" * 100, author=f"u{number}", source="x"
        )
        if number % batch == 0:
            bench.processor.committed(bench.now)
    bench.processor.committed(bench.now)
    real = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 0.95 * real <= memory_used([bench.partition]) <= 1.4 * real
