import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trlda.context.wikipedia.prose import intact_sentences
from trlda.context.wikipedia.wikitext import to_article
from trlda.lang import get_language


def quotable(wikitext, language="en"):
    return " ".join(intact_sentences(to_article("Title", wikitext).lead, get_language(language)))


@pytest.mark.parametrize(
    ("wikitext", "expected"),
    [
        (
            "'''Tarnwick''' is a [[port|harbour]] [[town]].<ref>{{cite web|url=x}}</ref>",
            "Tarnwick is a harbour town.",
        ),
        (
            "{{Infobox\n|a=b}}[[File:A.jpg|thumb|A [[view]].]]\nIt is a town.<!-- no -->{{sfn|A|1}}",
            "It is a town.",
        ),
        ("Tarnwick ({{IPAc-en|t}}; {{lang-de|T}}) is a town.", "Tarnwick is a town."),
        ("The wall is {{convert|12|km|mi}} in length.", "The wall is 12 km in length."),
        ("The wall is {{convert|6|ft|2|in|m}} in height.", ""),
        ("It has {{population|T}} people. It is a town.", "It is a town."),
        ("It holds 10<sup>6</sup> tonnes of grain.", ""),
        ("It is a town.\n* A list item is no prose.\n{|\n|A cell is no prose.\n|}", "It is a town."),
    ],
)
def test_prose_is_kept_and_sentences_with_holes_are_not(wikitext, expected):
    assert quotable(wikitext) == expected


def test_french_dates_and_elision():
    text = "L''''Ostranie''' est née le {{date|3|mai|1901}} sur {{unité|40|km|2}}."
    assert quotable(text, "fr") == "L'Ostranie est née le 3 mai 1901 sur 40 km²."


def test_chinese_variants_give_the_simplified_form():
    assert quotable("它是一个很大的-{zh-hant:邦; zh-hans:联邦州}-。", "zh") == "它是一个很大的联邦州。"


def test_the_lead_ends_at_the_first_heading():
    article = to_article("T", "The lead.\n== History ==\nThe body.\n=== More ===\nThe end.")
    assert (article.lead, article.body) == ("The lead.", "The body.\nThe end.")


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "The city covers an area of , and lies on a river."),
        ("en", "The river is long and rises at an altitude of above the sea."),
        ("fr", "La ville compte environ d'habitants depuis la guerre."),
        ("fr", "Fondée au , la ville a été une capitale."),
        ("es", "La ciudad tiene una superficie de y está junto al río."),
        ("zh", "该市的总面积为，位于河流的北岸。"),
    ],
)
def test_scars_of_other_tools_are_not_quoted(language, sentence):
    assert intact_sentences(sentence, get_language(language)) == []


@pytest.mark.parametrize(
    ("language", "sentence", "quoted"),
    [
        ("en", "Tarnwick is a port and, by some counts, the largest city.", None),
        ("es", "Velmora es un puerto y, además, una ciudad grande.", None),
        ("fr", "Velmora , en Ostrania, est un port.", "Velmora, en Ostrania, est un port."),
        ("fr", "Velmora [ˈvɛlmɔʁa] est un port[réf. nécessaire].", "Velmora est un port."),
        ("fr", "Velmora, prononcé /vɛl.mɔ.ʁa/, est un port.", "Velmora est un port."),
        ("fr", "Le bluze [bluz] est une danse.", "Le bluze est une danse."),
        ("es", "Velmora (/belˈmoɾa/) es un puerto[¿cuál?].", "Velmora es un puerto."),
        ("en", "Baháʼu saw the [old] port and/or its Kʼicheʼ town/village.", None),
        ("zh", "它是一个很大的-{zh-hant:邦; zh-hans:联邦州}-。", "它是一个很大的联邦州。"),
    ],
)
def test_intact_sentences_are_kept_or_mended(language, sentence, quoted):
    assert intact_sentences(sentence, get_language(language)) == [quoted or sentence]


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            ["{{", "}}", "[[", "]]", "|", "<ref>", "</ref>", "'''", "\n", "==", "convert", "It is a town. "]
        )
    )
)
def test_broken_markup_is_never_quoted(pieces):
    text = quotable("".join(pieces))
    assert not any(mark in text for mark in ("{{", "}}", "[[", "]]", "<ref", "|", "\ufffc"))
