"""The names by which a post may call a page."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise

import regex

from trlda.context.morphology import is_everyday, is_name_tag, lemma, match_key, tagged, term
from trlda.context.patterns import compile_pattern
from trlda.context.wikipedia.article import Article
from trlda.lang import Language
from trlda.text.words import fold

_QUALIFIER = regex.compile(r"\s*[(（].*[)）]$|, .*$")
_WORD = regex.compile(r"\w+")
_WORD_OR_MARK = regex.compile(r"[\w-]+|\S")
_CAPITALS = regex.compile(r"\b\p{Lu}(?:\.?\p{Lu}){1,5}\b")
_NAME_RUN = regex.compile(r"\p{Lu}[\w-]*(?: \p{Lu}[\w-]*)*")


class NameKind(IntEnum):
    """How a name is tied to its page, the surest first."""

    TITLE = 0
    """The title, or a redirect."""
    INFLECTED = 1
    """Another form of the title: `websites` for Website."""
    UNQUALIFIED = 2
    """`Phoenix` for Phoenix, Arizona."""
    ABBREVIATION = 3
    """`NYC`, when the lead gives it."""
    REORDERED = 4
    """Most of the title's words, in any order: `Cannes festival`. These are found by search."""
    SHORT = 5
    """`Obama`, a surname or a word of the title that the lead uses alone."""
    INITIALS = 6
    """`LA`, though the lead does not give it."""


def unqualified(title: str) -> str:
    """A title without the part that tells it from its namesakes."""
    return str(_QUALIFIER.sub("", title)) or title


def lemma_key(text: str, language: Language) -> str:
    """A name by the dictionary forms of its words. It never equals the `match_key` of a name."""
    return "~" + match_key("".join(lemma(word, language) for word in _WORD.findall(text.lower())))


def names_of(article: Article, language: Language) -> dict[str, NameKind]:
    """Every name of a page, as `match_key` or `lemma_key` gives it."""
    base = unqualified(article.title)
    names = [(match_key(name), NameKind.TITLE) for name in (article.title, *article.other_names)]
    names.append((match_key(base), NameKind.UNQUALIFIED))
    other_names = compile_pattern(language.wiki.also_called).findall(article.lead[:100])
    names += [(match_key(name), NameKind.ABBREVIATION) for name in other_names]
    if not language.segmented:
        names += _derived_names(article, language)
    return {key: kind for key, kind in reversed(names) if len(key.lstrip("~")) > 1}


def _derived_names(article: Article, language: Language) -> Iterator[tuple[str, NameKind]]:
    """The dictionary form of a common noun, or the initials and short forms of a proper name."""
    base = unqualified(article.title)
    if not is_proper(article, language):
        yield lemma_key(base, language), NameKind.INFLECTED
    elif len(words := [word for word in _WORD.findall(base) if word[0].isupper()]) > 1:
        initials = match_key("".join(word[0] for word in words))
        given = initials in map(match_key, _CAPITALS.findall(article.lead[:300]))
        yield initials, NameKind.ABBREVIATION if given else NameKind.INITIALS
        alone = set(_NAME_RUN.findall(article.lead.replace(base, "")))
        if len(words) == 2 and base == " ".join(words):
            alone.add(words[-1])
        yield from (
            (match_key(word), NameKind.SHORT) for word in words if word in alone and term(word, language)
        )


def is_proper(article: Article, language: Language) -> bool:
    """Whether a page is about a named thing, such as Berlin, and not a kind of thing, such as bread."""
    base = unqualified(article.title)
    if language.segmented:
        pieces = tagged(fold(base))
        return len(pieces) > 1 or any(is_name_tag(tag) for _, tag in pieces)
    if base[1:] != base[1:].lower():
        return True
    # Every title has a capital, so check how the lead writes the word, and failing that the dictionary.
    word = base.lower()
    if " " in base:
        return False
    written = [second for first, second in pairwise(_WORD_OR_MARK.findall(article.lead)) if first.islower()]
    if capitals := written.count(base) - written.count(word):
        return capitals > 0
    return not is_everyday(word, language)
