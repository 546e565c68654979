"""Summarizes each period, less what earlier periods told. Claims are found once, over the whole span."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta, tzinfo
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from msgspec import structs

from trlda.arrays.ragged import Integers, Mask
from trlda.claims.claims import Claims, Standing
from trlda.claims.listing import other_wordings
from trlda.claims.matters import Verdict
from trlda.claims.novelty import PreviousSummary, Told
from trlda.claims.quoting import Quoter
from trlda.corpus.analysis import AnalysedPosts
from trlda.corpus.corpus import Corpus
from trlda.methods import METHODS
from trlda.methods.key_phrases import spell_out
from trlda.methods.selection import SelectionInput, relative_scores
from trlda.post import Post
from trlda.settings import MOST_SENTENCES, Settings
from trlda.stopwatch import Stopwatch
from trlda.summarizer import Summarizer
from trlda.summary import Summary
from trlda.text.cues import Cue
from trlda.text.detect_language import language_mix
from trlda.timeline.periods import Period, by_period

_USUAL_LINES = 5
_SUBJECT_POSTS, _SUBJECT_SHARE = 100, 0.03
"""Among this many posts, a concept is part of the subject if several claims, and this share, have it."""
_WELL_BACKED = 3


class PeriodSummary(NamedTuple):
    """One period of a timeline."""

    period: Period | None
    """None for the posts that have no time."""
    places: list[int]
    """The indexes of its posts among those given."""
    summary: Summary
    """What was true at its end and no earlier period told, in order of time."""


def summarize_periods(
    summarizer: Summarizer,
    posts: Sequence[Post],
    length: timedelta,
    zone: tzinfo,
    *,
    hashtag: str | None = None,
) -> Iterator[PeriodSummary]:
    """Summarize each period that has posts, oldest first, and last the undated posts."""
    analysed = summarizer.analyse(posts, hashtag)
    corpus = Corpus.of(analysed)
    timeline = None if corpus.is_empty else _Timeline(analysed, Claims.of(corpus), summarizer.settings)
    in_language = dict(by_period(analysed.posts, length, zone))
    in_any = dict(by_period([post for post, _ in analysed.languages], length, zone))
    for period, places in by_period(posts, length, zone):
        own = in_language.get(period)
        found = timeline.summarize(own) if timeline and own else None
        summary = found or Summary(language=analysed.language, method=summarizer.settings.method)
        languages = language_mix([analysed.languages[at][1] for at in in_any.get(period, ())])
        yield PeriodSummary(period, places, structs.replace(summary, languages=languages))


class _Timeline:
    """Takes the periods in order, and remembers what each told."""

    def __init__(self, analysed: AnalysedPosts, claims: Claims, settings: Settings) -> None:
        self._analysed, self._claims, self._settings = analysed, claims, settings
        self._told = Told(claims)
        self._newsworthy = _newsworthy(claims)
        self._statement_of = {
            fingerprint: at for at, fingerprint in enumerate(claims.corpus.fingerprints.tolist())
        }
        self._verdicts = [Verdict() for _ in claims.matters]
        self._standing: Standing | None = None
        self._until = 0

    def summarize(self, places: list[int]) -> Summary | None:
        """`places` are the period's posts in the corpus."""
        whole, settings = self._analysed, self._settings
        standing = self._advance(places[-1] + 1)
        part = replace(
            whole, posts=[whole.posts[at] for at in places], analyses=[whole.analyses[at] for at in places]
        )
        corpus = Corpus.of(part)
        if corpus.is_empty:
            return None
        statements = np.array(
            [self._statement_of[fingerprint] for fingerprint in corpus.fingerprints.tolist()]
        )
        allowed = corpus.may_quote_any & self._newsworthy[statements] & ~standing.outdated[statements]
        allowed &= self._untold(statements, allowed, standing)
        # One line for 4 posts, three for 36, five from 65.
        most = (
            settings.sentence_limit
            if settings.sentences or settings.words
            else min(_USUAL_LINES, math.ceil(math.sqrt(len(places)) / 2))
        )
        # The period's own claims guide the choice, but the whole span says what is current and what repeats.
        local = Claims.of(corpus)
        outdated, since = standing.outdated[statements], standing.since[statements]
        claims = replace(local, standing=Standing(outdated, since, local.standing.answers))
        given = SelectionInput(
            claims, allowed, [], replace(settings, sentences=min(2 * most, MOST_SENTENCES)), Stopwatch()
        )
        selection = METHODS[settings.method](given)
        chosen: dict[int, float] = {}
        for (line, _), score in zip(selection.lines, relative_scores(selection), strict=True):
            statement = int(statements[line])
            if len(chosen) < most and self._told.covering(statement, int(standing.since[statement])) is None:
                self._told.add(statement, self._until)
                chosen[statement] = score

        within = np.zeros(len(whole.posts), np.bool_)
        within[places] = True
        quoter = Quoter(self._claims, standing, within)
        ids = PreviousSummary(self._claims, (), ()).claim_ids(list(chosen))
        lines = {
            each: quoter.line(each, claim=claim, score=chosen[each])
            for each, claim in zip(chosen, ids, strict=True)
        }
        in_order = sorted(lines, key=quoter.time_of)
        return Summary(
            language=whole.language,
            method=settings.method,
            sentences=tuple(lines[statement] for statement in in_order),
            key_bigrams=spell_out(corpus, selection.keys, selection.key_weights, whole.lexicon),
            lead_wordings=other_wordings(self._claims, quoter, in_order[0]) if in_order else (),
        )

    def _advance(self, until: int) -> Standing:
        """Judge again the matters that have reports since the last period."""
        for place, matter in enumerate(self._claims.matters):
            following = bisect_left(matter.reports, self._until, key=attrgetter("post"))
            if following < len(matter.reports) and matter.reports[following].post < until:
                self._verdicts[place], self._standing = matter.verdict(until), None
        self._until = max(self._until, until)
        self._standing = self._standing or Standing.of(self._verdicts, len(self._claims.corpus))
        return self._standing

    def _untold(self, statements: Integers, wanted: Mask, standing: Standing) -> Mask:
        untold = np.zeros_like(wanted)
        columns = statements[wanted].tolist(), standing.since[statements[wanted]].tolist()
        untold[wanted] = [told is None for told in map(self._told.covering, *columns)]
        return untold


def _newsworthy(claims: Claims) -> Mask:
    """A post that is alone in its period would be a line, so it needs support, an event or the subject."""
    corpus, cores, authors = claims.corpus, claims.groups.cores, claims.backing.authors
    fit: Mask = ~claims.spam & ~(claims.wording.filler & claims.wording.is_news) & ~claims.wording.broken
    if len(corpus.posts) < _SUBJECT_POSTS:
        return fit
    weights = np.sqrt(authors)
    subject = (cores.totals(weights) >= _SUBJECT_SHARE * weights.sum()) & (cores.totals() > 1)
    on_subject = claims.groups.concepts.content.sums(subject.astype(np.float64)) > 0
    return fit & (
        on_subject | corpus.having(Cue.EVENT) | (authors >= _WELL_BACKED)[claims.groups.of_statement]
    )
