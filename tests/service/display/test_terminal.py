import io
import re
import subprocess
import sys
from datetime import UTC, timedelta, timezone

import msgspec
import pytest
from msgspec.structs import asdict, replace
from rich.cells import cell_len

from consumer.display.terminal import show, show_claims, show_summary
from consumer.records import SummaryRecord
from tests.service.records import (
    BACKGROUND,
    CONTESTED,
    HEADLINE,
    HOSTILE,
    REPOSTS,
    at,
    hostile_record,
    record,
    said,
    without_authors,
)
from trlda.post import Post
from trlda.summary import Claim, KeyBigram, Support

CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")


@pytest.fixture
def shown(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def shown(summary, json=False):
        show(summary, json=json)
        return capsys.readouterr().out

    return shown


def test_json_is_one_inert_line_that_reads_back(shown):
    line = shown(hostile_record(), json=True)
    assert len(line.splitlines()) == 1
    assert not CONTROL.search(line)
    assert msgspec.json.decode(line, type=SummaryRecord) == hostile_record()


def test_post_text_is_neither_markup_nor_an_escape(shown, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    coloured = shown(hostile_record())
    text = re.sub("\x1b\\[[0-9;]*m", "", coloured)
    assert text != coloured
    assert "[bold red]:smile:[/]" in " ".join(text.split())
    assert not CONTROL.search(text)


def test_a_revision_marks_new_lines_and_credits_posts(shown):
    sentences = [
        said("Old news.", new=False, author="mei", copies=41, url="https://example.org/1"),
        said("Fresh."),
    ]
    text = shown(record("flood", 7, sentences, spelling="Flood", retracted=("9",)))
    for part in (
        "#Flood",
        "20 posts",
        "revision 7",
        "1 Old news.",
        "2 new Fresh.",
        "river bank",
        "revisions: 9",
    ):
        assert part in text
    assert "41 posts · mei · https://example.org/1" in text


def test_a_line_has_its_support_and_then_what_it_contradicts(shown):
    assert (
        " 1 Twelve people are dead.\n"
        "   81 authors, 1,088 posts since 09:00 · mei · 2024-03-05 11:00\n"
        "   disputed by 4: Police say that nobody died.\n"
        "   replaces: Five people are dead.\n"
    ) in shown(record(sentences=[CONTESTED]))


def test_posts_are_not_called_authors_where_no_author_is_known(shown):
    text = shown(without_authors(record(sentences=[CONTESTED])))
    assert "   1,088 posts since 09:00" in text
    assert "author" not in text


@pytest.mark.parametrize(
    ("first", "written", "since"),
    [
        (at(9, day=4), at(11), "since 2024-03-04 09:00 · 2024-03-05 11:00"),
        (at(9), None, "since 2024-03-05 09:00\n"),
        (None, at(11), "2 posts · 2024-03-05 11:00"),
        (at(9), at(11).astimezone(timezone(timedelta(hours=8))), "since 17:00 · 2024-03-05 19:00"),
    ],
)
def test_support_begins_at_a_time_that_compares_with_the_lines_own(shown, first, written, since):
    line = said("Shut.", created_at=written, support=Support(posts=2, authors=2, first_at=first))
    assert since in shown(record(sentences=[line]))


def test_the_day_of_support_is_that_of_the_chosen_zone(capsys):
    show_summary(record(sentences=[replace(CONTESTED, author=None)]), timezone(timedelta(hours=14)))
    assert "since 2024-03-05 23:00 · 2024-03-06 01:00" in capsys.readouterr().out


def test_a_repost_is_named_as_one_and_its_reposter_never_as_the_writer(shown):
    rows = [row.strip() for row in shown(record(sentences=REPOSTS)).splitlines() if "repost" in row]
    assert rows == ["1 post · repost of desk", "2 authors, 2 posts · repost", "41 posts · reposted by fan"]


def test_generated_and_translated_text_is_marked_and_credited(shown):
    text = shown(record(headline=HEADLINE, context=BACKGROUND))
    assert "Levee breaks, bridge shut\nGenerated from 2 posts" in text
    for part in ("machine-translated from fr", "CC BY-SA 4.0", BACKGROUND.text, BACKGROUND.pages[0].url):
        assert part in text


def test_chinese_wraps_within_a_narrow_terminal_and_loses_nothing(shown, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    sentence = "河水漫过了大桥，" * 12
    text = shown(record("洪水", sentences=[said(sentence)], key_bigrams=(KeyBigram(("河水", "上涨"), 1),)))
    assert max(map(cell_len, text.splitlines())) <= 40
    assert sentence in "".join(text.split())
    assert "河水上涨" in text


def test_an_empty_summary_says_so(shown):
    assert "Nothing to quote" in shown(record(sentences=[], trend=None))


def test_an_ascii_stream_gets_what_it_can_take_and_json_stays_utf8(monkeypatch):
    raw = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(raw, "ascii"))
    show(record("洪水"), json=False)
    show(record("洪水"), json=True)
    assert b"#??" in raw.getvalue()
    assert '"洪水"'.encode() in raw.getvalue()


def lone(text, **fields):
    return Claim(text=text, support=Support(posts=1, authors=1), **fields)


def test_claims_of_one_post_take_a_row_each_unless_they_have_a_rival(shown, capsys):
    long = "The river is high. " * 9 + "End."
    claims = [
        Claim(**asdict(CONTESTED)),
        Claim(text="Five people are dead.", support=Support(posts=2, authors=2), outdated=True),
        lone("Nobody is hurt.", disputed=CONTESTED.replaces),
        lone("Two people are dead.", outdated=True, author="desk", repost_of="7", created_at=at(8)),
        lone(long),
    ]
    show_claims("Flood", [Post("a", author="mei"), Post("b")], claims, UTC)
    assert capsys.readouterr().out.splitlines()[1:] == [
        "2 posts · 5 claims · 2 outdated",
        "",
        " 1 Twelve people are dead.",
        "   81 authors, 1,088 posts since 09:00 · mei · 2024-03-05 11:00",
        "   disputed by 4: Police say that nobody died.",
        "   replaces: Five people are dead.",
        " 2 outdated: Five people are dead.",
        "   2 authors, 2 posts",
        " 3 Nobody is hurt.",
        "   1 post",
        "   disputed by 1: Five people are dead.",
        "",
        "One post each",
        " 4 outdated: Two people are dead. · repost of desk · 2024-03-05 08:00",
        f" 5 {long}",
        "",
    ]


def test_the_text_of_claims_stays_text(shown, capsys):
    claims = [Claim(**asdict(line)) for line in hostile_record().sentences] + [lone(HOSTILE, author=HOSTILE)]
    show_claims(HOSTILE, [], claims, UTC)
    text = capsys.readouterr().out
    assert text.splitlines()[-2].count("[bold red]:smile:[/]") == 2
    assert not CONTROL.search(text)


def test_showing_summaries_imports_nothing_heavy():
    program = "import sys, consumer.display.terminal, consumer.dashboard.server; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"numpy", "numba", "jieba", "kafka"}.isdisjoint(modules)
