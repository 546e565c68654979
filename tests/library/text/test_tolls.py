import pytest
from hypothesis import given
from hypothesis import strategies as st

from trlda.text.tolls import Casualty, Toll, read_tolls
from trlda.text.words import Lexicon


@pytest.mark.parametrize(
    ("language", "sentence", "tolls"),
    [
        ("en", "At least 12 people are now confirmed dead, 1,200 injured and five missing", (12, 1200, 5)),
        ("en", "Death toll from the 6.8 magnitude quake climbs above 700", (700, 0, 0)),
        ("en", "Flood kills at least 9, injures 30", (9, 30, 0)),
        ("en", "Crash killed 18 year old; no one injured on Route 9", (0, 0, 0)),
        ("en", "The worst flood since many were killed in 1953", (0, 0, 0)),
        ("en", "The number of people injured has topped 400", (0, 400, 0)),
        ("en", "The roof fell in, killing up to three people", (3, 0, 0)),
        ("en", "Death toll from the mill collapse has surpassed 800", (800, 0, 0)),
        ("en", "The crash killed 8, seriously injured 14", (8, 14, 0)),
        ("en", "3 killed, 14 injured, 5 missing", (3, 14, 5)),
        ("en", "A second person has died", (2, 0, 0)),
        ("es", "Reportan una persona muerta y tres personas heridas", (1, 3, 0)),
        ("es", "Sube a 39 el número de muertos y 155 heridos", (39, 155, 0)),
        ("fr", "Le bilan passe à 13 morts et 37 disparus", (13, 0, 37)),
        ("pt", "Número de mortos chega a 238", (238, 0, 0)),
        ("zh", "6.8级地震已造成46人死亡、16人失联、50余人受伤", (46, 50, 16)),
        ("zh", "遇難人數升至二十三人", (23, 0, 0)),
        ("zh", "已致8死20余伤", (8, 20, 0)),
        ("zh", "5日发生地震，损失严重", (0, 0, 0)),
        ("en", "Twenty-five dead and one hundred and three hurt", (25, 103, 0)),
        ("en", "Famine killed 1.5 million people", (1_500_000, 0, 0)),
        ("en", "More than a dozen shot and killed at the mill", (12, 0, 0)),
        ("en", "Toll revised from 245 to 231", (231, 0, 0)),
        ("en", "The 2013 flood killed 12", (12, 0, 0)),
        ("en", "Two men killed a guard", (0, 0, 0)),
        ("en", "Two more dead in the flood", (0, 0, 0)),
        ("en", "Call the toll free line 1800", (0, 0, 0)),
        ("es", "Veinticinco muertos en el derrumbe", (25, 0, 0)),
        ("pt", "Morre no hospital a 239ª vítima do incêndio", (239, 0, 0)),
        ("zh", "地震已造成5万3000人死亡", (53_000, 0, 0)),
        ("zh", "死亡人数由245人更正为231人", (231, 0, 0)),
    ],
)
def test_tolls(language, sentence, tolls):
    found = {toll.kind: toll.high for toll in read_tolls(sentence, Lexicon(language)) if toll.is_sure}
    assert tuple(found.get(kind, 0) for kind in Casualty) == tolls


@pytest.mark.parametrize(
    ("sentence", "toll"),
    [
        ("Dozens dead in the mill fire", Toll(Casualty.DEAD, 24, 199)),
        ("Nearly 400 dead", Toll(Casualty.DEAD, 320, 400)),
        ("No injuries at the mill", Toll(Casualty.INJURED, 0, 0)),
        ("18 children were killed", Toll(Casualty.DEAD, 18, 18, "children")),
        ("Mourning after the loss of 50 lives in the mill", Toll(Casualty.DEAD, 50, 50, is_sure=False)),
    ],
)
def test_ranges_parts_and_doubtful_tolls(sentence, toll):
    assert read_tolls(sentence, Lexicon("en")) == (toll,)


@given(st.integers(2, 9_999_999).filter(lambda figure: not 1800 <= figure < 2100))
def test_any_figure_in_digits_is_read(figure):
    for language, sentence in (
        ("en", f"{figure:,} dead"),
        ("en", f"Toll rises to {figure}"),
        ("zh", f"已致{figure}人遇难"),
    ):
        assert read_tolls(sentence, Lexicon(language)) == (Toll(Casualty.DEAD, figure, figure),)


PIECES = [
    "dead",
    "toll",
    "kills",
    "to",
    "1",
    "1.",
    "2,000",
    "9" * 30,
    "²",
    "٣",
    "no",
    "million",
    *"死人万十零.",
]


@given(st.lists(st.sampled_from(PIECES)))
def test_any_words_are_read_without_an_error(words):
    for language, joint in (("en", " "), ("zh", "")):
        assert all(0 <= toll.low <= toll.high for toll in read_tolls(joint.join(words), Lexicon(language)))
