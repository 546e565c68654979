"""Posts in, a summary out."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import Any

from trlda.claims.claims import Claims
from trlda.claims.listing import list_claims, other_wordings
from trlda.claims.novelty import PreviousSummary
from trlda.claims.quoting import Quoter
from trlda.corpus.analysis import AnalysedPosts, Analyzer
from trlda.corpus.corpus import Corpus
from trlda.errors import UsageError
from trlda.inputs import oldest_first
from trlda.methods import METHODS
from trlda.methods.key_phrases import spell_out
from trlda.methods.selection import SelectionInput, relative_scores
from trlda.post import Post
from trlda.settings import Settings
from trlda.stopwatch import Stopwatch
from trlda.summary import Claim, Sentence, Summary
from trlda.text.detect_language import language_mix

_WARM_UP = (
    "#flood the river rose {} metres and closed the old stone bridge — two injured",
    "#洪水# 河水上涨{}米，老城区的石桥已经关闭，两人受伤。",
)


def summarize(
    texts_or_posts: Iterable[str | Post],
    settings: Settings | None = None,
    *,
    hashtag: str | None = None,
    previous: Sequence[Sentence] | None = None,
    **overrides: Any,
) -> Summary:
    """Summarize the posts of one topic. Any field of `Settings` can be given by name.

    >>> summarize(["The river closed the old bridge."], sentences=3).sentences[0].text
    'The river closed the old bridge.'
    """
    return _for_one_call(settings, overrides).summarize(
        texts_or_posts, hashtag=hashtag, previous=previous or ()
    )


def find_claims(
    texts_or_posts: Iterable[str | Post],
    settings: Settings | None = None,
    *,
    hashtag: str | None = None,
    **overrides: Any,
) -> list[Claim]:
    """Every claim of one topic with its posts, the best supported first. Arguments are as in `summarize`."""
    return _for_one_call(settings, overrides).find_claims(texts_or_posts, hashtag=hashtag)


def _for_one_call(settings: Settings | None, overrides: dict[str, Any]) -> "Summarizer":
    if not isinstance(settings, Settings | None):
        raise UsageError("The second argument is a Settings. Give a setting by its name, as in sentences=5.")
    known = [field.name for field in fields(Settings)]
    for name in overrides:
        if name not in known:
            raise UsageError(f"There is no setting {name}: use one of {', '.join(known)}.")
    return Summarizer(replace(settings or Settings(), **overrides), cache_bytes=0)


class Summarizer:
    """Gives what `summarize` gives, and is quicker on posts that it has seen. Use one for each thread."""

    def __init__(self, settings: Settings | None = None, cache_bytes: int = 128 << 20) -> None:
        self.settings = settings or Settings()
        self.stage_seconds: dict[str, float] = {}
        """The last summary's time: `text`, `corpus`, `claims`, `textrank`, `lda`, `density`, `selection`."""
        self._analyzer = Analyzer(self.settings, cache_bytes)

    @property
    def cached_bytes(self) -> int:
        """The memory that analysed posts hold, their texts included. Never more than `cache_bytes`."""
        return self._analyzer.cached_bytes

    def limit_cache(self, cache_bytes: int) -> None:
        """Change how much memory analysed posts may hold."""
        self._analyzer.limit(cache_bytes)

    def warm(self) -> None:
        """Load the dictionaries and the compiled code, so that the first summary is as quick as the rest."""
        scratch = Summarizer(replace(self.settings, language=None, candidate_share=1), cache_bytes=0)
        for text in _WARM_UP:
            scratch.summarize([text.format(metres) for metres in (1, 2, 3, 4)] + [text.format(4)[:-5]])

    def analyse(
        self, posts: Iterable[str | Post], hashtag: str | None, previous: Sequence[Sentence] = ()
    ) -> AnalysedPosts:
        """The posts in the topic's language. The known texts are the hashtag, and then each line."""
        return self._analyzer.analyse(oldest_first(posts), [hashtag or "", *(line.text for line in previous)])

    def summarize(
        self, posts: Iterable[str | Post], *, hashtag: str | None = None, previous: Sequence[Sentence] = ()
    ) -> Summary:
        """Summarize the posts of one topic.

        `previous` are the sentences of its last summary, which stay unless clearly bettered. `hashtag` is
        the topic's name: a line that says no more than that is passed over.
        """
        watch = Stopwatch()
        self.stage_seconds = watch.seconds
        analysed = self.analyse(posts, hashtag, previous)
        watch.lap("text")
        languages = language_mix([language for _, language in analysed.languages])
        corpus = Corpus.of(analysed)
        watch.lap("corpus")
        if corpus.is_empty:
            return Summary(language=analysed.language, languages=languages, method=self.settings.method)
        claims = Claims.of(corpus)
        before = PreviousSummary(claims, previous, corpus.known[1:].tolist())
        watch.lap("claims")
        selection = METHODS[self.settings.method](
            SelectionInput(claims, corpus.may_quote_any, before.statements, self.settings, watch)
        )
        quoter, chosen = Quoter(claims, claims.standing), [statement for statement, _ in selection.lines]
        summary = Summary(
            language=analysed.language,
            languages=languages,
            method=self.settings.method,
            sentences=tuple(
                quoter.line(statement, claim=claim, score=score, new=before.is_new(statement))
                for statement, claim, score in zip(
                    chosen, before.claim_ids(chosen), relative_scores(selection), strict=True
                )
            ),
            key_bigrams=spell_out(corpus, selection.keys, selection.key_weights, analysed.lexicon),
            lead_wordings=other_wordings(claims, quoter, chosen[0]) if chosen else (),
        )
        watch.lap("selection")
        return summary

    def find_claims(self, posts: Iterable[str | Post], *, hashtag: str | None = None) -> list[Claim]:
        """Every claim in the topic's language with its posts, the best supported first."""
        corpus = Corpus.of(self.analyse(posts, hashtag))
        return [] if corpus.is_empty else list_claims(Claims.of(corpus))
