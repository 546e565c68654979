"""Posts in, a summary out."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import Any

from trlda.claims.novelty import History
from trlda.corpus.analysis import Analyzer
from trlda.corpus.corpus import Corpus
from trlda.errors import UsageError
from trlda.inputs import oldest_first
from trlda.methods import METHODS
from trlda.methods.output import quote, spell_out
from trlda.post import Post
from trlda.settings import Settings
from trlda.stopwatch import Stopwatch
from trlda.summary import KeyBigram, Sentence, Summary
from trlda.text.detect_language import language_mix

_WARM_UP = (
    "#flood the river rose {} metres and closed the old stone bridge — 2 injured",
    "#洪水# 河水上涨{}米，老城区的石桥已经关闭，2人受伤。",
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
    if not isinstance(settings, Settings | None):
        raise UsageError("The second argument is a Settings. Give a setting by its name, as in sentences=5.")
    known = [field.name for field in fields(Settings)]
    for name in overrides:
        if name not in known:
            raise UsageError(f"There is no setting {name}: use one of {', '.join(known)}.")
    summarizer = Summarizer(replace(settings or Settings(), **overrides), cache_bytes=0)
    return summarizer.summarize(texts_or_posts, hashtag=hashtag, previous=previous or ())


class Summarizer:
    """Gives what `summarize` gives, and is quicker on posts that it has seen. Use one for each thread."""

    def __init__(self, settings: Settings | None = None, cache_bytes: int = 128 << 20) -> None:
        self.settings = settings or Settings()
        self.stage_seconds: dict[str, float] = {}
        """What the last summary spent on `text`, `corpus`, `textrank`, `lda`, `density` and `selection`."""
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
            scratch.summarize([text.format(metres) for metres in range(4)])

    def summarize(
        self, posts: Iterable[str | Post], *, hashtag: str | None = None, previous: Sequence[Sentence] = ()
    ) -> Summary:
        """Summarize the posts of one topic.

        `previous` are the sentences of its last summary, which stay unless clearly bettered. `hashtag` is
        the topic's name: a line that says no more than that is passed over.
        """
        watch = Stopwatch()
        given = oldest_first(posts)
        language, languages, analyses = self._analyzer.analyse(given)
        watch.lap("text")
        kept = [place for place, own in enumerate(languages) if own == language]
        corpus = Corpus.of([given[place] for place in kept], [analyses[place] for place in kept])
        sentences: tuple[Sentence, ...] = ()
        key_bigrams: tuple[KeyBigram, ...] = ()
        if len(corpus.terms.items):
            lexicon = self._analyzer.lexicon(language)
            history = History(previous, hashtag, lexicon)
            selection = METHODS[self.settings.method](corpus, history, self.settings, watch)
            sentences = quote(corpus, selection.choices, history)
            key_bigrams = spell_out(corpus, selection.keys, selection.key_weights, lexicon)
        watch.lap("selection")
        self.stage_seconds = watch.seconds
        return Summary(
            language=language,
            languages=language_mix(languages),
            method=self.settings.method,
            sentences=sentences,
            key_bigrams=key_bigrams,
        )
