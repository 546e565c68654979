"""Finds a page's subject in another language, so that it need not be translated."""

from collections.abc import Sequence

from trlda.context.morphology import match_key, shared_lexicon
from trlda.context.retrieval.ranking import RETRIEVED
from trlda.context.wikipedia.article import Article
from trlda.context.wikipedia.edition import Edition
from trlda.context.wikipedia.names import is_proper, unqualified

_NAMESAKES_SHARE = 3
"""The names that two leads must share when a qualifier may be what tells their subjects apart."""


def counterpart(article: Article, source: Edition, target: Edition) -> Article | None:
    """The page on the same named thing in another edition, where the titles show it.

    `Festival de Cannes` is found from `Cannes Film Festival`, but `Londres` not from `London`.
    """
    if not is_proper(article, source.language):
        return None
    title = _title_words(article, source)
    terms = shared_lexicon(target.language).terms(unqualified(article.title))
    found = []
    for _, other in target.search(dict.fromkeys(terms, 1.0), RETRIEVED):
        theirs = _title_words(other, target)
        overlap = len(title & theirs) / max(len(title | theirs), 1)
        # One word more makes another subject if it is a number or leads the name: `New Delhi University`.
        same = overlap == 1 or (overlap >= 2 / 3 and _is_translation(title ^ theirs, [article, other]))
        # One word may name two things, so the leads must then agree on some other name.
        shared = len((_names(article) & _names(other)) - title - theirs)
        confirmed = (overlap == 1 and len(title) > 1) or shared
        # Each edition qualifies a title only when it has namesakes: `Amazon`, and `Amazon (company)`.
        namesake = match_key(unqualified(article.title)) == match_key(unqualified(other.title))
        if (same and confirmed) or (namesake and shared >= _NAMESAKES_SHARE):
            found.append(((other.title == article.title, overlap, shared), other))
    return max(found, key=lambda match: match[0])[1] if found else None


def _is_translation(extra: set[str], articles: Sequence[Article]) -> bool:
    first_words = {match_key(article.title.split()[0]) for article in articles}
    return all(word.isalpha() for word in extra) and not extra & first_words


def _title_words(article: Article, edition: Edition) -> set[str]:
    words = shared_lexicon(edition.language)
    return {match_key(word) for word in words.words(article.title) if not words.is_stop_word(word)}


def _names(article: Article) -> set[str]:
    """The capitalized words and the numbers of a lead, which translation mostly leaves alone."""
    names = (word for word in article.lead.split() if len(word) > 3 and not word[0].islower())
    return set(filter(None, map(match_key, names)))
