"""The closing lines of a run."""

from consumer.stream.run_counts import RunCounts
from trlda.formats.events import Unreadable


def test_a_post_past_a_limit_is_reported_with_that_limit():
    counts = RunCounts()
    counts.count(Unreadable("too_large", "a row that was reported already", "posts.csv, line 3"))
    counts.count(Unreadable("too_large", "501 hashtags; the limit is 500"))
    report = counts.report("Read", 50)
    assert "501 hashtags; the limit is 500" in report
    assert "already" not in report
