from pathlib import Path

import pytest

from trlda.evaluation.facts import FactEntry, FactSheet
from trlda.summary import Rival, Sentence

SHEET = FactSheet.of(
    [FactEntry(pattern) for pattern in ("quake", r"\b9 dead", "bridge.*shut", "余震")],
    [FactEntry(r"\b2 dead"), FactEntry("tsunami")],
    Path("facts.json"),
    model_labelled=False,
)


def score(*texts, **fields):
    return SHEET.score([Sentence(text=text, **fields) for text in texts])


def test_a_fact_counts_once_in_any_case_and_must_be_told_within_one_line():
    assert score("QUAKE", "Quake 余震", "bridge", "shut") == {"told": 0.5, "outdated": 0, "characters": 23}


def test_an_empty_summary_tells_nothing():
    assert score() == {"told": 0, "outdated": 0, "characters": 0}


@pytest.mark.parametrize(
    ("text", "fields", "outdated"),
    [
        ("2 dead in the quake", {}, 1),
        ("2 dead in a tsunami", {}, 1),
        ("Not 2 dead but 9 dead", {}, 0),
        ("A tsunami is coming", {"disputed": Rival(text="There is no tsunami")}, 0),
        ("More are dead", {"replaces": Rival(text="2 dead")}, 0),
    ],
)
def test_a_line_is_outdated_unless_it_tells_a_later_fact_or_is_disputed(text, fields, outdated):
    assert score(text, **fields)["outdated"] == outdated
