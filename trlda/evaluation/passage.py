"""Text as words and n-grams, for the metrics.

The metrics cut words by their own fixed rules, not the summarizer's, so that a change to the
summarizer cannot change how it is scored.
"""

import logging
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Self, TypeAlias

import Stemmer
import stopwordsiso

from trlda.lang import get_language

Grams: TypeAlias = Counter[tuple[str, ...]]

_LINK = r"https?://[\x21-\x7e]*"
_MENTION = r"@(?:用户\d+|(?a:\w+))"
_UNSCORED = re.compile(rf"{_LINK}|{_MENTION}|\bRT\b")
_LETTERS_AND_DIGITS = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Passage:
    """Sentences as lower-case words, less links, mentions and punctuation."""

    sentences: tuple[tuple[str, ...], ...]
    language: str

    @classmethod
    def read(cls, sentences: Iterable[str], language: str) -> Self:
        """Cut `sentences`, whose `language` is an ISO 639-1 code, into words."""
        return cls(tuple(_words(sentence, language) for sentence in sentences), language)

    def __len__(self) -> int:
        return sum(len(sentence) for sentence in self.sentences)

    def first(self, words: int) -> "Passage":
        """The opening `words` words, which may end within a sentence."""
        kept = []
        for sentence in self.sentences:
            if words <= 0:
                break
            kept.append(sentence[:words])
            words -= len(sentence)
        return Passage(tuple(kept), self.language)

    def ngrams(self, n: int, *, stop_words: bool = True) -> Grams:
        """Runs of `n` stems within a sentence. Without `stop_words`, those are removed first."""
        found: Grams = Counter()
        for stems in self._stems(stop_words):
            found.update(zip(*(stems[start:] for start in range(n)), strict=False))
        return found

    def skip_bigrams(self, gap: int, *, stop_words: bool = True) -> Grams:
        """Ordered pairs of stems within a sentence, with at most `gap` words between them."""
        found: Grams = Counter()
        for stems in self._stems(stop_words):
            for distance in range(1, gap + 2):
                found.update(zip(stems, stems[distance:], strict=False))
        return found

    def _stems(self, stop_words: bool) -> Iterator[list[str]]:
        dropped = () if stop_words else stopwordsiso.stopwords(self.language)
        stem = _stemmer(self.language)
        for sentence in self.sentences:
            yield stem([word for word in sentence if word not in dropped])


def _words(text: str, language: str) -> tuple[str, ...]:
    plain = _UNSCORED.sub(" ", text).lower()
    if get_language(language).segmented:
        return tuple(filter(_LETTERS_AND_DIGITS.fullmatch, _jieba()(plain)))
    return tuple(_LETTERS_AND_DIGITS.findall(plain))


def _stemmer(language: str) -> Callable[[list[str]], list[str]]:
    try:
        stem: Callable[[list[str]], list[str]] = Stemmer.Stemmer(language).stemWords
    except KeyError:  # Snowball has none for this language.
        return list
    return stem


@cache
def _jieba() -> Callable[[str], Iterable[str]]:
    with warnings.catch_warnings(action="ignore"):  # jieba imports the deprecated pkg_resources.
        import jieba

    jieba.setLogLevel(logging.WARNING)
    # A tokenizer of our own, which words added to jieba's global one do not reach.
    cut: Callable[[str], Iterable[str]] = jieba.Tokenizer().cut
    return cut
