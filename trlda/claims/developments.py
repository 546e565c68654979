"""Tells a turn in a story, such as a closed bridge that reopens, from one more retelling of it."""

import numpy as np

from trlda.arrays.ragged import Mask, Rows, number
from trlda.claims.support import Voices
from trlda.corpus.corpus import Corpus

BY_CHANCE = 1e-3
"""A term is a turn if its uses would fall so late among a story's reports less often than this by chance."""
TURNING_SHARE = 0.4
"""It must also be in this share of the reports since it first appeared."""

_FEWEST_VOTES, _WINDOW_SHARE = 3, 0.02


def turns(corpus: Corpus, voices: Voices, statement: int, story: Mask) -> Mask:
    """The statements of a story that have a turning term which `statement` lacks."""
    terms = corpus.distinct_terms
    reports = np.flatnonzero((story & voices.credible)[corpus.statement_of])
    told = terms.take(corpus.statement_of[reports])
    items, firsts = number(told.items)
    own = Rows(told.starts, items, len(firsts))
    uses, since = own.totals(), len(reports) - told.owners[firsts]
    votes = own.totals(voices.post_votes[corpus.post_of[reports]])
    chance = ((since - uses / 2) / (len(reports) - uses / 2)) ** votes  # Nearly the hypergeometric one.
    backed = votes >= max(_FEWEST_VOTES, _WINDOW_SHARE * voices.post_votes.sum())
    turning = told.items[firsts][backed & (chance < BY_CHANCE) & (uses >= TURNING_SHARE * since)]
    # Figures have rules of their own.
    turning = turning[~corpus.is_number[turning] & (turning[:, None] != terms[statement]).all(axis=1)]
    turned: Mask = story & (terms.shared_with(turning) > 0)
    return turned
