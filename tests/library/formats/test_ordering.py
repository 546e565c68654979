import tracemalloc
from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from trlda.formats.events import Retraction
from trlda.formats.ordering import oldest_first
from trlda.post import Post


def post(id, minute=None, text="words", **fields):
    time = None if minute is None else datetime(2020, 5, 18, tzinfo=UTC) + timedelta(minutes=minute)
    return Post(text, str(id), time, **fields)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.integers(0, 9), max_size=150), st.sampled_from([1, 1_000, 10**6]))
def test_it_is_a_stable_sort_however_little_fits_in_memory(minutes, run_bytes):
    posts = [post(id, minute) for id, minute in enumerate(minutes)]
    assert list(oldest_first(posts, run_bytes)) == sorted(posts, key=lambda each: each.created_at)


def test_an_undated_post_stays_with_its_neighbour():
    ordered = oldest_first([post("a"), post("d", 9), post("b", 1), post("c")])
    assert [each.id for each in ordered] == ["a", "b", "c", "d"]


def test_retractions_and_edits_come_after_what_they_change():
    gone, edit = Retraction(id="new", deleted=True), post("middle", edited=True)
    new, middle, old = post("new", 9), post("middle", 5), post("old", 1)
    assert list(oldest_first([new, middle, old, gone, edit])) == [old, middle, new, gone, edit]


def test_memory_stays_near_the_size_of_one_run():
    newest_first = (post(id, -id, text="a" * 10_000) for id in range(3_000))
    tracemalloc.start()
    ids = [int(each.id) for each in oldest_first(newest_first, run_bytes=1 << 20)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert ids == list(reversed(range(3_000)))
    assert peak < 10_000_000  # A third of what passed through.
