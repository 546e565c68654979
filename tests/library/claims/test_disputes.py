"""Denials, corrections and reversals."""

import pytest
from msgspec.structs import replace

from tests.library.synthetic import posts, shuffled, stories
from trlda import summarize

CLAIM = "The Eastwick dam has burst above the town"
DENIAL = "The Eastwick dam has not burst above the town"


def about(word, texts, language="en"):
    return [line for line in summarize(posts(stories(language, 4) + texts)).sentences if word in line.text]


@pytest.mark.parametrize(
    ("language", "word", "claim", "denial"),
    [
        ("en", "dam", CLAIM, DENIAL),
        ("en", "dam", CLAIM, "Reports that the Eastwick dam has burst are false"),
        (
            "en",
            "suspect",
            "A second suspect is being hunted near the quay",
            "Police: there is no second suspect",
        ),
        ("en", "notice", "Boil notice issued for Westmoor homes", "Boil notice lifted for Westmoor homes"),
        ("zh", "水库", "东岭水库大坝已经决堤。", "网传东岭水库大坝决堤是谣言。"),
        ("zh", "水库", "东岭水库大坝已经决堤。", "东岭水库大坝没有决堤。"),
    ],
)
def test_a_well_supported_correction_takes_the_line(language, word, claim, denial):
    [line] = about(word, [claim] * 12 + [denial] * 5, language)
    assert (line.text, line.replaces.text, line.replaces.authors) == (denial, claim, 12)


def test_while_both_sides_go_on_each_is_disputed_and_shows_its_support():
    found = {line.text: line for line in about("dam", [CLAIM, CLAIM, DENIAL] * 8)}
    assert {text: line.support.authors for text, line in found.items()} == {CLAIM: 16, DENIAL: 8}
    assert (found[CLAIM].disputed.text, found[CLAIM].disputed.authors) == (DENIAL, 8)
    assert not any(line.replaces for line in found.values())


@pytest.mark.parametrize("place", [5, 20])
def test_a_lone_denial_does_not_unseat_a_claim_that_people_still_make(place):
    found = about("dam", [CLAIM] * place + [DENIAL] + [CLAIM] * (20 - place))
    assert found[0].text == CLAIM
    assert not any(line.replaces for line in found)


def test_a_denied_claim_is_left_out_once_it_has_dried_up():
    found = about("dam", [CLAIM] * 8 + [DENIAL] + stories("en", 10, seed=1))
    assert [line.text for line in found] == [DENIAL]


@pytest.mark.parametrize(
    "remark",
    ["I cannot believe the Eastwick dam has burst", "Has the Eastwick dam not burst above the town?"],
)
def test_a_remark_or_a_question_denies_nothing(remark):
    line = about("dam", [CLAIM] * 8 + [remark] * 8)[0]
    assert (line.text, line.disputed) == (CLAIM, None)


def test_one_bridge_may_open_while_another_is_closed():
    texts = ["The bridge at Millbrook is closed to traffic"] * 8 + [
        "The bridge at Henley is open to traffic"
    ] * 8
    assert {(line.text, line.replaces) for line in summarize(posts(texts)).sentences} == {
        (texts[0], None),
        (texts[-1], None),
    }


def test_a_late_repost_does_not_undo_a_reversal():
    closed, opened = (
        "The Millbrook bridge is closed to traffic",
        "The Millbrook bridge has reopened to traffic",
    )
    stream = posts([closed] * 8 + [opened] * 4 + [closed] * 20)
    stream[12:] = [replace(post, repost_of="p0") for post in stream[12:]]
    assert [line.text for line in summarize(shuffled(stream)).sentences] == [opened]
