import re
from itertools import permutations
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.library.context.compression.graphs import BRIDGE
from trlda.context import compress
from trlda.context.compression.fuse import COMPRESSION_METHODS, compress_around
from trlda.context.settings import CompressionMethod
from trlda.errors import UsageError
from trlda.lang.en import ENGLISH


def test_every_method_has_one_entry():
    assert list(COMPRESSION_METHODS) == list(get_args(CompressionMethod))


def test_an_unknown_method_is_refused_around_a_sentence_too():
    with pytest.raises(UsageError, match="'best' is unknown"):
        compress_around(BRIDGE, ENGLISH, method="best")


@pytest.mark.parametrize("method", ["consensus", "paper", "paper-exact"])
def test_what_the_sentences_share_is_kept_and_the_rest_goes(method):
    result = compress(BRIDGE, "en", method=method)
    assert result.generated
    assert result.text.startswith("Heavy rain closed the old stone bridge")
    assert len(result.text) < min(map(len, BRIDGE))
    said = " ".join(BRIDGE[at] for at in result.sources).lower()
    assert all(word in said for word in re.findall(r"\w+", result.text.lower()))


@pytest.mark.parametrize(
    ("language", "sentences", "expected"),
    [
        (
            "fr",
            [
                "La mairie a fermé le vieux pont de pierre lundi matin après une longue nuit de tempête.",
                "Face à la montée rapide des eaux, la mairie a fermé le vieux pont de pierre.",
            ],
            "La mairie a fermé le vieux pont de pierre.",
        ),
        (
            "es",
            [
                "El ayuntamiento cerró el viejo puente de piedra durante toda la larga noche de tormenta.",
                "Ante la rápida subida del río, el ayuntamiento cerró el viejo puente de piedra.",
            ],
            "El ayuntamiento cerró el viejo puente de piedra.",
        ),
        (
            "pt",
            [
                "A prefeitura fechou a velha ponte de pedra durante toda a longa noite de tempestade.",
                "Com a rápida subida do rio, a prefeitura fechou a velha ponte de pedra.",
            ],
            "A prefeitura fechou a velha ponte de pedra.",
        ),
        (
            "zh",
            [
                "市政府今天关闭了河上的古老石桥，附近居民纷纷绕道前往车站。",
                "市政府今天关闭了河上的古老石桥，工人正在加紧检查桥墩。",
            ],
            "市政府今天关闭了河上的古老石桥。",
        ),
    ],
)
def test_other_languages(language, sentences, expected):
    assert compress(sentences, language).text == expected


def test_a_headline_keeps_its_attribution():
    fact = "A large fire destroyed the old paper warehouse in east Tarnwick"
    assert compress_around([f"{fact}, officials say.", f"{fact}."], ENGLISH).text.endswith("officials say.")


def test_a_parenthesis_goes_unless_it_doubts():
    plain = "The mayor has resigned over the harbour scandal this week"
    assert "(" not in compress([f"{plain} (photo).", f"{plain} (video)."], "en").text
    assert "(" in compress([f"{plain} (unconfirmed).", f"{plain} (not true)."], "en").text


def test_one_sentence_or_its_copies_come_back_whole():
    for sentences in (["", BRIDGE[0]], ["", BRIDGE[0], BRIDGE[0]]):
        result = compress(sentences, "en")
        assert (result.text, result.generated, result.sources) == (BRIDGE[0], False, (1,))


def test_unrelated_sentences_are_not_spliced():
    sentences = [
        "The cat slept in the warm kitchen all day.",
        "A storm broke in the northern hills at night.",
    ]
    assert compress(sentences, "en").text in sentences


def test_the_order_of_the_sentences_does_not_matter():
    assert len({compress(order, "en").text for order in permutations(BRIDGE)}) == 1


@pytest.mark.parametrize(
    ("sentences", "options", "message"),
    [
        (["", " ", "..."], {}, "no sentence"),
        ("one string", {}, "list of sentences"),
        (["word " * 500], {}, "Sentence 1 has 2,500 characters"),
        (["a word"] * 10_001, {}, "over 10,000"),
        (BRIDGE, {"language": "de"}, "'de' is not supported"),
        (BRIDGE, {"method": "best"}, "'best' is unknown"),
        (BRIDGE, {"length": 0}, "length is 0"),
    ],
)
def test_bad_input_is_named(sentences, options, message):
    with pytest.raises(UsageError, match=message):
        compress(sentences, **{"language": "en", **options})


PIECES = "the rain closed not 3 Paris bridge , ( ) \" ? . at least l' 没有 石桥 关闭 ， @ # 😀 is who".split()


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join), max_size=5),
    st.sampled_from(["en", "fr", "zh"]),
    st.sampled_from(["consensus", "paper"]),
)
def test_any_input_gives_only_words_of_its_sources(sentences, language, method):
    sentences = [*sentences, "rain (closed)"]
    result = compress(sentences, language, method=method)
    said = " ".join(sentences[at] for at in result.sources).lower()
    assert set(re.findall(r"[a-z0-9]+|\w", result.text.lower())) <= set(re.findall(r"[a-z0-9]+|\w", said))
