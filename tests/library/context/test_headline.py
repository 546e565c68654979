import pytest

from trlda.context.headline import headline
from trlda.context.results import Headline
from trlda.summary import Sentence, Summary

CORE = "Heavy rain closed the old stone bridge over the river"
OTHER = f"Drivers fume as {CORE.lower()}"
CHINESE_CORE = "连日暴雨已经冲毁了青川县城的老石桥"


def headline_of(top, *others, language="en"):
    wordings = tuple(Sentence(text=text, post_id=f"other-{at}") for at, text in enumerate(others))
    lines = (Sentence(text=top, post_id="top"),)
    return headline(Summary(language=language, method="trlda", sentences=lines, lead_wordings=wordings))


def whole(text):
    return Headline(text=text, generated=False, post_ids=("top",))


def test_it_drops_a_closing_detail_and_names_the_posts():
    result = headline_of(f"{CORE} after a long and stormy autumn", OTHER)
    assert result == Headline(text=f"{CORE}.", post_ids=("top", "other-0"))


def test_it_drops_a_chinese_clause_but_not_a_part_of_one():
    other = f"听说{CHINESE_CORE}"
    assert (
        headline_of(f"{CHINESE_CORE}，居民纷纷感到惋惜。", other, language="zh").text == f"{CHINESE_CORE}。"
    )
    for ending in ("的引桥和部分护栏。", "，造成3人受伤。", "，居民在桥头排队等候。"):
        assert headline_of(CHINESE_CORE + ending, other, language="zh") == whole(CHINESE_CORE + ending)


def test_a_result_that_a_post_has_word_for_word_is_that_posts():
    result = headline_of(f"{CORE}, angering local drivers.", CORE)
    assert result == Headline(text=CORE, generated=False, post_ids=("other-0",))


@pytest.mark.parametrize(
    "ending",
    [
        ", stranding 40 local drivers",
        ", stranding dozens of drivers",
        ", angering Mayor Quellan",
        " in the northern valley",
        " for lorries but not for cars",
        " with possibly worse to come",
        ", local police officers said",
        " after police warned of cracks",
        " (the third closure this year)",
        " for repairs",
    ],
)
def test_it_keeps_figures_names_places_negations_hedges_sources_and_short_endings(ending):
    assert headline_of(CORE + ending, OTHER) == whole(CORE + ending)


@pytest.mark.parametrize(
    ("top", "other"),
    [
        (f"Eastwick Police Department: {CORE}", OTHER),
        (CORE.replace("old", "very old and badly cracked"), OTHER),
        (f"{CORE} to 8 lorries and their trailers", f"{CORE} to 3 lorries"),
        ("Heavy rain has not closed the old stone bridge over the river", OTHER),
    ],
)
def test_it_changes_nothing_before_the_ending(top, other):
    assert headline_of(top, other, other) == whole(top)


def test_it_keeps_what_most_wordings_say():
    top = f"{CORE} after a sudden landslide"
    assert headline_of(top, OTHER).generated
    assert headline_of(top, OTHER, "A landslide shut the bridge", "Landslide closes bridge") == whole(top)


def test_it_is_the_whole_line_without_other_wordings_or_a_grammar():
    top = f"{CORE}, angering local drivers."
    assert headline_of(top) == headline_of(top, OTHER, language="it") == whole(top)
    assert headline_of("?! …", "…") == whole("?! …")


def test_an_empty_summary_has_none():
    assert headline(Summary(language="en", method="trlda")) is None
