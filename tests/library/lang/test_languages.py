import dataclasses
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import regex

from trlda import lang
from trlda.lang import LANGUAGES, any_pattern, any_word, get_language, pooled

# The pooled lists are built on import, so the language is entered first, in a process of its own.
GERMAN = """
from trlda.lang import LANGUAGES
from trlda.lang.language import CueWords, Language, MarkupWords, Script, TollWords, TrimmingWords
from trlda.lang.lists import words

LANGUAGES["de"] = Language(
    code="de",
    name="German",
    abbreviations=words("bzw"),
    cues=CueWords(selling=words("rabatt")),
    markup=MarkupWords(warning_labels=words("falschmeldung")),
    trimming=TrimmingWords(dangling=words("nach")),
    tolls=TollWords(dead=words("tote"), injured=words("verletzte")),
)
LANGUAGES["am"] = Language(code="am", name="Amharic", script=Script("Ethiopic"))
"""
OBSERVE = """
import json
from trlda import summarize
from trlda.text.cleaning import post_sentences
from trlda.text.cues import cue_words
from trlda.text.detect_language import main_language
from trlda.text.sentences import split_sentences
from trlda.text.tolls import read_tolls
from trlda.text.words import Lexicon

toll = "Es gibt drei Tote und 12 Verletzte, weil die Brücke eingestürzt ist"
summary = summarize([toll])
print(json.dumps({
    "summary": [summary.language, [line.text for line in summary.sentences] == [toll]],
    "tolls": [toll.low for toll in read_tolls(toll, Lexicon("de"))],
    "cues": list(cue_words("de")),
    "sentences": len(split_sentences("Busse bzw. Bahnen stehen still.")),
    "trimmed": post_sentences("Der Zug fährt nach #Tarnwick"),
    "warning": post_sentences("#Falschmeldung Der Damm ist gebrochen"),
    "new script": main_language(["ድልድዩ በጎርፍ ምክንያት ተዘግቷል"]) == "am",
}))
"""


def observed(code):
    return json.loads(subprocess.check_output([sys.executable, "-c", code]))


def test_one_table_entry_adds_a_language_to_every_stage():
    before, after = observed(OBSERVE), observed(GERMAN + OBSERVE)
    assert after == {
        "summary": ["de", True],
        "tolls": [3, 12],
        "cues": ["rabatt"],
        "sentences": 1,
        "trimmed": ["Der Zug fährt nach Tarnwick"],
        "warning": ["#Falschmeldung Der Damm ist gebrochen"],
        "new script": True,
    }
    assert [name for name in after if before[name] == after[name]] == ["summary"]


def test_a_grammar_adds_background_and_compression(tmp_path):
    lead = "Tarnwick ist die Hauptstadt von Ostrania."
    (tmp_path / "de.jsonl").write_text(json.dumps({"title": "Tarnwick", "lead": lead}))
    fact = "Die Stadt hat die alte Brücke über den Fluss gesperrt"
    code = f"""
import json
from trlda.lang import LANGUAGES, Language
from trlda.lang.grammar import Grammar
from trlda.lang.lists import words

grammar = Grammar(negations=words("nicht kein"), auxiliaries=words("ist hat"))
LANGUAGES["de"] = Language(code="de", name="German", grammar=grammar)

from trlda.context import Contextualizer, build_index, compress

build_index([{str(tmp_path / "de.jsonl")!r}], "de", {str(tmp_path)!r})
background = Contextualizer({str(tmp_path)!r}).for_post("Wir fahren morgen nach Tarnwick")
fused = compress(["{fact}; Busse fahren heute lange Umwege.", "{fact} (Foto)."], "de")
print(json.dumps([background.language, background.text, fused.text]))
"""
    assert observed(code) == ["de", lead, f"{fact}."]


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_the_patterns_that_are_compiled_late_are_valid(language):
    grammar, wiki = language.grammar, language.wiki
    for source in (grammar.according_to, grammar.reporting_verb, grammar.participle, wiki.damage):
        assert not source or not regex.fullmatch(source, "")
    assert regex.compile(wiki.lost_apostrophe).groups == 0
    assert regex.compile(wiki.also_called).groups == bool(wiki.also_called)


def test_each_file_is_in_the_table_under_its_code():
    assert {file.stem for file in Path(lang.__file__).parent.glob("??.py")} == set(LANGUAGES)


@pytest.mark.parametrize(("code", "script"), [("ru", "Cyrillic"), ("cy", "Latin"), ("und", "Latin")])
def test_a_language_without_a_file_has_the_defaults(code, script):
    language = get_language(code)
    assert (language.code, language.script.name, language.cues.negation) == (code, script, set())


def test_a_language_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        get_language("en").segmented = True


def test_lists_are_pooled_by_the_kind_of_script():
    def labels(language):
        return language.markup.warning_labels

    assert pooled(labels) >= {"hoax", "bulo", "辟谣"}
    assert pooled(labels, spaced=True) == pooled(labels) - get_language("zh").markup.warning_labels
    assert re.match(any_word(labels), "fakenews")[0] == "fakenews"


def test_an_empty_pool_matches_nothing():
    assert not re.search(any_word(lambda language: ()), "text")
    assert not re.search(any_pattern(lambda language: ""), "text")


def test_the_package_imports_no_library():
    code = (
        "import sys, trlda; before = set(sys.modules); import trlda.lang; "
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["trlda"]
