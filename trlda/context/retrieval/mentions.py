"""Finds the places where a post names a page."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from trlda.context.morphology import match_key, shared_lexicon
from trlda.context.retrieval.frequency import RARE, zipf
from trlda.context.retrieval.query import Origin, Phrase, Query, Word
from trlda.context.wikipedia.article import Article
from trlda.context.wikipedia.edition import Edition
from trlda.context.wikipedia.names import NameKind, is_proper, lemma_key, names_of, unqualified
from trlda.lang import Language

_LONGEST_NAME = 8
_DISTINCTIVE = 4.3


class Mention(NamedTuple):
    """Some words of a phrase that are a name of a page."""

    article: Article
    kind: NameKind
    phrase: Phrase
    start: int
    end: int

    @property
    def words(self) -> Sequence[Word]:
        """The words that name it."""
        return self.phrase.words[self.start : self.end]

    @property
    def looks_like_name(self) -> bool:
        """Whether it has a capital, or stands in a hashtag or a user name."""
        return self.phrase.origin is not Origin.TEXT or any(word.capital for word in self.words)

    def is_within(self, other: "Mention") -> bool:
        """Whether it is only a part of a longer name."""
        inside = self.phrase is other.phrase and other.start <= self.start and self.end <= other.end
        return inside and len(other.words) > len(self.words)


def find_mentions(query: Query, edition: Edition, retrieved: Iterable[Article]) -> list[Mention]:
    """Exact names of any page, and loose ones of the `retrieved` pages."""
    mentions = list(_exact(query, edition))
    named = {mention.article.title for mention in mentions if mention.kind < NameKind.REORDERED}
    for article in retrieved:
        if article.title not in named:
            mentions += _reordered(query, article, edition.language)
    # `Berlin` in `Berlin Wall` is no mention of the city.
    longer = [m for m in mentions if len(m.words) > 1 and _is_sure(m, edition.language)]
    return [mention for mention in mentions if not any(map(mention.is_within, longer))]


def _is_sure(mention: Mention, language: Language) -> bool:
    return mention.kind <= NameKind.REORDERED and (
        mention.looks_like_name or not is_proper(mention.article, language)
    )


def _exact(query: Query, edition: Edition) -> Iterator[Mention]:
    weights, language = query.weights(), edition.language

    @cache
    def pages(key: str) -> list[tuple[Article, NameKind]]:
        return [
            (article, NameKind.TITLE if redirected else names_of(article, language).get(key, NameKind.SHORT))
            for article, redirected in edition.named(key, weights)
        ]

    for phrase in query.phrases:
        for start, end in _spans(phrase):
            found: dict[str, Mention] = {}
            for key, surest in _keys(phrase.words[start:end], language):
                for article, kind in pages(key):
                    mention = Mention(article, max(kind, surest), phrase, start, end)
                    if _is_spelt_as_name(mention, language):
                        found.setdefault(article.title, mention)
            yield from found.values()


def _keys(words: Sequence[Word], language: Language) -> Iterator[tuple[str, NameKind]]:
    """The names that some words may be, each with the surest kind that it can count as."""
    text = " ".join(word.text for word in words)
    # `US` and `WHO` are names, though `us` and `who` are stop words.
    if text.isdigit() or not (any(word.term for word in words) or text.isupper()):
        return
    yield match_key(text), NameKind.TITLE
    if not language.segmented:
        yield lemma_key(text, language), NameKind.INFLECTED
    if words[-1].capital and len(text) > 5 and text.endswith(language.wiki.name_endings):
        yield match_key(text[:-1]), NameKind.INFLECTED


def _is_spelt_as_name(mention: Mention, language: Language) -> bool:
    """Names are looked up without case or spaces, but `la` is not `LA`, nor `sushi` `Su Shi`."""
    if language.segmented:
        return True
    first = mention.words[0].text
    if mention.kind in (NameKind.ABBREVIATION, NameKind.INITIALS):
        whole_tag = mention.phrase.origin is Origin.HASHTAG and len(mention.phrase.words) == 1
        return whole_tag or all(word.text.isupper() for word in mention.words)
    title = mention.article.title
    joined = len(mention.words) == 1 and " " in title and match_key(title) == match_key(first)
    return not joined or zipf(first.lower(), language) == RARE


def _spans(phrase: Phrase) -> Iterator[tuple[int, int]]:
    if phrase.origin is not Origin.TOPIC:
        for start in range(len(phrase.words)):
            for end in range(start + 1, min(start + _LONGEST_NAME, len(phrase.words)) + 1):
                yield start, end


def _reordered(query: Query, article: Article, language: Language) -> Iterator[Mention]:
    """Where the post has all the rare words of a title, and two thirds of its words, in any order."""
    words = shared_lexicon(language)
    title = [word for word in words.words(unqualified(article.title)) if not words.is_stop_word(word)]
    if len(title) < 2 or not is_proper(article, language):
        return
    stems = dict(zip(words.stems(title), title, strict=True))
    rare = {stem for stem, word in stems.items() if word.isdigit() or zipf(word, language) < _DISTINCTIVE}
    keywords = {term for origin in (Origin.HASHTAG, Origin.TOPIC) for term in query.terms(origin)}
    for phrase in query.phrases:
        if phrase.origin is Origin.TOPIC:
            continue
        # A hashtag belongs to the whole post, so the title's other words may be anywhere.
        elsewhere = set(query.terms()) if phrase.origin is Origin.HASHTAG else keywords
        content = [(at, word.term) for at, word in enumerate(phrase.words) if word.term]
        for in_title, group in groupby(content, lambda pair: pair[1] in stems):
            run = dict(group)
            found = stems.keys() & {*run.values(), *elsewhere}
            if in_title and rare & {*run.values()} and rare <= found and 3 * len(found) >= 2 * len(stems):
                yield Mention(article, NameKind.REORDERED, phrase, min(run), max(run) + 1)
