import threading
import tracemalloc

import pytest
from msgspec.structs import replace

from consumer.dashboard import Board
from consumer.dashboard.history import REVISIONS
from consumer.trends.volume import DAY, HOUR
from tests.service.records import CONTESTED, HEADLINE, NOON, record, said, steady


def board_of(*records, now=NOON, **options):
    board = Board(now=lambda: now, **options)
    for summary in records:
        board.add(summary)
    return board


def ranked(board, search=""):
    return [row.hashtag for row in board.ranking(search).hashtags]


def texts(board, revision):
    return [sentence.text for sentence in board.detail("flood", revision).summary.sentences]


@pytest.mark.parametrize("replayed_after", [0, 900 * DAY])
def test_rising_comes_before_large_and_large_before_quiet(replayed_after):
    now = NOON + replayed_after
    board = board_of(
        record("rising", posts=steady(30, 1), made=now),
        record("large", posts=steady(200, 12), made=now),
        record("gone-quiet", posts=steady(500, 1, end=NOON - 8 * HOUR), made=now),
        record("no-trend", trend=None, made=now),
        now=now,
    )
    assert ranked(board) == ["rising", "large", "gone-quiet", "no-trend"]
    assert board.ranking().clock.timestamp() == pytest.approx(NOON, abs=60)


def test_scores_sink_while_nothing_arrives():
    assert board_of(record(), now=NOON + 60).detail("flood").score == pytest.approx(20, abs=0.1)
    assert board_of(record(), now=NOON + 60 + HOUR).detail("flood").score == pytest.approx(5, abs=0.1)


def test_an_undated_hashtag_does_not_move_the_clock_of_a_replay():
    now = NOON + 900 * DAY
    replayed = [record(name, made=now) for name in "abc"]
    board = board_of(*replayed, record("undated", posts=steady(9, 1, end=now), made=now), now=now)
    assert board.ranking().clock.timestamp() == pytest.approx(NOON, abs=60)


def test_search_folds_case_and_width_and_puts_names_first():
    board = board_of(
        record("storm", sentences=[said("A Flood shut the bridge")], posts=steady(90, 1)),
        record("floodwatch", posts=steady(50, 1)),
        record("flood"),
        record("国际博物馆日"),
    )
    assert ranked(board, "＃ＦＬＯＯＤ") == ["flood", "floodwatch", "storm"]
    assert ranked(board, "bridge flood") == ["storm"]
    assert ranked(board, "#博物馆#") == ["国际博物馆日"]
    assert board.detail("#Flood").summary.hashtag == "flood"


def test_a_deleted_post_leaves_every_revision_with_its_reposts_and_headlines():
    kept = said("Kept", "3")
    board = board_of(
        record("flood", 1, [said("Secret"), kept], headline=HEADLINE),
        record("flood", 2, [said("RT Secret", "8", repost_of="1"), kept]),
        record("flood", 3, [kept], headline=HEADLINE),
        record("flood", 4, [kept], retracted=("1",)),
    )
    for revision in (1, 2, 3):
        assert texts(board, revision) == ["Kept"]
        earlier = board.detail("flood", revision).summary
        assert (earlier.headline, earlier.key_bigrams) == (None, ())
    assert "Secret" not in repr(board.detail("flood"))
    assert ranked(board, "secret") == []


def test_an_edit_removes_the_old_text_and_keeps_the_new_until_it_is_deleted():
    board = board_of(
        record("flood", 1, [said("Ten dead")]),
        record("flood", 2, [said("Ten hurt")], retracted=("1",)),
        record("flood", 3, [said("Ten hurt")], retracted=("1",)),
    )
    assert [texts(board, revision) for revision in (1, 2, 3)] == [[], ["Ten hurt"], ["Ten hurt"]]
    board.add(record("flood", 4, [], retracted=("1",)))
    assert "Ten" not in repr(board.detail("flood", 2))


@pytest.mark.parametrize(
    ("post_id", "trace", "change"),
    [
        ("4", "ravi", {"support": replace(CONTESTED.support, examples=())}),
        ("5", "Five people", {"replaces": None}),
        ("6", "nobody died", {"disputed": None}),
    ],
)
@pytest.mark.parametrize("line_stays", [True, False])
def test_a_deleted_example_or_rival_leaves_earlier_revisions(post_id, trace, change, line_stays):
    board, left = board_of(record("flood", 1, [CONTESTED])), replace(CONTESTED, **change)
    assert trace in repr(board.detail("flood", 1))
    board.add(record("flood", 2, [left] if line_stays else [], retracted=(post_id,)))
    detail = board.detail("flood", 1)
    assert (detail.summary.sentences, detail.summary.key_bigrams) == ((left,), ())
    assert trace not in repr(detail)


def test_a_deleted_repost_is_no_example_of_another_line():
    lines = [CONTESTED, said("RT Secret", "4", repost_of="9")]
    board = board_of(record("flood", 1, lines), record("flood", 2, [], retracted=("9",)))
    assert texts(board, 1) == [CONTESTED.text]
    assert "ravi" not in repr(board.detail("flood", 1))


def test_an_edit_that_keeps_a_line_still_removes_a_rival_from_the_same_post():
    line = replace(CONTESTED, post_id="5")
    edited = replace(line, replaces=None)
    board = board_of(record("flood", 1, [line]), record("flood", 2, [edited], retracted=("5",)))
    assert board.detail("flood", 1).summary.sentences == (edited,)


def test_a_record_read_again_cannot_bring_a_deleted_post_back():
    first = record("flood", 1, [said("Secret")])
    board = board_of(first, record("flood", 2, [], retracted=("1",)), first)
    assert "Secret" not in repr(board.detail("flood"))


def test_a_new_window_starts_the_history_again():
    board = board_of(record("flood", 8), record("flood", 1, [said("Again")], window_id="next"))
    assert [line.revision for line in board.detail("flood").revisions] == [1]
    assert texts(board, None) == ["Again"]


def test_only_the_latest_revisions_are_kept():
    detail = board_of(*(record("flood", revision) for revision in range(1, 80))).detail("flood", 2)
    assert [line.revision for line in detail.revisions] == list(range(79, 79 - REVISIONS, -1))
    assert detail.summary.revision == 79


def test_nothing_outlives_the_reporting_of_its_deletion():
    records = [record("old"), record("flood", 1), record("flood", 2, made=NOON + 2 * DAY)]
    board = board_of(*records, now=NOON + 8 * DAY)
    assert ranked(board) == ["flood"]
    assert [line.revision for line in board.detail("flood").revisions] == [2]


def test_memory_stays_within_the_budget_and_the_stalest_hashtags_go():
    board = board_of(max_bytes=500_000)
    tracemalloc.start()
    for number in range(300):
        board.add(record(f"t{number}", 1, [said(f"{n}号桥" * 40, f"{number}-{n}") for n in range(10)]))
        board.add(record("busy", number + 1))
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert used < 600_000
    assert board.detail("t0") is None
    assert board.detail("t299").summary.revision == 1
    assert len(board.detail("busy").revisions) == REVISIONS


def test_readers_and_a_writer_share_it():
    board = board_of()
    records = [record(f"t{number % 200}", 1 + number // 200, trend=None) for number in range(4000)]
    writer = threading.Thread(target=lambda: list(map(board.add, records)))
    writer.start()
    while writer.is_alive():
        for row in board.ranking(limit=3).hashtags:
            assert board.detail(row.hashtag).summary.hashtag == row.hashtag
    assert board.ranking().total == 200
