import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.library.synthetic import lines, stories
from trlda import Post, summarize
from trlda.lang import get_language
from trlda.text.detect_language import main_language, post_language
from trlda.text.wordlists import read_words
from trlda.text.words import Lexicon

SAMPLES = {
    "en": "The bridge was closed because the river is still rising",
    "es": "El puente está cerrado porque el río sigue subiendo desde ayer",
    "fr": "Le pont est fermé parce que la rivière monte encore",
    "pt": "A ponte está fechada porque o rio não para de subir, e isso é muito grave",
    "de": "Die Brücke ist gesperrt, weil der Fluss immer noch steigt",
    "ru": "Мост закрыт, потому что река всё ещё поднимается",
    "zh": "因为河水还在上涨，大桥已经封闭",
    "ja": "川の水位が上昇しているため、橋は通行止めです",
    "ko": "강물이 계속 불어나서 다리가 폐쇄되었습니다",
    "th": "สะพานปิดเพราะระดับน้ำในแม่น้ำยังสูงขึ้น",
    "hi": "नदी का पानी बढ़ने के कारण पुल बंद है",
}


@pytest.mark.parametrize(("language", "text"), SAMPLES.items())
def test_each_language_is_known_and_summarized(language, text):
    assert main_language([text]) == language
    summary = summarize([text, "😀"])
    assert (summary.language, lines(summary)) == (language, [text])


def test_text_without_evidence_has_no_language():
    assert main_language(["😀 12"]) == main_language([]) == "und"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("tapete vermelho", "pt"),  # It has no stop word, so the frequencies decide.
        ("Tapete Vermelho", "en"),  # It is a name.
        (SAMPLES["es"], "es"),  # Its stop words decide.
        (SAMPLES["zh"], "zh"),
        (SAMPLES["de"], "en"),
        ("😀", "en"),
    ],
)
def test_a_single_post_is_judged_with_word_frequencies_too(text, code):
    def zipf(word, language):
        return 4.5 if language.code == "pt" and word in ("tapete", "vermelho") else 2.5

    among = [get_language(code) for code in ("en", "es", "pt", "zh")]
    assert post_language(text, among[0], among, zipf).code == code


def test_a_mixed_hashtag_is_summarized_in_its_main_language_or_the_chosen_one():
    texts = [*stories("en", 4), SAMPLES["zh"], SAMPLES["es"], SAMPLES["es"], "Eastwick Northgate"]
    summary = summarize(texts)
    assert (summary.language, list(summary.languages.items())) == ("en", [("en", 21), ("es", 2), ("zh", 1)])
    assert lines(summarize(texts, language="zh-TW")) == [SAMPLES["zh"]]
    assert lines(summarize(texts, language="es")) == [SAMPLES["es"]]
    assert lines(summarize(texts, language="ko")) == []


def test_a_platform_label_counts_but_the_text_overrules_it():
    assert summarize([Post(SAMPLES["zh"], language="en")]).language == "zh"
    assert summarize([Post("Bont wedi cau oherwydd llifogydd", language="cy")]).language == "cy"


def test_terms_are_stems_without_stop_words_or_names():
    assert Lexicon("en").terms("The rivers flooded 1,200 homes, @desk said") == [
        "river",
        "flood",
        "1,200",
        "home",
    ]
    assert Lexicon("es").terms("Las inundaciones") == Lexicon("es").terms("la inundación")
    assert Lexicon("ja").terms("ワールドカップで日本が勝利") == ["ワールドカップ", "日本", "勝利"]


@pytest.mark.parametrize("tokenizer", ["rjieba", "jieba"])
def test_traditional_and_simplified_are_the_same_words(tokenizer):
    lexicon = Lexicon("zh", tokenizer)
    assert lexicon.words("國際博物館，６.８級 @小王 ") == ["国际", "博物馆", "6.8", "级", "@小王"]


@given(st.text("aZéÉ019.,@_ -’\n😀"))
def test_the_scanner_finds_what_a_pattern_finds(text):
    assert Lexicon("en").words(text) == re.findall(r"[^\W_]+(?:[.,][0-9]+)*|@\w+", text.lower())


@given(
    st.lists(st.text("国際博物馆日今天，。 @＠_-a1.６の川カสะé😀\ud800")), st.sampled_from(["zh", "en", "ja"])
)
def test_words_are_the_same_one_text_at_a_time_and_all_at_once(texts, language):
    lexicon = Lexicon(language)
    together = lexicon.words_of_all(texts)
    assert [together[line] for line in range(len(together.rows))] == list(map(lexicon.words, texts))


def test_forms_of_a_letter_are_one_letter():
    assert Lexicon("fr").words("E\u0301TÉ ｅｔｅ 𝐞𝐭𝐞 Vax™") == ["été", "ete", "ete", "vax"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_user_dictionary_and_stop_words(tmp_path, encoding):
    dictionary, stop_words = tmp_path / "words.txt", tmp_path / "stop.txt"
    dictionary.write_bytes("青川大橋 100 ns\r\n\r\n水位预警\r\n".encode(encoding))
    stop_words.write_bytes("今晚\r\n".encode())
    assert read_words(dictionary) == ["青川大橋", "水位预警"]
    posts = [Post("青川大桥今晚封闭", author=author) for author in "abc"]
    summary = summarize(posts, dictionary=dictionary, stop_words=stop_words)
    assert [bigram.words for bigram in summary.key_bigrams] == [("青川大桥", "封闭")]
    assert "青川大桥" not in Lexicon("zh").words(posts[0].text)
