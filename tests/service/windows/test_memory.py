import gc
import tracemalloc

import pytest

from consumer.windows.quotes import Quote
from tests.service.bench import Bench


def flood(bench, count, first=0):
    records = []
    for number in range(first, first + count):
        bench.post(f"once{number}", f"once{number}")
        if number % 100 == 99:
            records += bench.turn(after=0.1)
            assert bench.memory() <= bench.settings.memory_bytes * 1.01
    return records


def test_one_off_hashtags_push_out_no_real_topic():
    bench = Bench(memory_mb=1, threshold=10, window_posts=100)
    bench.posts(range(1, 11), "summarized")
    bench.posts(range(1, 4), "growing")
    bench.turn()
    assert bench.workers.cache_bytes == 0 or bench.workers.cache_bytes <= 1 << 18
    for number in range(4, 9):
        flood(bench, 2_000, first=2_000 * number)
        bench.post(number, "growing")
    assert (len(bench.held("summarized")), len(bench.held("growing"))) == (10, 8)
    assert bench.count("evictions_total", kind="unsummarized") == 10_002 - len(bench.partition.windows)
    assert len(bench.stored) < 1100


def test_dead_windows_of_two_posts_leave_room_for_a_slow_hashtag_among_one_off_ones():
    bench, records = Bench(memory_mb=1, threshold=10, window_posts=100), []
    for number in range(1000):
        bench.posts([2 * number, 2 * number + 1], f"dead{number}")
    bench.turn()
    bench.turn(after=3600)
    for number in range(10):
        bench.post(f"slow{number}", "slow")
        records += flood(bench, 200, first=200 * number)
    assert [(record.hashtag, record.window.posts) for record in records] == [("slow", 10)]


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
    flood(bench, 6_900)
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


def test_a_flood_of_deletes_or_edits_stays_within_its_share_and_pushes_out_no_quote():
    bench = Bench(memory_mb=1)
    bench.posts(["quoted", *range(4)])
    bench.turn()
    bench.posts(range(4, 9))
    for number in range(8000):
        bench.now += 0.001
        bench.delete(f"stray{number}")
        bench.post(f"edit{number}", "", edited=True)
    for _ in range(3):
        bench.turn()
    assert bench.memory() <= 1.1 * (1 << 18)
    assert bench.count("evictions_total", kind="ids") > 0
    bench.post("stray7999")
    bench.delete("quoted")
    assert bench.turn()[0].retracted == ("quoted",)
    assert "stray7999" not in bench.held()


def test_a_summary_whose_quotes_there_is_no_room_for_is_retracted_unless_its_window_lives():
    bench, records = Bench(memory_mb=2, threshold=1, window_hours=1), []
    bench.post("gone", "gone")
    bench.turn()
    bench.turn(after=3500)
    bench.post("alive", "alive")
    bench.turn()
    bench.turn(after=200)
    for number in range(8000):
        bench.partition.quotes.add(Quote(f"filler{number}", None, "alive", f"filler{number}"), bench.now)
    records += bench.turn(after=100) + bench.turn()
    assert [(each.hashtag, each.retracted, each.sentences) for each in records] == [("gone", ("gone",), ())]
    bench.delete("alive")
    assert bench.turn()[0].retracted == ("alive",)


def test_the_estimate_of_remembered_ids_is_close_to_what_python_really_holds():
    bench = Bench()
    gc.collect()
    tracemalloc.start()
    for number in range(20_000):
        bench.delete(10**18 + number)
        bench.partition.quotes.add(Quote(str(number), "x", "flood", str(number), f"u{number}"), bench.now)
    estimate = bench.memory()
    real = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 0.95 * real <= estimate <= 1.4 * real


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
    assert 0.95 * real <= bench.memory() <= 1.4 * real
