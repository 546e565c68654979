"""Which figure is current."""

import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.library.synthetic import lines, mentions, posts, stories
from trlda import summarize


def dead(figure, count):
    return [f"{figure} dead in the Eastwick mill fire, police say"] * count


def toll_lines(*reports):
    summary = summarize(posts([*stories("en", 4), *(text for texts in reports for text in texts)]))
    return [line for line in summary.sentences if "mill" in line.text]


@pytest.mark.parametrize(
    ("reports", "current", "replaced"),
    [
        ([dead(12, 30), dead(31, 3), dead(12, 200)], "31", "12"),
        ([dead(12, 5), dead(31, 5), dead(900, 1)], "31", "12"),
        ([dead(40, 9), ["Eastwick mill fire toll revised to 15"] * 2, dead(40, 30)], "15", "40"),
        ([dead("1,127", 4), ["Over 1,100 killed in the Eastwick mill fire"] * 20], "1,127", None),
        ([["Dozens dead in the Eastwick mill fire"] * 20, dead(61, 3)], "61", None),
        (
            [dead(12, 5), dead(31, 5), ["Mourning for the 12 victims of the Eastwick mill fire"] * 9],
            "31",
            "12",
        ),
        ([["No deaths in the Eastwick mill fire"] * 9, dead(2, 3)], "2", "No"),
    ],
    ids=["reposted", "stray", "corrected", "rounded", "vague", "in passing", "none at first"],
)
def test_only_the_current_figure_is_told(reports, current, replaced):
    [line] = toll_lines(*reports)
    assert current in line.text.split()
    assert (line.replaces and line.replaces.text.split()[0]) == replaced


def test_a_part_of_the_toll_does_not_compete_with_the_whole():
    found = toll_lines(dead(27, 9), ["Two firefighters were killed when the mill roof fell on them"] * 5)
    assert len(found) == 2


def test_the_dead_are_told_even_if_only_the_injured_were_counted_again():
    found = toll_lines(
        ["3 dead and 10 injured in the mill fire"] * 6, ["Number of injured at the mill rises to 25"] * 6
    )
    assert {line.text[:6]: bool(line.replaces) for line in found} == {"3 dead": False, "Number": True}


def test_two_towns_keep_their_own_tolls():
    towns = ["12 dead in the flood at Eastwick"] * 6 + ["30 dead in the flood at Westmoor"] * 6
    assert sorted(lines(summarize(posts(towns)))) == [towns[0], towns[-1]]


def test_a_number_that_names_a_thing_is_no_count():
    summary = summarize(
        posts(["Line 2 trains are now suspended"] * 6 + ["Line 5 trains are now suspended"] * 6)
    )
    assert (mentions(summary, "Line 2"), mentions(summary, "Line 5")) == (1, 1)


def test_no_key_phrase_has_an_outdated_figure():
    counts = [
        f"Crews have now evacuated {figure} households from the valley" for figure in [120] * 20 + [900] * 9
    ]
    words = {
        word for bigram in summarize(posts(counts), candidate_share=1).key_bigrams for word in bigram.words
    }
    assert ("900" in words, "120" in words) == (True, False)


@settings(max_examples=25)
@given(st.lists(st.integers(3, 40), min_size=2, max_size=5), st.randoms(use_true_random=False))
def test_a_rising_toll_never_goes_back_however_old_reports_are_repeated(steps, random):
    texts, figures = [], []
    for step in steps:
        figures.append(sum(figures[-1:]) + step)
        texts += dead(figures[-1], 4) + dead(random.choice(figures), random.randrange(15))
    stream, previous, shown = posts(texts), (), []
    for seen in [*range(3, len(stream), 3), len(stream)]:
        previous = summarize(stream[:seen], previous=previous).sentences
        [line] = previous
        shown.append(int(re.match(r"\d+", line.text)[0]))
    assert all(earlier <= later for earlier, later in pairwise(shown))
    assert shown[-1] == figures[-1]


@pytest.mark.parametrize(
    ("toll", "other"),
    [
        ("6 people were killed in the mill fire.", "Is it true that 50 people were killed in the mill fire?"),
        ("6 people were killed in the mill fire.", "In 1987 a mill fire killed 193 people."),
        ("青川地震已造成6人死亡。", "2008年青川地震造成193人死亡。"),
        ("The Eastwick flood has killed 3 people.", "The Eastwick flood has killed 200 sheep."),
    ],
    ids=["asked", "recalled", "recalled in Chinese", "of animals"],
)
@pytest.mark.parametrize("authors", [1, 4])
def test_a_figure_that_is_no_report_of_the_toll_leaves_it_standing(toll, other, authors):
    summary = summarize(posts([toll] * authors + [other] * authors))
    assert toll in lines(summary)
    assert not [line for line in summary.sentences if line.replaces]


@pytest.mark.parametrize(
    "tolls",
    [
        ["Floods have killed 8 people in Kenya.", "Floods have killed 21 people in Tanzania."],
        ["湖南暴雨已造成8人死亡。", "江西暴雨已造成21人死亡。"],
    ],
)
def test_one_report_of_each_place_gives_both_tolls(tolls):
    assert sorted(lines(summarize(posts(tolls)))) == sorted(tolls)


@pytest.mark.parametrize(
    ("wording", "early", "late"),
    [
        ("{} homes are without power in Eastwick.", "2,000", "15,000"),
        ("{} homes are without power in Eastwick.", "15,000", "400"),
        ("The Pine Ridge wildfire is {} contained.", "10%", "65%"),
    ],
)
def test_the_same_report_with_a_later_figure_replaces_it(wording, early, late):
    [line] = summarize(posts([wording.format(early)] * 5 + [wording.format(late)] * 3)).sentences
    assert (line.text, line.replaces.text) == (wording.format(late), wording.format(early))


def test_a_figure_in_another_notation_replaces_nothing():
    texts = [f"Insurers will pay {figure} euros to each family" for figure in ["60,000"] * 4 + ["60.000"] * 4]
    assert [line.replaces for line in summarize(posts(texts)).sentences if line.replaces] == []
