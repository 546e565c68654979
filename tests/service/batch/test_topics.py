import pytest

from consumer.batch.topics import count_mentions, fill_windows
from consumer.settings import HashtagSettings
from trlda import Post


@pytest.mark.parametrize(("others", "exact"), [(70, True), (7000, False)])
def test_mentions_are_counted_in_a_small_dump_and_estimated_in_a_large_one(others, exact):
    texts = ["#flood #rain"] * 5 + ["Floodlights #rain" if at % 7 else "A FLOOD" for at in range(others)]
    windows = fill_windows(map(Post, texts), HashtagSettings())
    assert count_mentions("flood", windows) == (pytest.approx(others / 7, rel=0.05), exact)
