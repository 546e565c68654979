"""Lets a later casualty figure displace an earlier one."""

from typing import NamedTuple

import numpy as np

from trlda.arrays.ragged import Integers, Mask
from trlda.claims.support import Voices
from trlda.corpus.corpus import Corpus
from trlda.text.cues import Cue

RISING_SHARE = 0.2
"""A higher figure takes over with this many reports for each of a lower one made since it first appeared."""
FALLING_SHARE = 0.6
"""A lower one is more often a part than a correction, and needs this share of the later reports."""
SAME_TOLL = 2
"""Figures within this factor are of one toll. A far lower one is of another place, unless it revises."""

_FEWEST_VOICES = 2
_MOST_FIGURES = 200
_MISSING = 2


def review_figures(corpus: Corpus, voices: Voices) -> tuple[Mask, list[Mask]]:
    """The statements whose figures are out of date and, for each toll, those that give the current one."""
    stale = np.zeros(len(corpus), np.bool_)
    revising = corpus.count(Cue.NEGATION | Cue.RUNNING) > 0
    current = []
    for kind, figures in enumerate(corpus.facts["tolls"].T):
        reports = np.flatnonzero(((figures > 0) & voices.credible)[corpus.statement_of])
        said = figures[corpus.statement_of[reports]]
        backed = _backed(said, voices.of_post[corpus.post_of[reports]])
        # The missing are found, so their count may fall as freely as it rises.
        if figure := _current(backed, set(figures[revising].tolist()), kind == _MISSING):
            earlier = np.isin(figures, said[: np.argmax(said == figure)])
            lower, higher = (figures > 0) & (figures < figure), figures > figure
            near = (figures * SAME_TOLL >= figure) & (figures <= figure * SAME_TOLL)
            elsewhere = ~near & np.isin(figures, backed.figures)
            stale |= earlier | (higher if kind == _MISSING else lower & ~elsewhere)
            current.append(near & ~stale)
    return stale, current


class _Backed(NamedTuple):
    """The figures that several voices report, in order of appearance."""

    figures: Integers
    firsts: Integers
    """The place in `said` of each one's first report."""
    counts: Integers
    said: Integers
    """The figure of every report, oldest first, each voice's once."""


def _backed(said: Integers, speakers: Integers) -> _Backed:
    _, once = np.unique(said.astype(np.int64) << 32 | speakers, return_index=True)
    said = said[np.sort(once)]
    figures, firsts, counts = np.unique(said, return_index=True, return_counts=True)
    kept = np.flatnonzero(counts >= _FEWEST_VOICES)
    kept = kept[np.argsort(firsts[kept])][-_MOST_FIGURES:]
    return _Backed(figures[kept], firsts[kept], counts[kept], said)


def _current(backed: _Backed, revisions: set[int], falls_freely: bool) -> int:
    """Follow the reports, oldest first, to the last figure that took over. 0 if none did."""
    current = held_by = 0
    for figure, first, count in zip(*(column.tolist() for column in backed[:3]), strict=True):
        since = backed.said[first:]
        if figure > current:
            # One that is many times higher may be of another disaster, recalled for comparison.
            leap = current and figure > 10 * current and count < held_by / 4
            takes_over = not leap and count >= RISING_SHARE * (since < figure).sum()
        elif falls_freely:
            takes_over = count >= RISING_SHARE * (since > figure).sum() and count >= held_by / 10
        else:
            same = figure * SAME_TOLL >= current or figure in revisions
            takes_over = same and count >= FALLING_SHARE * len(since) and count >= held_by / 4
        if takes_over:
            current, held_by = figure, count
    return current
