"""A post as a query (section 3.1): its hashtags, user names and plain words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import regex

from trlda.context.morphology import is_name_tag, shared_lexicon, tagged, term
from trlda.context.retrieval.frequency import split_joined
from trlda.context.wikipedia.edition import Edition
from trlda.lang import Language
from trlda.summary import KeyBigram
from trlda.text.cleaning import MOST_CHARACTERS
from trlda.text.hashtags import find_hashtags
from trlda.text.markup import strip_markup
from trlda.text.scripts import is_chinese
from trlda.text.words import fold

_QUERY_WORDS = 200
"""Only this many words of a post are looked up."""
_QUERY_BIGRAMS = 20

_USER_OR_TEXT = regex.compile(
    r"(?<![A-Za-z0-9])@(\w+)"
    r"|(?:[^@\n,;:!?&()\[\]|/\"“”，。；：！？、（）【】《》.]|\.(?! )|(?<=\b\w{1,2})\.)+"
)
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")


class Origin(Enum):
    """Where a word stood, and so its weight in the search."""

    HASHTAG = 3.0
    USER = 2.0
    TOPIC = 1.5
    """The word that the settings add to every query."""
    TEXT = 1.0


class Word(NamedTuple):
    """A word as it was written."""

    text: str
    term: str
    """Its stem, or nothing for a stop word."""
    capital: bool
    """Whether it looks like a name: by its capital, or in Chinese by its part of speech."""


class Phrase(NamedTuple):
    """A run of words that no punctuation divides. A name never spans two."""

    origin: Origin
    words: Sequence[Word]


@dataclass(frozen=True)
class Query:
    """A post, cut into the words of one edition."""

    phrases: Sequence[Phrase]
    language: Language
    """The language that the post is written in, which need not be the edition's."""
    of_hashtag: bool = False
    """Whether its plain words are key-bigrams, which only help to tell what the hashtag means."""

    def terms(self, origin: Origin | None = None) -> list[str]:
        """The terms of one origin, or of all."""
        return [w.term for p in self.phrases if origin in (None, p.origin) for w in p.words if w.term]

    def weights(self) -> dict[str, float]:
        """Each term with its weight in the search."""
        return {term: origin.value for origin in reversed(Origin) for term in self.terms(origin)}


def post_query(text: str, language: Language, edition: Edition, topic_word: str = "") -> Query:
    """The query for a post's text."""
    phrases, room = [], _QUERY_WORDS
    for origin, stretch in _stretches(text[:MOST_CHARACTERS]):
        if words := list(_words(stretch[: 10 * room], origin, edition))[:room]:
            phrases.append(Phrase(origin, words))
            room -= len(words)
    return Query([*phrases, *_topic(topic_word, edition)], language)


def hashtag_query(
    hashtag: str, key_bigrams: Sequence[KeyBigram], edition: Edition, topic_word: str = ""
) -> Query:
    """The query for a hashtag, with its best key-bigrams in place of a post's words."""
    phrases = [Phrase(Origin.HASHTAG, list(_words(hashtag[:_QUERY_WORDS], Origin.HASHTAG, edition)))]
    for bigram in key_bigrams[:_QUERY_BIGRAMS]:
        phrases.append(Phrase(Origin.TEXT, list(_words(" ".join(bigram.words), Origin.TEXT, edition))))
    return Query([*phrases, *_topic(topic_word, edition)], edition.language, of_hashtag=True)


def _stretches(text: str) -> Iterator[tuple[Origin, str]]:
    done = 0
    for start, end, name in (*find_hashtags(text), (len(text), len(text), "")):
        for match in _USER_OR_TEXT.finditer(strip_markup(text[done:start])):
            yield (Origin.USER, match[1]) if match[1] else (Origin.TEXT, match[0])
        yield Origin.HASHTAG, name
        done = end


def _topic(topic_word: str, edition: Edition) -> list[Phrase]:
    return [Phrase(Origin.TOPIC, list(_words(topic_word, Origin.TEXT, edition)))] if topic_word else []


def _words(text: str, origin: Origin, edition: Edition) -> Iterator[Word]:
    language = edition.language
    if is_chinese(text):
        for piece, tag in tagged(fold(text)):
            if _WORD.match(piece):
                yield Word(piece, term(piece, language), is_name_tag(tag))
        return
    pieces = _WORD.findall(text)
    if origin is not Origin.TEXT:
        pieces = split_joined(
            text, language, lambda word: edition.pages_with(shared_lexicon(language).terms(word)) > 0
        )
    for piece in pieces:
        yield Word(piece, term(piece, language), piece != piece.lower())
