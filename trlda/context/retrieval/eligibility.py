"""Rules that exclude a mention, whatever its confidence."""

from trlda.context.morphology import is_everyday, match_key, shared_lexicon
from trlda.context.retrieval.mentions import Mention
from trlda.context.retrieval.query import Origin, Query, Word
from trlda.context.wikipedia.edition import Edition
from trlda.context.wikipedia.names import NameKind, is_proper
from trlda.lang import Language

_RECURRING = 3


def is_eligible(mention: Mention, query: Query, edition: Edition) -> bool:
    """Whether a mention may decide what a post or a hashtag is about."""
    if query.of_hashtag:
        return _is_hashtag_subject(mention, query, edition)
    if query.language is edition.language:
        return True
    # From another language only names carry over: French `pain` is bread.
    return (
        mention.kind <= NameKind.REORDERED
        and mention.looks_like_name
        and is_proper(mention.article, edition.language)
    )


def _is_hashtag_subject(mention: Mention, query: Query, edition: Edition) -> bool:
    """A name outside the hashtag must be in three key-bigrams, and one must have a word of the hashtag."""
    language = edition.language
    own = {word.term for word in mention.words if word.term}
    hashtag = set(query.terms(Origin.HASHTAG))
    proper = is_proper(mention.article, language)
    if mention.phrase.origin is not Origin.HASHTAG and not own <= hashtag:
        if proper and _is_surname(mention.words[-1], query, edition):
            return True
        bigrams = [{word.term for word in p.words} for p in query.phrases if p.origin is Origin.TEXT]
        holding = [bigram for bigram in bigrams if own <= bigram]
        beside_hashtag = any(bigram & hashtag for bigram in holding)
        return proper and mention.kind is NameKind.TITLE and len(holding) >= _RECURRING and beside_hashtag
    if proper:
        # `#aquarium` is a common noun, even if the key-bigrams name one aquarium.
        part = mention.kind in (NameKind.REORDERED, NameKind.SHORT) and len(own) == 1
        return not part or any(_is_name(word, language) for word in mention.words)
    # An everyday word must be the whole hashtag, and the posts must use it in the page's sense: `#apple`.
    others = set(query.terms(Origin.TEXT)) - own
    shared = others.intersection(shared_lexicon(language).terms(mention.article.lead))
    return hashtag <= own and (not others or len(shared) >= 2)


def _is_surname(word: Word, query: Query, edition: Edition) -> bool:
    """Whether a key-bigram may complete this word of a hashtag: `#Obama`, but not `#London` or `#museum`."""
    if word.term not in query.terms(Origin.HASHTAG) or not _is_name(word, edition.language):
        return False
    key = match_key(word.text)
    return all(match_key(page.title) != key for page, _ in edition.named(key, {word.term: 1.0}))


def _is_name(word: Word, language: Language) -> bool:
    return word.capital if language.segmented else not is_everyday(word.text, language)
