"""Retrieval and selection: 50 pages by search, then the best first."""

from typing import NamedTuple

from trlda.context.logistic import probability
from trlda.context.retrieval.eligibility import is_eligible
from trlda.context.retrieval.evidence import Evidence, gather_evidence
from trlda.context.retrieval.mentions import Mention, find_mentions
from trlda.context.retrieval.query import Query
from trlda.context.retrieval.relevance import relevance
from trlda.context.settings import Ranker
from trlda.context.wikipedia.article import Article
from trlda.context.wikipedia.edition import Edition

RETRIEVED = 50
SELECTED = 3

_BY_NAMES: dict[Ranker, bool] = {"names": True, "paper": False}

# Fitted by `python -m tests.benchmarks.context_fit`: the intercept, then one for each field of Evidence.
WEIGHTS = (
    -0.49,
    *Evidence(
        inflected=-0.69,
        unqualified=-2.29,
        shortened=-1.18,
        short=-3.34,
        initials=-4.49,
        several_words=-0.32,
        proper=1.67,
        capital=0.85,
        miscased=-0.21,
        commonness=-0.66,
        common_name=-0.91,
        part_of_name=-1.82,
        outranked=-1.48,
        title_share=0.06,
        loose_title_share=0.3,
        name_share=1.64,
        tiny=-1.08,
        context=0.57,
        lead_cosine=0.29,
        length=-0.44,
    ),
)


class Ranked(NamedTuple):
    """A page that a post may be about."""

    article: Article
    confidence: float
    """The chance that the post refers to it. 0 when the post does not name it."""
    relevance: float
    """Equation 4."""


def candidates(query: Query, edition: Edition) -> tuple[list[Article], list[tuple[Mention, Evidence]]]:
    """The pages that a search finds, and the mentions of any page with the evidence for each."""
    retrieved = [article for _, article in edition.search(query.weights(), RETRIEVED)]
    mentions = find_mentions(query, edition, retrieved)
    return retrieved, [(mention, gather_evidence(mention, mentions, query, edition)) for mention in mentions]


def rank(query: Query, edition: Edition, ranker: Ranker = "names") -> list[Ranked]:
    """Every page that is retrieved or named, the best first."""
    by_names = _BY_NAMES[ranker]
    retrieved, mentions = candidates(query, edition)
    pages = {a.title: Ranked(a, 0.0, relevance(query, a, edition)) for a in retrieved}
    for mention, evidence in mentions:
        article, confidence = mention.article, probability(WEIGHTS, evidence)
        known = pages.get(article.title)
        if (known is None and not by_names) or not is_eligible(mention, query, edition):
            continue
        if known is None or confidence > known.confidence:
            score = known.relevance if known else relevance(query, article, edition)
            pages[article.title] = Ranked(article, confidence, score)
    return sorted(pages.values(), key=lambda page: (-page.confidence * by_names, -page.relevance))
