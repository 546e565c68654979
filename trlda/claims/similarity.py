"""When two statements are near-copies, and when one only repeats another."""

from dataclasses import dataclass

import numpy as np

from trlda.arrays.ragged import Integers, Mask, Rows
from trlda.corpus.corpus import Corpus
from trlda.text.cues import Cue

COPY_OVERLAP = 0.75
"""Near-copies have this share of their terms in common, and agree in numbers and in negation."""
REPEAT_OVERLAP = 0.7
"""A repeat shares this much of the shorter statement's terms, weighted by their rarity."""
SLOGAN_SHARE, SLOGAN_BIGRAMS = 0.25, (3, 5)
"""A statement that takes this share of its bigrams from another, or five of them, repeats its slogan."""
REPORT_LEEWAY = 1.8
"""Sober reports with a figure all name the same time and place, so they may share this many times more."""
RELATED_OVERLAP, STORY_SHARE, STORY_MARKS = 0.25, 0.8, 3
"""A term or bigram marks a story if most of its uses are in related statements. Three marks retell it."""

_RAREST = 2.5
_SHORTEST_MASS = 8.0


@dataclass(frozen=True)
class Alike:
    """How every statement relates to one."""

    copies: Mask
    repeats: Mask
    """Includes the copies."""
    story: Mask
    """All that are on the same matter. Includes the repeats."""


class Similarity:
    """Compares one statement with all, in time linear in the corpus."""

    def __init__(self, corpus: Corpus) -> None:
        self._terms = terms = corpus.distinct_terms
        self._bigrams = corpus.distinct_bigrams
        self._slogan_bigrams = np.clip(SLOGAN_SHARE * self._bigrams.lengths, *SLOGAN_BIGRAMS)
        self._reports = (corpus.soberness > 0) & (corpus.count(Cue.NUMBER) > 0)
        self._slogan_bigrams[self._reports] *= REPORT_LEEWAY
        self.rarity = np.minimum(np.log((len(corpus) + 1) / np.maximum(terms.transposed.lengths, 1)), _RAREST)
        """Of each term: its inverse document frequency, capped."""
        self.mass = terms.sums(self.rarity)
        """Of each statement: the sum of its terms' rarity."""
        self._denies = corpus.count(Cue.NEGATION) > 0
        self._is_number = corpus.is_number
        self._numbers = terms.sums(self._is_number.astype(np.float64))
        self._known: dict[int, Alike] = {}

    def to(self, statement: int) -> Alike:
        """The near-copies and the repeats of a statement, itself included."""
        if statement not in self._known:
            self._known = {statement: self._compare(statement)}
        return self._known[statement]

    def copies_of(self, terms: Integers, total: int, denies: bool) -> Mask:
        """The near-copies of a sentence with `total` distinct terms, of which the corpus has `terms`."""
        shared = self._terms.shared_with(terms)
        copies: Mask = (shared >= COPY_OVERLAP * (self._terms.lengths + total - shared)) & (shared > 0)
        copies &= self._denies == denies
        numbers = terms[self._is_number[terms]]
        copies &= (self._numbers == len(numbers)) & (self._terms.shared_with(numbers) == len(numbers))
        return copies

    def _compare(self, statement: int) -> Alike:
        terms = self._terms[statement]
        copies = self.copies_of(terms, len(terms), self._denies[statement])
        copies[statement] = True
        shared = self._terms.shared_with(terms, self.rarity[terms])
        # A very short statement does not rule out every longer one that has its few words.
        shorter = np.minimum(self.mass, max(self.mass[statement], _SHORTEST_MASS))
        repeats = shared >= REPEAT_OVERLAP * shorter
        bigrams = self._bigrams.shared_with(self._bigrams[statement])
        repeats |= bigrams >= self._slogan_bigrams
        related = shared >= RELATED_OVERLAP * shorter
        repeats |= _retellings(self._terms, statement, related)
        repeats |= _retellings(self._bigrams, statement, bigrams >= STORY_MARKS) & ~self._reports
        return Alike(copies, copies | repeats, copies | repeats | related)

    def contradicts(self, statement: int) -> Mask:
        """The statements that deny where this one asserts, or the reverse."""
        differs: Mask = self._denies != self._denies[statement]
        return differs


def _retellings(units: Rows, statement: int, related: Mask) -> Mask:
    """Those of the related statements that have the units which mark this story out from all others."""
    own = units[statement]
    holders = units.transposed.take(own)
    telling = holders.sums(related.astype(np.float64)) >= STORY_SHARE * holders.lengths
    return related & (units.shared_with(own[telling & (holders.lengths >= STORY_MARKS)]) >= STORY_MARKS)
