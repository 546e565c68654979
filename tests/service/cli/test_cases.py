"""Small inputs that are easy to get wrong, through `summarize` and through the last revision of `run`."""

import json
from pathlib import Path

import pytest

from consumer.cli.app import main

CASES = Path(__file__).with_name("cases")
COMMANDS = {"once": ["summarize"], "live": ["run", "--threshold", "1", "--metrics-port", "0", "--input"]}


@pytest.fixture
def records(capfd, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def records(command, case, *options):
        with pytest.raises(SystemExit) as stop:
            main([*command, str(CASES / f"{case}.jsonl"), "--as", "t", "--json", *options])
        assert not stop.value.code
        return [json.loads(line) for line in capfd.readouterr().out.splitlines()]

    return records


@pytest.fixture(params=COMMANDS)
def lines(request, records):
    return lambda case: records(COMMANDS[request.param], case)[-1]["sentences"]


def saying(lines, words):
    return [line for line in lines if words.lower() in line["text"].lower()]


def test_an_evacuation_order_is_no_advert(lines):
    assert lines("advert-words")[0]["text"].startswith("Code red: evacuation order")


def test_each_disaster_keeps_its_own_toll(lines):
    found = lines("two-tolls")
    [fire], [crash] = saying(found, "Eastwick"), saying(found, "Henley")
    assert ("30" in fire["text"], "45" in crash["text"]) == (True, True)
    assert (fire["replaces"], crash["replaces"]) == (None, None)


@pytest.mark.parametrize(
    ("case", "subject", "later", "earlier"),
    [
        ("number-words", "landslide", "twenty-five", "12"),
        ("number-words-zh", "死亡", "5万3000", "9000"),
        ("correction", "gunman", "not an airport guard", "off-duty"),
    ],
)
def test_the_later_report_replaces_the_earlier(lines, case, subject, later, earlier):
    [line] = saying(lines(case), subject)
    assert later in line["text"].lower()
    assert earlier in line["replaces"]["text"]


def test_paraphrases_are_one_claim(lines):
    [line] = saying(lines("paraphrases"), "security officer")
    assert (line["support"]["authors"], line["support"]["posts"], line["copies"]) == (6, 6, 1)


def test_free_places_go_to_what_few_say(lines):
    assert [line["support"]["posts"] for line in lines("two-others")] == [48, 1, 1]


@pytest.mark.parametrize(
    ("case", "kept"),
    [
        ("cleaning", ["RT-PCR test", "vaccine to 🇨🇦", "@user_9 resigns", "👎👎👎 and the volunteers 👍"]),
        ("cleaning-zh", ["2号线全线停运", "供水20L", "@用户1 捐款100万元"]),
    ],
)
def test_a_line_says_what_its_post_says(lines, case, kept):
    found = lines(case)
    assert [len(saying(found, words)) for words in kept] == [1] * len(kept)
    assert not saying(found, "<br") + saying(found, "微博正文")


@pytest.mark.parametrize(
    ("case", "days"),
    [
        ("timeline-toll", [["kills 3"], ["rises to 40"], []]),
        ("timeline-places", [["for Eastfield"], ["Schools closed"], ["for Westmoor"]]),
        ("timeline-reversal", [["is closed"], ["is open"], ["is closed"]]),
    ],
)
def test_a_timeline_tells_what_changed(records, case, days):
    periods = [record["sentences"] for record in records(COMMANDS["once"], case, "--every", "1d")]
    assert list(map(len, periods)) == list(map(len, days))
    assert all(saying(lines, words) for lines, day in zip(periods, days, strict=True) for words in day)
