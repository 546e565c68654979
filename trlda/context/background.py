"""Wikipedia background for a post or a hashtag: the paper's Figure 1."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from trlda.context.abstract import Line, write_abstract
from trlda.context.extra import require_extra
from trlda.context.morphology import count_words
from trlda.context.results import Background
from trlda.context.retrieval.counterpart import counterpart
from trlda.context.retrieval.frequency import zipf
from trlda.context.retrieval.query import Query, hashtag_query, post_query
from trlda.context.retrieval.ranking import SELECTED, rank
from trlda.context.settings import CONTEXT_LANGUAGES, ContextSettings, context_language
from trlda.context.translation import Untranslatable, translate
from trlda.context.wikipedia.article import Article
from trlda.context.wikipedia.edition import Edition, open_editions
from trlda.errors import UsageError
from trlda.lang import APERTIUM_PIVOT, Language
from trlda.settings import language_code
from trlda.summary import KeyBigram
from trlda.text.detect_language import post_language

_BETTER_BY = 0.2
"""A page in another language is translated only if its confidence is this much higher (section 4.4)."""
_DEFAULTS = ContextSettings()
_NO_FIT = "No page fits."


class _Retrieval(NamedTuple):
    """The pages that one edition has for a post."""

    edition: Edition
    query: Query
    pages: Sequence[Article]
    """The best three, or none when the best does not fit."""
    confidence: float


class Contextualizer:
    """Gives background from an index that `trlda index` built.

    It reads each language of the index as it was when opened, whatever is built later. A missing or
    damaged index, or a missing extra, raises UsageError. When no page fits or translation fails, nothing is
    raised: the Background's `note` says why.
    """

    def __init__(self, index_dir: Path | str, settings: ContextSettings = _DEFAULTS) -> None:
        require_extra()
        self.settings = settings
        self.editions = open_editions(Path(index_dir))

    def for_post(self, text: str, language: str | None = None) -> Background:
        """Background for a post, in `language` or else in the post's own."""
        if not text.strip():
            raise UsageError("The post is empty. Give its text.")
        asked = context_language(language) if language else None
        expected = asked or next(iter(self.editions.values())).language
        written = post_language(text, expected, list(CONTEXT_LANGUAGES.values()), zipf)
        target = asked or written
        retrievals = {
            code: self._retrieve(post_query(text, written, edition, self.settings.topic_word), edition)
            for code, edition in self.editions.items()
        }
        own = retrievals.get(target.code)
        best = max(
            retrievals.values(),
            key=lambda retrieval: (
                retrieval.confidence,
                bool(retrieval.pages),
                retrieval.edition.language is written,
            ),
        )
        if not best.pages or (own and own.pages and own.confidence + _BETTER_BY > best.confidence):
            return self._untranslated(own, target.code)
        if own and (same := self._same_subject(best, own)):
            return self._untranslated(same, target.code)
        if target.apertium and (pivot := retrievals.get(APERTIUM_PIVOT.code)):
            best = self._same_subject(best, pivot) or best  # One step of translation, not two.
        try:
            return self._translated(best, target)
        except Untranslatable as why:
            source = best.edition.language.code
            note = f"The page {best.pages[0].title} ({source}) fits better, but {why}."
            return replace(self._untranslated(own, target.code), note=note)

    def for_hashtag(
        self, hashtag_spelling: str, key_bigrams: Sequence[KeyBigram], language: str
    ) -> Background:
        """Background for a hashtag, from the edition in the language of its posts."""
        edition = self.editions.get(language_code(language))
        if edition is None:
            return self._untranslated(None, language)
        query = hashtag_query(hashtag_spelling, key_bigrams, edition, self.settings.topic_word)
        return self._untranslated(self._retrieve(query, edition), edition.language.code)

    def _retrieve(self, query: Query, edition: Edition) -> _Retrieval:
        """The best page if it fits, and the two most relevant others, which only support it."""
        ranked = rank(query, edition, self.settings.ranker)
        if not ranked or ranked[0].confidence < self.settings.min_confidence:
            return _Retrieval(edition, query, (), 0.0)
        best, *others = ranked
        others.sort(key=lambda page: -page.relevance)
        return _Retrieval(
            edition, query, [page.article for page in (best, *others)][:SELECTED], best.confidence
        )

    @staticmethod
    def _same_subject(retrieval: _Retrieval, other: _Retrieval) -> _Retrieval | None:
        if other is retrieval:
            return None
        page = counterpart(retrieval.pages[0], retrieval.edition, other.edition)
        return other._replace(pages=[page]) if page else None

    def _untranslated(self, retrieval: _Retrieval | None, language: str) -> Background:
        if retrieval is None:
            return Background(language=language, note=f"The index has no pages in the language {language}.")
        if not retrieval.pages:
            return Background(language=language, note=_NO_FIT)
        lines = self._abstract(retrieval)
        return _background(retrieval, lines, [line.text for line in lines], retrieval.edition.language)

    def _translated(self, retrieval: _Retrieval, target: Language) -> Background:
        if not self.settings.translate:
            raise Untranslatable("translation is turned off")
        lines, source = self._abstract(retrieval), retrieval.edition.language
        texts = translate([line.text for line in lines], source, target) if lines else []
        sizes = accumulate(count_words(text, target) for text in texts)
        texts = [text for text, size in zip(texts, sizes, strict=True) if size <= self.settings.words]
        background = _background(retrieval, lines[: len(texts)], texts, target)
        return replace(background, translated_from=source.code) if texts else background

    def _abstract(self, retrieval: _Retrieval) -> list[Line]:
        return write_abstract(retrieval.pages, set(retrieval.query.terms()), retrieval.edition, self.settings)


def _background(
    retrieval: _Retrieval, lines: Sequence[Line], texts: Sequence[str], language: Language
) -> Background:
    title = retrieval.pages[0].title
    if not texts:
        return Background(
            language=language.code, note=f"The page {title} has no sound sentence that fits the limit."
        )
    titles = dict.fromkeys([title, *(title for line in lines for title in line.titles)])
    return Background(
        language=language.code,
        text=(" " if language.script.spaced else "").join(texts),
        pages=tuple(map(retrieval.edition.credit, titles)),
        compressed=sum(line.compressed for line in lines),
    )
