"""Lets the latest figure of a running count, such as the people evacuated, displace the earlier ones."""

from itertools import groupby
from operator import itemgetter

import numpy as np

from trlda.arrays.ragged import Integers, Mask, number
from trlda.claims.support import Voices
from trlda.corpus.corpus import Corpus
from trlda.text.cues import Cue

BYGONE_SHARE = 0.7
"""A figure is out of date if this share of its reports came before the next one first appeared.

Figures that are reported side by side, such as those of two provinces, are of different things.
"""

_FEWEST_VOTES = 1.5


def overtaken(corpus: Corpus, voices: Voices) -> Mask:
    """The statements with a figure that a later one between the same words has replaced."""
    statements, frames, figures = _figures_in_frames(corpus)
    claims, firsts = number(frames * corpus.words.size + figures)
    running = np.bincount(claims, corpus.count(Cue.RUNNING)[statements]) > 0
    backed = np.bincount(claims, (voices.votes * voices.credible)[statements]) >= _FEWEST_VOTES
    # Claims are numbered in order of appearance. The first of a count is not yet called a running one.
    last_running = np.full(frames.max(initial=0) + 1, -1)
    np.maximum.at(last_running, frames[firsts], np.where(running & backed, np.arange(len(firsts)), -1))
    rivals = np.flatnonzero(backed & (np.arange(len(firsts)) <= last_running[frames[firsts]]))
    stale = np.zeros(len(corpus), np.bool_)
    for _, group in groupby(sorted(zip(frames[firsts[rivals]], rivals, strict=True)), itemgetter(0)):
        *earlier, latest = (claim for _, claim in group)
        since = corpus.firsts[statements[firsts[latest]]]
        for claim in earlier:
            holders = statements[claims == claim]
            reports = np.flatnonzero(np.isin(corpus.statement_of, holders))
            stale[holders] |= (reports < since).mean() >= BYGONE_SHARE
    return stale


def _figures_in_frames(corpus: Corpus) -> tuple[Integers, Integers, Integers]:
    """For each number: its statement, its frame, and itself.

    A frame is the term on either side, or the next two where the number comes first.
    """
    terms = corpus.terms
    is_number = corpus.is_number[terms.items]
    places = np.flatnonzero(is_number)
    statements = terms.owners[places]
    first = places == terms.starts[statements]
    inside = places + 1 + first < terms.starts[statements + 1]
    places, statements, first = places[inside], statements[inside], first[inside]
    units, others = places + 1, np.where(first, places + 2, places - 1)
    worded = ~is_number[units] & ~is_number[others]
    frames = number(terms.items[units] * terms.size + terms.items[others])[0]
    return statements[worded], frames[worded], terms.items[places[worded]]
