"""What is known of each language: one file a language, and the table that finds them.

To add a language, write a file like `it.py` and enter its Language in LANGUAGES. Other packages ask a
Language for its properties, and never compare its code.
"""

import re
from collections.abc import Callable, Iterable

from trlda.lang import en, es, fr, it, ja, pt, zh
from trlda.lang.language import HAN_SCRIPT, JAPANESE_SCRIPT, LATIN_SCRIPT, Language, Script

__all__ = [
    "APERTIUM_PIVOT",
    "LANGUAGES",
    "Language",
    "any_pattern",
    "any_word",
    "detectable",
    "get_language",
    "pooled",
]

LANGUAGES = {
    language.code: language
    for language in (
        en.ENGLISH,
        es.SPANISH,
        fr.FRENCH,
        pt.PORTUGUESE,
        it.ITALIAN,
        zh.CHINESE,
        ja.JAPANESE,
    )
}
"""The languages that have a file, by code."""

APERTIUM_PIVOT = es.SPANISH
"""The language through which Apertium translates between the others."""

# These are detected and summarized even without a file, by their script and stopwordsiso's lists.
_CODES_BY_SCRIPT = {
    LATIN_SCRIPT: "en es pt fr it de nl id tl tr pl sv da no fi cs sk hu ro hr sl ca vi et lv lt sw",
    HAN_SCRIPT: "zh",
    JAPANESE_SCRIPT: "ja",
    Script("Cyrillic"): "ru uk bg",
    Script("Arabic"): "ar fa ur",
    Script("Devanagari"): "hi mr",
    Script("Hangul"): "ko",
    Script("Greek"): "el",
    Script("Hebrew"): "he",
    Script("Thai"): "th",
    Script("Lao"): "lo",
    Script("Khmer"): "km",
    Script("Myanmar"): "my",
    Script("Bengali"): "bn",
    Script("Gujarati"): "gu",
    Script("Tamil"): "ta",
    Script("Telugu"): "te",
    Script("Armenian"): "hy",
    Script("Georgian"): "ka",
}
_SCRIPTS = {code: script for script, codes in _CODES_BY_SCRIPT.items() for code in codes.split()}


def get_language(code: str) -> Language:
    """The language with an ISO 639-1 code. One without a file, `und` included, has the defaults."""
    return LANGUAGES.get(code) or Language(code=code, name=code, script=_SCRIPTS.get(code, LATIN_SCRIPT))


def detectable() -> list[Language]:
    """Every language that can be told from a text. The earlier wins a tie."""
    return list(map(get_language, _SCRIPTS | LANGUAGES))


def pooled(field: Callable[[Language], Iterable[str]], *, spaced: bool | None = None) -> frozenset[str]:
    """One list's words from all languages, for text whose language is not known yet.

    With `spaced`, only from the languages that are written with spaces, or only from those that are not.
    """
    return frozenset(word for language in _written(spaced) for word in field(language))


def any_word(field: Callable[[Language], Iterable[str]], *, spaced: bool | None = None) -> str:
    """A regular expression for any of the `pooled` words, the longest first."""
    ordered = sorted(pooled(field, spaced=spaced), key=lambda word: (-len(word), word))
    return _either(map(re.escape, ordered))


def any_pattern(field: Callable[[Language], str], *, spaced: bool | None = None) -> str:
    """A regular expression that matches where any language's does. `spaced` is as in `pooled`."""
    return _either(dict.fromkeys(filter(None, map(field, _written(spaced)))))


def _written(spaced: bool | None) -> list[Language]:
    return [language for language in LANGUAGES.values() if spaced in (None, language.script.spaced)]


def _either(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(patterns) or '(?!)'})"
