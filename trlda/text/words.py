"""Words, stems and stop words."""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import compress

import numpy as np
import Stemmer
import stopwordsiso

from trlda.arrays.ragged import Rows
from trlda.lang import get_language
from trlda.lang.language import JAPANESE_SCRIPT
from trlda.settings import Tokenizer
from trlda.text import scanner
from trlda.text.normal_forms import normal_form
from trlda.text.scanner import Scanner, Words
from trlda.text.scripts import HAN, is_chinese, simplify

NAME = (
    rf"@(?:[{HAN}]{{1,8}}[0-9]{{2,12}}(?![A-Za-z0-9_-])"
    rf"|[\w-]{{1,20}}(?![\w-]|(?<=\d)[.:]\d)|[A-Za-z0-9_-]{{1,30}})"
)
"""A name after `@` in Chinese. Some crawlers strip the space after it, so a long one is not trusted."""

_NAME_OR_SIGN = re.compile(f"@(?:{NAME[1:]})?")


class Lexicon:
    """The tokenizer, stemmer and stop words of one language.

    Any code is accepted, `und` too: without a stemmer words stay as they are, and without a list there are
    no stop words. Chinese text is cut by `tokenizer` in every language but Japanese, and the words of
    `dictionary` stay whole. A Lexicon never changes, so threads may share it.
    """

    def __init__(
        self,
        language: str,
        tokenizer: Tokenizer = "rjieba",
        dictionary: Iterable[str] = (),
        stop_words: Iterable[str] = (),
    ) -> None:
        self.language = language
        rules = get_language(language)
        self.stop_words = _stop_words(language, rules.content_words) | {fold(word) for word in stop_words}
        self._stop_pattern = re.compile(rules.stop_word_pattern) if rules.stop_word_pattern else None
        self._reads_han_as_chinese = rules.script != JAPANESE_SCRIPT
        self._tokenizer = tokenizer
        self._dictionary = tuple(map(fold, dictionary))

    def words(self, text: str) -> list[str]:
        """Every word in order: lower case, in simplified characters, without punctuation."""
        if not self._is_chinese(text):
            return _SPACED.words(normal_form("NFC", text))
        return _CHINESE.words(self._cut(_CHINESE.words(_end_names(text))))

    def words_of_all(self, texts: Sequence[str]) -> Words:
        """The `words` of each text, found more quickly. No text may hold a line break."""
        chinese = list(map(self._is_chinese, texts))
        others = spaced_words([text for text, cut in zip(texts, chinese, strict=True) if not cut])
        if not any(chinese):
            return others
        # Posts on one subject share many of their clauses, and each is cut once.
        clauses = _CHINESE.lines(_end_names("\n".join([*compress(texts, chinese), ""])))
        cut = _CHINESE.lines(self._cut(clauses.vocabulary)).take(clauses.rows.items)
        rows = Rows(cut.rows.starts[clauses.rows.starts], cut.rows.items, cut.rows.size)
        return Words(cut.vocabulary, rows, cut.capitalized).interleaved(others, np.array(chinese))

    def _is_chinese(self, text: str) -> bool:
        return self._reads_han_as_chinese and not text.isascii() and is_chinese(text)

    def _cut(self, clauses: list[str]) -> str:
        """A line for each clause, with blanks between its words. A name stays whole."""
        cut = _chinese_cutter(self._tokenizer, self._dictionary)
        lines = " ".join(cut("\n".join([*clauses, ""]))).split("\n")
        whole = (clause if clause[0] == "@" else line for clause, line in zip(clauses, lines, strict=False))
        return "\n".join([*whole, ""])

    def stems(self, words: list[str]) -> list[str]:
        """The Snowball stem of each word, or the word itself where the language has no stemmer."""
        try:
            # A stemmer is cheap to make and unsafe to share between threads.
            stems: list[str] = Stemmer.Stemmer(self.language, 0).stemWords(words)
        except KeyError:
            return words
        return stems

    def is_stop_word(self, word: str) -> bool:
        """Whether a word from `words` is a stop word or a name after `@`."""
        return (
            word in self.stop_words
            or word[0] == "@"
            or (self._stop_pattern is not None and self._stop_pattern.fullmatch(word) is not None)
        )

    def terms(self, text: str) -> list[str]:
        """The stems of the content words, in order."""
        return self.stems([word for word in self.words(text) if not self.is_stop_word(word)])


def spaced_words(texts: Sequence[str]) -> Words:
    """The lower-case words of each text, found without a dictionary. No text may hold a line break."""
    return _SPACED.lines(normal_form("NFC", "\n".join([*texts, ""])))


def fold(text: str) -> str:
    """Remove differences of case, of width, and between traditional and simplified characters."""
    return simplify(_fold_forms(text))


def _fold_forms(text: str) -> str:
    return normal_form("NFKC", text).lower()


def _end_names(text: str) -> str:
    """Put a blank after each name, and after each `@` that starts none."""
    return _NAME_OR_SIGN.sub(r"\g<0> ", text) if "@" in text else text


_SPACED = Scanner(
    _fold_forms,
    {
        scanner.POINT: "[.,]",
        scanner.AT: "@",
        scanner.JOINER: "_",
        scanner.MARK: r"\p{M}",
        scanner.DIGIT: "[0-9]",
        scanner.KANJI: f"[{HAN}]",
        scanner.HIRAGANA: r"\p{Hiragana}",
        scanner.KATAKANA: r"[\p{Katakana}ー]",
        scanner.PAIRED: r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]",
        scanner.LETTER: r"[\p{L}\p{N}]",
    },
)
_CHINESE = Scanner(
    fold,
    {
        scanner.POINT: r"\.",
        scanner.AT: "@",
        scanner.DIGIT: "[0-9]",
        scanner.LETTER: f"[{HAN}a-z]",
        scanner.JOINER: r"[\w-]",
    },
)


@cache
def _stop_words(language: str, content_words: frozenset[str]) -> frozenset[str]:
    listed = stopwordsiso.stopwords(language) - content_words
    return frozenset(word for word in listed if not word.isdigit())


@lru_cache(maxsize=4)
def _chinese_cutter(tokenizer: Tokenizer, dictionary: tuple[str, ...]) -> Callable[[str], Iterable[str]]:
    if tokenizer == "jieba":
        import jieba

        jieba.setLogLevel(logging.ERROR)
        cutter = jieba.Tokenizer()
    else:
        import rjieba

        cutter = rjieba.Jieba()
    for word in dictionary:
        cutter.add_word(word, None, None)
    cut: Callable[[str], Iterable[str]] = cutter.cut
    return cut
