from concurrent.futures.process import BrokenProcessPool

from consumer.summaries.jobs import Outcome
from tests.service.bench import Bench
from trlda.context.results import Background, Page


def brief(records):
    return [(each.hashtag, each.revision, each.trigger, each.window.new_posts) for each in records]


def test_threshold_then_quiet():
    bench = Bench()
    bench.posts([1, 2])
    assert bench.turn(after=3600) == []
    bench.post(3)
    assert brief(bench.turn()) == [("a", 1, "threshold", 3)]
    bench.post(4)
    assert bench.turn(after=29) == []
    bench.post(5)
    assert brief(bench.turn(after=1)) == [("a", 2, "quiet", 2)]
    assert bench.turn(after=3600) == []


def test_posts_that_arrive_during_a_job_count_for_the_next():
    bench = Bench()
    bench.posts([1, 2, 3])
    bench.start()
    bench.posts(range(4, 14))
    bench.start()
    assert brief(bench.finish()) == [("a", 1, "threshold", 3)]
    assert brief(bench.turn()) == [("a", 2, "threshold", 10)]


def test_under_overload_a_hot_hashtag_starves_no_other():
    bench, order = Bench(room=1), []
    bench.posts(range(100, 103), "hot")
    bench.now += 1
    bench.posts(range(3), "calm")
    bench.post(7, "calm")
    for turn in range(3):
        bench.posts(range(200 + 50 * turn, 250 + 50 * turn), "hot")
        order += [record.hashtag for record in bench.turn(after=1)]
    assert order == ["hot", "calm", "hot"]


def test_what_is_due_or_quiet_survives_a_restart():
    bench = Bench()
    bench.posts([1, 2, 3])
    bench.start()
    bench.restart()
    assert brief(bench.turn()) == [("a", 1, "threshold", 3)]
    bench.post(4)
    bench.restart()
    assert brief(bench.turn(after=30)) == [("a", 2, "quiet", 1)]


def test_a_result_is_dropped_when_its_partition_moved():
    bench = Bench()
    bench.posts([1, 2, 3])
    bench.start()
    bench.processor.assign({0: Bench().partition}, bench.now)
    assert bench.finish() == []


def test_a_failure_harms_no_other_hashtag_and_is_not_met_again():
    bench = Bench()
    bench.posts([1, 2, 3], "a b")
    bench.start()
    assert brief(bench.finish(failing={"a"})) == [("b", 1, "threshold", 3)]
    bench.restart()
    assert bench.turn(after=60) == []
    assert bench.count("refresh_failures_total") == 1
    bench.posts([4, 5, 6])
    assert brief(bench.turn()) == [("a", 1, "threshold", 6)]


def test_a_hashtag_that_keeps_killing_its_worker_is_passed_over():
    bench = Bench()
    bench.posts([1, 2, 3], "a b")
    for _ in range(3):
        bench.start()
        while bench.workers.jobs:
            bench.workers.jobs.pop()[1].set_exception(BrokenProcessPool())
        assert bench.finish() == []
    assert brief(bench.turn()) == [("b", 1, "threshold", 3)]
    assert bench.count("refresh_failures_total") == 1


def test_late_background_brings_a_revision_and_is_then_kept():
    background = Background(language="en", text="About a.", pages=(Page("A", "https://example.org/A"),))
    bench = Bench()
    bench.workers.has_context = True
    bench.posts([1, 2, 3])
    assert bench.turn()[0].context is None
    assert bench.turn() == []
    bench.workers.lookups.pop().set_result(Outcome(background, 0))
    assert [(each.revision, each.trigger, each.context) for each in bench.turn() + bench.turn()] == [
        (2, "context", background)
    ]
    bench.restart()
    bench.post(4)
    assert bench.turn(after=30)[0].context == background
    assert bench.turn() == bench.workers.lookups == []
