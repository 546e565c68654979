"""Stems, lemmas and parts of speech, for background and compression."""

from functools import cache, lru_cache

from trlda.lang import Language
from trlda.text.normal_forms import normal_form
from trlda.text.words import Lexicon, fold

_NAME_TAGS = frozenset(["nr", "nrt", "nrfg", "ns", "nt", "nz", "eng"])


@cache
def shared_lexicon(language: Language) -> Lexicon:
    """The one Lexicon of a language that this package uses: without a user's dictionary or stop words."""
    return Lexicon(language.code)


@lru_cache(maxsize=100_000)
def term(word: str, language: Language) -> str:
    """The stem of one word, or nothing for a stop word."""
    word = fold(word)
    return "" if shared_lexicon(language).is_stop_word(word) else shared_lexicon(language).stems([word])[0]


@lru_cache(maxsize=100_000)
def lemma(word: str, language: Language) -> str:
    """A word's dictionary form, unless the language is segmented. A name comes back with its capital."""
    from simplemma import lemmatize

    return lemmatize(word, language.code, low_memory=True)


def in_dictionary(word: str, language: Language) -> bool:
    """Whether `lemma` knows a word."""
    from simplemma import is_known

    return is_known(word, language.code, low_memory=True)


def is_everyday(word: str, language: Language) -> bool:
    """Whether the dictionary has a word as something other than a name."""
    return in_dictionary(word.lower(), language) and lemma(word.lower(), language).islower()


def tagged(text: str) -> list[tuple[str, str]]:
    """Chinese text cut into pieces, marks and spaces too, each with jieba's part of speech."""
    import rjieba

    pieces: list[tuple[str, str]] = rjieba.tag(text)
    return pieces


def is_name_tag(tag: str) -> bool:
    """Whether a part of speech from `tagged` is that of a name."""
    return tag in _NAME_TAGS


def count_words(text: str, language: Language) -> int:
    """The number of words in a text, as `--words` counts them."""
    return len(shared_lexicon(language).words(text) if language.segmented else text.split())


def match_key(text: str) -> str:
    """Only the letters and digits, without case or accents, as in a hashtag: `São Paulo` is `saopaulo`."""
    text = text.lower() if text.isascii() else normal_form("NFD", fold(text))
    return "".join(filter(str.isalnum, text))
