import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.library.context import wiki
from tests.tools import require
from trlda.context import ContextSettings, Contextualizer, extra
from trlda.context.retrieval.frequency import split_joined
from trlda.context.retrieval.query import post_query
from trlda.context.retrieval.relevance import relevance
from trlda.context.translation import translate
from trlda.errors import UsageError
from trlda.lang import get_language
from trlda.lang.en import ENGLISH
from trlda.summary import KeyBigram

FESTIVAL = "Red carpet tonight at the #VelmoraFilmFestival!"


def best(background):
    return background.pages[0].title if background.pages else None


def bigrams(*pairs):
    return [KeyBigram(tuple(pair.split()), 1.0) for pair in pairs]


@pytest.mark.parametrize(
    ("post", "title"),
    [
        (FESTIVAL, "Velmora Film Festival"),
        ("off to #velmorafestival", "Velmora Film Festival"),
        ("Thanks @VelmoraFilmFestival for having us", "Velmora Film Festival"),
        ("Loving the Velmora festival", "Velmora Film Festival"),
        ("Loving the Velmora jazz festival", None),
        ('A weekend in Tarnwick: "title:* AND (" https://example.org/Apple', "Tarnwick"),
        ("Walking along the Tarnwick Wall", "Tarnwick Wall"),
        ("a new film tonight in the city", None),
        ("Flying to Quellan", None),
        ("😀 !!!", None),
    ],
)
def test_a_post_gets_the_page_that_it_names_or_none(contextualizer, post, title):
    background = contextualizer.for_post(post, "en")
    assert best(background) == title
    assert bool(background.text) == bool(title) != bool(background.note)


def test_pages_are_credited(contextualizer):
    background = contextualizer.for_post(FESTIVAL)
    assert (background.language, background.text) == ("en", wiki.EN[0]["lead"])
    assert background.pages[0].url == "https://en.wikipedia.org/wiki/Velmora_Film_Festival"
    assert background.licence.startswith("CC BY-SA")


def test_lead_sentences_are_compressed_with_the_body(contextualizer):
    background = contextualizer.for_post("A weekend in Tarnwick")
    assert background.compressed >= 1
    assert background.text.startswith("Tarnwick is the capital and largest city of Ostrania")
    assert len(background.text) < len(wiki.EN[1]["lead"])
    assert "barrier" not in background.text


def test_a_lead_that_is_too_long_is_compressed_even_without_a_body(tmp_path):
    lead = "Quellan, a former fishing village of some renown, is a busy port on the north coast of Ostrania."
    index = wiki.index_of(tmp_path, en=[{"title": "Quellan", "lead": lead}])
    assert Contextualizer(index).for_post("Off to Quellan").text == lead
    short = Contextualizer(index, ContextSettings(words=12)).for_post("Off to Quellan")
    assert (short.text, short.compressed) == ("Quellan is a busy port on the north coast of Ostrania.", 1)


def test_a_background_does_not_open_with_a_pronoun_when_the_first_sentence_is_damaged(tmp_path):
    lead = "Quellan is a port with an area of , on the coast. It also has a museum."
    index = wiki.index_of(tmp_path, en=[{"title": "Quellan", "lead": lead}])
    background = Contextualizer(index).for_post("Off to Quellan")
    assert not background.text and "no sound sentence" in background.note


def test_the_word_limit_keeps_whole_sentences(wiki_index):
    text = Contextualizer(wiki_index, ContextSettings(words=22)).for_post(FESTIVAL).text
    assert text.startswith("The Velmora Film Festival is") and text.endswith(".")
    assert len(text.split()) <= 22


def test_the_topic_word_completes_a_name(wiki_index, contextualizer):
    post = "Red carpet tonight at #Velmora"
    assert best(contextualizer.for_post(post)) is None
    festivals = Contextualizer(wiki_index, ContextSettings(topic_word="festival"))
    assert best(festivals.for_post(post)) == "Velmora Film Festival"


def test_the_papers_ranker(wiki_index):
    assert (
        best(Contextualizer(wiki_index, ContextSettings(ranker="paper")).for_post(FESTIVAL))
        == wiki.EN[0]["title"]
    )


def test_equation_4_counts_hashtags_ten_times_as_much_as_words(tmp_path):
    edition = Contextualizer(wiki.index_of(tmp_path, en=wiki.EN[3:4])).editions[
        "en"
    ]  # Too small for vectors.
    scores = [
        relevance(post_query(post, ENGLISH, edition), edition.article("Apple"), edition)
        for post in ("#apple", "apple")
    ]
    assert scores == pytest.approx([0.1 * 0.5 + 0.05 * 0.5, 0.01 * 0.5 + 0.005 * 0.5])


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        ("AvignonFestival", "Avignon Festival"),
        ("avignonfestival", "avignon festival"),
        ("BBCNews_2017", "BBC News 2017"),
        ("therapist", "therapist"),
        ("xqzvkwj", "xqzvkwj"),
    ],
)
def test_joined_hashtags_are_split(tag, words):
    assert split_joined(tag, ENGLISH, lambda word: word == "avignon") == words.split()


@pytest.mark.parametrize(
    ("hashtag", "pairs", "title"),
    [
        ("tarnwick", ["storm damage", "harbour closed"], "Tarnwick"),
        ("Velmora2031", ["film festival", "red carpet"], "Velmora Film Festival"),
        ("flood", ["Tarnwick flood", "Tarnwick harbour", "central Tarnwick"], "Tarnwick"),
        ("cats", ["cute cats", "Tarnwick vet"], None),
        ("filmweek", ["Velmora festival", "film festival"], None),
        ("wallart", ["Tarnwick Wall", "street art"], None),
        ("wall", ["Tarnwick Wall", "street art"], None),
        ("eTarnwick", [], None),
        ("apple", ["new phone", "share price"], None),
        ("apple", ["cider season", "orchards open", "fruit tree"], "Apple"),
    ],
)
def test_a_hashtag_is_judged_with_its_key_bigrams(contextualizer, hashtag, pairs, title):
    assert best(contextualizer.for_hashtag(hashtag, bigrams(*pairs), "en")) == title


def test_a_key_bigram_completes_a_surname_but_not_a_kind_of_thing_or_a_place(tmp_path):
    en = [
        {"title": "Ilsa Quellan", "lead": "Ilsa Quellan is the president of Ostrania."},
        {"title": "Jorin Tarnwick", "lead": "Jorin Tarnwick is a singer of folk songs from the north."},
        wiki.EN[1],
    ]
    zh = [{"title": "黑龙江省博物馆", "lead": "黑龙江省博物馆是一座省级博物馆，收藏很多文物。"}]
    for_hashtag = Contextualizer(wiki.index_of(tmp_path, en=en, zh=zh)).for_hashtag
    assert best(for_hashtag("Quellan", bigrams("Ilsa Quellan"), "en")) == "Ilsa Quellan"
    assert best(for_hashtag("Tarnwick", bigrams("Jorin Tarnwick", "folk songs"), "en")) == "Tarnwick"
    pairs = bigrams("黑龙江省 博物馆", "收藏 文物")
    assert best(for_hashtag("国际博物馆日", pairs, "zh")) is None
    assert best(for_hashtag("黑龙江省博物馆", pairs, "zh")) == "黑龙江省博物馆"


@pytest.mark.parametrize(
    ("post", "language"),
    [
        ("Montée des marches au #FestivaldeVelmora", "fr"),
        ("Tapete vermelho no Festival de Velmora", "pt"),
        ("Alfombra roja en Velmora", "es"),
        ("Los Angeles", "en"),
        ("Madrid tonight", "en"),
        ("Ich fahre mit dem Zug nach Tarnwick", "en"),
        ("#Velmora", "en"),
    ],
)
def test_the_answer_is_in_the_language_of_a_short_post(contextualizer, post, language):
    assert contextualizer.for_post(post).language == language


@pytest.mark.parametrize(
    ("lead", "title"),
    [
        ("Lantern, Inc. is a shop founded by Ilsa Quellan in Tarnwick, Ostrania.", "Lantern (company)"),
        ("Lantern, Inc. is a maker of toys that was founded in Tarnwick.", "Lantern"),
    ],
)
def test_a_qualified_page_in_the_readers_language_wins_if_it_has_the_same_subject(tmp_path, lead, title):
    require("apertium")
    es = [{"title": "Lantern", "lead": "Lantern es una tienda que fundó Ilsa Quellan en Tarnwick, Ostrania."}]
    index = wiki.index_of(tmp_path, en=[{"title": "Lantern (company)", "lead": lead}], es=es)
    assert best(Contextualizer(index).for_post("My parcel from Lantern is late again")) == title


@pytest.mark.parametrize("language", ["pt", "ja", "und"])
def test_a_hashtag_in_a_language_that_the_index_lacks(contextualizer, language):
    background = contextualizer.for_hashtag("Tarnwick", [], language)
    assert not background.pages and language in background.note


def test_chinese_in_either_script(contextualizer):
    assert contextualizer.for_post("今天到了柏林，真漂亮").text == wiki.ZH[0]["lead"]
    assert best(contextualizer.for_post("今天來到柏林，這裡真漂亮")) == "柏林"
    assert best(contextualizer.for_hashtag("柏林", bigrams("德国 首都"), "zh")) == "柏林"


@pytest.mark.parametrize(("language", "rows"), [("es", wiki.ES), ("fr", wiki.FR)])
def test_a_language_that_has_the_page_is_not_translated(contextualizer, language, rows):
    background = contextualizer.for_post(FESTIVAL, language)
    assert (background.text, background.translated_from) == (rows[0]["lead"], None)


def test_a_word_of_one_language_finds_no_page_of_another(contextualizer):
    assert best(contextualizer.for_post("Je voudrais du pain et de la confiture", "en")) is None


def test_a_language_without_the_page_gets_a_marked_translation(contextualizer):
    require("apertium")
    background = contextualizer.for_post(FESTIVAL, "pt")
    assert (background.language, background.translated_from) == ("pt", "es")
    assert background.text.startswith("O Festival de Velmora é um festival de cinema")
    assert background.pages[0].url.startswith("https://es.wikipedia.org/")


@pytest.mark.parametrize(("target", "word"), [("es", "ciudad"), ("fr", "ville"), ("pt", "cidade")])
def test_apertium_both_ways_keeps_sentences_apart(target, word):
    require("apertium")
    there = translate(["The city is old.", "It costs $5 [or ^6] / day."], ENGLISH, get_language(target))
    assert len(there) == 2 and word in there[0] and "5" in there[1]
    assert "city" in translate(there[:1], get_language(target), ENGLISH)[0]


def test_the_output_says_why_nothing_was_translated(contextualizer, wiki_index, monkeypatch):
    assert "does not translate Chinese" in contextualizer.for_post(FESTIVAL, "zh").note
    assert (
        "turned off"
        in Contextualizer(wiki_index, ContextSettings(translate=False)).for_post(FESTIVAL, "pt").note
    )
    monkeypatch.setenv("PATH", "")
    background = contextualizer.for_post(FESTIVAL, "pt")
    assert not background.pages and "apt install apertium-es-pt" in background.note


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text().map(lambda text: f"{text} x"))
def test_any_text_is_answered(contextualizer, text):
    assert not contextualizer.for_post(text, "en").pages
    assert not contextualizer.for_hashtag(text, [KeyBigram((text, ""), 1)], "zh").pages


@pytest.mark.parametrize("options", [{"words": 0}, {"min_confidence": 2}, {"ranker": "bm25"}])
def test_bad_settings_are_named(options):
    with pytest.raises(UsageError, match=str(*options.values())):
        ContextSettings(**options)


def test_a_missing_extra_is_named(wiki_index, monkeypatch):
    monkeypatch.setattr(extra, "PACKAGES", ("no_such_package",))
    with pytest.raises(UsageError, match=r'no_such_package.*pip install "\.\[context\]"'):
        Contextualizer(wiki_index)


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, trlda.context; print({'numpy', 'tantivy', 'gensim', 'networkx'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
