"""The paper's relevance of a page to a post: equations 1 to 4."""

from collections import Counter

from trlda.context.morphology import shared_lexicon
from trlda.context.retrieval.query import Origin, Query
from trlda.context.wikipedia.article import Article
from trlda.context.wikipedia.edition import Edition

_TITLE = {Origin.HASHTAG: 0.1, Origin.USER: 0.1, Origin.TEXT: 0.01}  # α
_LEAD = {Origin.HASHTAG: 0.05, Origin.USER: 0.05, Origin.TEXT: 0.005}  # β
_COSINE, _OCCURRENCES = 1.0, 0.5  # γ


def relevance(query: Query, article: Article, edition: Edition) -> float:
    """Equation 4."""
    score = 0.0
    for text, weights in ((article.title, _TITLE), (article.lead, _LEAD)):
        terms = shared_lexicon(edition.language).terms(text)
        counts, direction = Counter(terms), edition.vectors.direction(terms)
        for origin, weight in weights.items():
            if asked := query.terms(origin):
                cosine = float(edition.vectors.direction(asked) @ direction)
                score += weight * (
                    _COSINE * cosine + _OCCURRENCES * sum(counts[t] for t in dict.fromkeys(asked))
                )
    return score
