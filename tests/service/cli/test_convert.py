import json
import subprocess
import sys
import threading

import pytest

from consumer.cli.commands.convert import convert
from consumer.cli.input import read_events
from tests.library.formats.dumps import EVENTS, FIXTURES
from trlda.errors import UsageError
from trlda.formats.options import ReadOptions


def test_its_output_converts_to_itself(save, capsysbinary):
    convert(*sorted(FIXTURES.glob("*.[ctjx]*")))
    first = capsysbinary.readouterr().out
    convert(save("converted", first))
    assert first.count(b"\n") > 40
    assert capsysbinary.readouterr().out == first


def test_posts_go_to_output_and_bad_rows_to_errors(save, capsys):
    convert(save("dump.jsonl", '{"id": "a", "text": "#Flood here"}\n{"text": "secret\n'))
    output, errors = capsys.readouterr()
    assert json.loads(output) == {"id": "a", "text": "#Flood here", "hashtags": ["Flood"]}
    assert "dump.jsonl, line 2" in errors and "secret" not in errors


def test_as_files_every_post_under_one_hashtag():
    events = read_events([FIXTURES / "kaggle.csv"], ReadOptions(), as_hashtag="#雨#")
    assert [post.hashtags for post in events] == [("雨",), ("雨",)]


def test_mistakes_are_refused_before_anything_is_read(tmp_path):
    with pytest.raises(UsageError, match="missing does not exist"):
        read_events([FIXTURES / "kaggle.csv", tmp_path / "missing"], ReadOptions())
    with pytest.raises(UsageError, match="is not a hashtag"):
        read_events([FIXTURES / "kaggle.csv"], ReadOptions(), as_hashtag="#")
    with pytest.raises(UsageError, match="'Mars' is unknown"):
        ReadOptions(timezone="Mars")


@pytest.mark.parametrize(
    ("start", "row"),
    [("", '{{"text": "{}"}}\n'), ("", "{}\n"), ("n,text\n", "0,{}\n"), ("", '{{\n "text": "{}"\n}}\n')],
)
def test_a_live_feed_is_converted_as_it_comes(start, row):
    command = [
        sys.executable,
        "-c",
        "from consumer.cli.app import main; main()",
        "convert",
        "-",
        "--oldest-first",
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        try:
            process.stdin.write(start.encode())
            for words in ("大桥通车", "café"):
                process.stdin.write(row.format(words).encode())
                record = json.loads(process.stdout.readline())
                assert (record["text"], record["source"][:5]) == (words, "feed-")
        finally:
            watchdog.cancel()


def test_no_control_code_of_a_post_reaches_the_terminal(save, capsys):
    text = "a\x9b31m \u202eb \u2066c\x7f \x1b[2J — 20°"
    convert(save("dump.jsonl", json.dumps({"text": text, "author": "\x9b"}) + "\n"))
    line = capsys.readouterr().out.removesuffix("\n")
    assert line.isprintable() and "— 20°" in line
    assert json.loads(line)["text"] == text


def test_an_account_removal_is_printed_after_its_posts(capsys):
    convert(EVENTS / "x-account-protected.jsonl", oldest_first=True)
    records = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [each.get("author_id") for each in records[:2]] == ["5", "6"]
    assert records[2:] == [{"account": account, "deleted": True, "source": "x"} for account in "56"]
