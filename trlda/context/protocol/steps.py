"""The three steps, each scored by itself. A figure is a mean, or None when there is nothing to average."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import TypeAlias

from trlda.context import compress
from trlda.context.abstract import write_abstract
from trlda.context.background import Contextualizer
from trlda.context.protocol.data import Cluster, LinkedPost
from trlda.context.retrieval.query import post_query
from trlda.context.retrieval.ranking import SELECTED, rank
from trlda.context.settings import CompressionMethod
from trlda.context.wikipedia.article import Article
from trlda.context.wikipedia.edition import Edition
from trlda.evaluation import Passage, fresa, rouge
from trlda.text.sentences import split_sentences

Figures: TypeAlias = dict[str, float | None]


def gold_pages(post: LinkedPost, edition: Edition) -> list[Article]:
    """The pages of a post that the index has."""
    return list(filter(None, map(edition.article, dict.fromkeys(post.gold + post.gold_in_corpus))))


def score_retrieval(posts: Sequence[LinkedPost], contextualizer: Contextualizer) -> Figures:
    """How often a right page comes first, among the posts that have one in the index."""
    columns: dict[str, list[bool]] = {
        name: [] for name in ("bm25_first", "paper_first", "first", "top_three")
    }
    for post in posts:
        edition = contextualizer.editions[post.lang]
        if gold := {page.title for page in gold_pages(post, edition)}:
            query = post_query(post.text, edition.language, edition, contextualizer.settings.topic_word)
            ranked = [page.article.title for page in rank(query, edition)]
            by_paper = [page.article.title for page in rank(query, edition, "paper")]
            by_bm25 = [page.title for _, page in edition.search(dict.fromkeys(query.terms(), 1.0), 1)]
            tops = by_bm25, by_paper[:1], ranked[:1], ranked[:SELECTED]
            for column, top in zip(columns.values(), tops, strict=True):
                column.append(not gold.isdisjoint(top))
    return {"posts": len(columns["first"]), **{name: _mean(column) for name, column in columns.items()}}


def score_compression(clusters: Sequence[Cluster], language: str, method: CompressionMethod) -> Figures:
    """ROUGE recall against people's compressions, without stop words, and the share of the length kept."""
    results = [compress(cluster.sentences, language, method=method) for cluster in clusters]
    scores = [
        compression_scores(r.text, cluster, language) for r, cluster in zip(results, clusters, strict=True)
    ]
    means = {name: _mean(row[at] for row in scores) for at, name in enumerate(("rouge1", "rouge2", "length"))}
    return {"clusters": len(clusters), **means, "generated": _mean(result.generated for result in results)}


def compression_scores(text: str, cluster: Cluster, language: str) -> tuple[float, float, float]:
    """ROUGE-1 recall, ROUGE-2 recall, and the length as a share of the mean sentence's."""
    written = Passage.read([text], language)
    references = [Passage.read([reference], language) for reference in cluster.references]
    mean_words = len(Passage.read(cluster.sentences, language)) / len(cluster.sentences)
    rouge1, rouge2 = (rouge(written, references, n, stop_words=False).recall for n in (1, 2))
    return rouge1, rouge2, len(written) / mean_words


def score_summaries(posts: Sequence[LinkedPost], contextualizer: Contextualizer) -> Figures:
    """With a right page given: the summary's FRESA against that page, and that of the page's first words."""
    ours, openings = [], []
    settings = contextualizer.settings
    for post in posts:
        edition = contextualizer.editions[post.lang]
        if pages := gold_pages(post, edition)[:1]:
            asked = set(post_query(post.text, edition.language, edition).terms())
            lines = write_abstract(pages, asked, edition, settings)
            source = _whole(pages[0], edition)
            ours.append(fresa(Passage.read((line.text for line in lines), post.lang), source).mean)
            openings.append(fresa(source.first(settings.words), source).mean)
    return {"posts": len(ours), "fresa": _mean(ours), "opening_fresa": _mean(openings)}


def score_end_to_end(posts: Sequence[LinkedPost], contextualizer: Contextualizer) -> Figures:
    """From the post alone: how often there is an answer, and how near it is to the nearest right page."""
    answered: list[bool] = []
    answered_when_absent: list[bool] = []
    right, fresas, rouges = [], [], []
    for post in posts:
        edition = contextualizer.editions[post.lang]
        pages = gold_pages(post, edition)
        background = contextualizer.for_post(post.text, post.lang) if post.text.strip() else None
        answers = bool(background and background.pages)
        (answered if pages else answered_when_absent).append(answers)
        if background and answers and pages:
            right.append(background.pages[0].title in {page.title for page in pages})
            written = _passage(background.text, post.lang)
            fresas.append(max(fresa(written, _whole(page, edition)).mean for page in pages))
            rouges.append(max(rouge(written, [_passage(page.lead, post.lang)], 2).f for page in pages))
    return {
        "answers": _mean(answered),
        "right": _mean(right),
        "fresa": _mean(fresas),
        "rouge2_f": _mean(rouges),
        "absent_posts": len(answered_when_absent),
        "answers_when_absent": _mean(answered_when_absent),
    }


def _whole(page: Article, edition: Edition) -> Passage:
    return _passage(f"{page.lead}\n{edition.body(page.title)}", edition.language.code)


def _passage(text: str, language: str) -> Passage:
    return Passage.read(split_sentences(text), language)


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return round(fmean(listed), 3) if listed else None
