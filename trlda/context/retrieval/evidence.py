"""The features of a mention, from which `ranking` estimates the chance that it is right.

No feature is a raw BM25 score or count, so that one threshold serves indexes of any size.
"""

from collections.abc import Sequence
from math import log1p, log10
from typing import NamedTuple

from trlda.context.morphology import shared_lexicon
from trlda.context.retrieval.frequency import zipf
from trlda.context.retrieval.mentions import Mention
from trlda.context.retrieval.query import Origin, Query
from trlda.context.wikipedia.edition import Edition
from trlda.context.wikipedia.names import NameKind, is_proper, unqualified
from trlda.lang import pooled

_SMALLEST_EDITION = 5_000
_NAME_LINKS = pooled(lambda language: language.wiki.name_links)


class Evidence(NamedTuple):
    """The features of one mention."""

    inflected: float
    unqualified: float
    shortened: float
    """An abbreviation or a reordered title: each alone is too rare to fit."""
    short: float
    initials: float
    several_words: float
    proper: float
    """The page is about a named thing."""
    capital: float
    """It is, and the post writes it as a name."""
    miscased: float
    """It is not, and yet the post writes it as a name."""
    commonness: float
    """Of the mention's rarest word, in everyday use."""
    common_name: float
    """The same, for a name in lower case: `turkey`."""
    part_of_name: float
    """A capital stands next to it, or it is a piece of a hashtag."""
    outranked: float
    """Another page has the same words as a surer kind of name."""
    title_share: float
    """The share of pages that use the title."""
    loose_title_share: float
    """The same, where the name is not the title."""
    name_share: float
    """For a short name, the share of the pages with that word that have the whole title."""
    tiny: float
    """Three letters or fewer, in lower case."""
    context: float
    """The post's other words that the lead has, the rarer the more."""
    lead_cosine: float
    """The cosine of those other words with the lead."""
    length: float
    """Of the post."""


def gather_evidence(mention: Mention, others: Sequence[Mention], query: Query, edition: Edition) -> Evidence:
    """The evidence for one of a post's mentions."""
    article, kind, phrase, start, end = mention
    language, words = edition.language, shared_lexicon(edition.language)
    proper = is_proper(article, language)
    tagged = phrase.origin is not Origin.TEXT
    named = [word for word in mention.words if word.term] or mention.words
    capital = (any if kind is NameKind.REORDERED or language.segmented else all)(
        word.capital for word in named
    )
    # A word may be rare in the edition's language and an everyday one in the post's.
    commonness = min(
        max(zipf(word.text.lower(), each) for each in (language, query.language)) for word in named
    )
    # In A Headline Such As This, capitals do not mark names.
    capitals_count = (
        tagged or language.segmented or sum(w.capital for w in phrase.words) < max(5, 0.7 * len(phrase.words))
    )
    before = start - 2 if start and phrase.words[start - 1].text in _NAME_LINKS else start - 1
    neighbours = [phrase.words[at] for at in (before, end) if 0 <= at < len(phrase.words)]
    rivals = [
        o for o in others if o.phrase is phrase and (o.start, o.end) == (start, end) and o.article != article
    ]
    uses = edition.pages_with(words.terms(unqualified(article.title)))
    title_share = log10(1 + 10_000 * uses / max(edition.pages, _SMALLEST_EDITION))
    lead = words.terms(article.lead)
    own = {word.term for word in mention.words}
    if kind is NameKind.SHORT:  # `Cannes jazz festival` gains nothing from its last word.
        own.update(words.terms(article.title))
    rest = {w.term: w.text.lower() for p in query.phrases for w in p.words if w.term and w.term not in own}
    shared = sum(max(6 - zipf(text, language), 0) for term, text in rest.items() if term in lead)
    counted = phrase.origin if query.of_hashtag else None
    return Evidence(
        inflected=kind is NameKind.INFLECTED,
        unqualified=kind is NameKind.UNQUALIFIED,
        shortened=kind in (NameKind.ABBREVIATION, NameKind.REORDERED),
        short=kind is NameKind.SHORT,
        initials=kind is NameKind.INITIALS,
        several_words=len(named) > 1,
        proper=proper,
        capital=proper and (capital or tagged),
        miscased=not proper and capital and capitals_count and start > 0,
        commonness=commonness - 4,
        common_name=(commonness - 4) * (proper and not capital and not tagged),
        part_of_name=any(
            w.term and not w.text.isdigit() and (tagged or (capital and capitals_count and w.capital))
            for w in neighbours
        ),
        outranked=any(rival.kind < kind for rival in rivals),
        title_share=title_share,
        loose_title_share=title_share * (kind >= NameKind.UNQUALIFIED),
        name_share=min(uses / (edition.pages_with([w.term for w in named if w.term]) + 3), 1)
        * (kind is NameKind.SHORT),
        tiny=not capital and not language.segmented and sum(len(word.text) for word in named) <= 3,
        context=log1p(shared),
        lead_cosine=float(edition.vectors.direction(rest) @ edition.vectors.direction(lead)),
        length=log1p(min(len(rest.keys() & set(query.terms(counted))), 15)),
    )
