"""From the best pages to a short summary: clusters (4.1), compression (4.2) and selection (4.3)."""

from collections import Counter
from collections.abc import Sequence, Set
from itertools import dropwhile
from math import log
from statistics import fmean
from typing import NamedTuple

from trlda.context.compression.fuse import compress_around
from trlda.context.cosine import SIMILAR, cosine
from trlda.context.morphology import count_words, shared_lexicon
from trlda.context.settings import ContextSettings
from trlda.context.wikipedia.article import Article
from trlda.context.wikipedia.edition import Edition
from trlda.context.wikipedia.names import unqualified
from trlda.context.wikipedia.prose import intact_sentences
from trlda.lang import Language
from trlda.text.sentences import split_sentences

_KEY_SENTENCES = 12
_CLUSTER_SENTENCES = 12
_LENGTH = 0.8


class Line(NamedTuple):
    """A sentence of a page, or a compression of several."""

    text: str
    terms: frozenset[str]
    titles: tuple[str, ...]
    """The pages that its words came from."""
    compressed: bool = False


def write_abstract(
    pages: Sequence[Article], asked: Set[str], edition: Edition, settings: ContextSettings
) -> list[Line]:
    """The summary of `pages[0]`, in the order of its lead. `asked` are the terms of the post."""
    language = edition.language
    best, *others = pages
    subject = frozenset(shared_lexicon(language).terms(unqualified(best.title)))
    lead = _lines(best.lead, best.title, language)
    own = lead + _lines(edition.body(best.title), best.title, language)
    # From the other pages, take only the sentences that name this page's subject.
    pool = own + [
        line
        for page in others
        for line in _lines(f"{page.lead}\n{edition.body(page.title)}", page.title, language)
        if subject <= line.terms
    ]
    if not any(intact_sentences(opening, language) for opening in split_sentences(best.lead)[:1]):
        # The first sentence is damaged. Start at one that names the subject, and not at `He also wrote`.
        lead = list(dropwhile(lambda line: subject.isdisjoint(line.terms), lead))
    keys = (lead or [line for line in own if subject & line.terms])[
        : max(_KEY_SENTENCES, settings.words // 10)
    ]
    counts = Counter(term for line in own for term in line.terms)

    def relevance(line: Line) -> float:
        """The mean TF-IDF, in which the post's words count double."""
        weights = [
            log(1 + counts[term])
            * log(1 + edition.pages / (1 + edition.pages_with([term])))
            * (1 + (term in asked))
            for term in sorted(line.terms)
        ]
        return fmean(weights) if weights else 0.0

    # If the lead is over the limit, compress every sentence, to make room for more of them.
    too_long = sum(count_words(key.text, language) for key in keys) > settings.words

    def best_form(key: Line) -> Line:
        similar = cluster(key, pool)
        if too_long:
            return _compressed(similar, language, settings)
        return max((key, _compressed(similar, language, settings)), key=relevance) if similar[1:] else key

    lines = list(map(best_form, keys))
    # The first sentence defines the subject, so it comes first. Of the rest, earlier ones are favoured.
    order = sorted(range(len(lines)), key=lambda at: (at > 0, -relevance(lines[at]) / (at + 1) ** 0.5))
    chosen: list[int] = []
    room = settings.words
    for at in order:
        size = count_words(lines[at].text, language)
        if size <= room and all(
            cosine(lines[at].terms - subject, lines[c].terms - subject) < SIMILAR for c in chosen
        ):
            chosen.append(at)
            room -= size
    return [lines[at] for at in sorted(chosen)]


def cluster(key: Line, pool: Sequence[Line]) -> list[Line]:
    """A key sentence, and then those most like it."""
    similar = [line for line in pool if line.text != key.text and cosine(key.terms, line.terms) > SIMILAR]
    return [key, *sorted(similar, key=lambda line: -cosine(key.terms, line.terms))][:_CLUSTER_SENTENCES]


def _compressed(lines: Sequence[Line], language: Language, settings: ContextSettings) -> Line:
    fused = compress_around(
        [line.text for line in lines], language, method=settings.compression, length=_LENGTH
    )
    if not fused.generated:
        return lines[fused.sources[0]]
    titles = dict.fromkeys(title for at in fused.sources for title in lines[at].titles)
    return Line(
        fused.text, frozenset(shared_lexicon(language).terms(fused.text)), tuple(titles), compressed=True
    )


def _lines(text: str, title: str, language: Language) -> list[Line]:
    terms = shared_lexicon(language).terms
    return [
        Line(sentence, frozenset(terms(sentence)), (title,)) for sentence in intact_sentences(text, language)
    ]
