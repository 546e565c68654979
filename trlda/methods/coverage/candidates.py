"""The statements that could still become a line of the summary."""

import numpy as np

from trlda.arrays.ragged import Floats, Integers, Mask, Rows
from trlda.claims.developments import turns
from trlda.claims.similarity import Similarity
from trlda.claims.support import Voices
from trlda.corpus.corpus import Corpus
from trlda.text.cues import Cue

FRESH_SHARE = 0.25
"""More than this share of a line's terms, weighted by their rarity, must be new to the summary."""
ALL_SAID = 0.75
"""Once the summary speaks for this share of the evidence, it takes nothing that only one voice says."""

_FEWEST_WORDS = 4
_FEWEST_VOTES, _CROWD = 10, 30


class Candidates:
    """Starts with what is fit to quote, and loses whatever each new line makes redundant."""

    def __init__(
        self,
        corpus: Corpus,
        voices: Voices,
        similarity: Similarity,
        evidence: Floats,
        usable: Mask,
        given: Integers,
    ) -> None:
        """`given` are the terms that go without saying."""
        self._corpus, self._terms, self._voices = corpus, corpus.distinct_terms, voices
        self._likeness, self._evidence = similarity, evidence
        self._unsaid = np.ones(self._terms.size)
        self._unsaid[given] = 0
        self._fresh = self._terms.sums(self._unsaid * similarity.rarity)
        self._spoken_for = np.zeros_like(usable)
        self._sequels = np.zeros_like(usable)
        self._lines = 0

        terms = self._terms.lengths
        self.open: Mask = usable & ~corpus.facts["cut"] & voices.credible & (terms >= 1)
        # These give way only when nothing else is left: one word over and over, scraps, the bare hashtag,
        # screams, sentences that lean on the one before.
        popular = voices.votes >= 0.1 * voices.votes.sum()
        for wanted in (
            corpus.terms.lengths <= 4 * terms,
            (terms >= 2) & ((corpus.words.lengths >= _FEWEST_WORDS) | popular),
            self._terms.sums(self._unsaid) > 0,
            ~_screams(corpus.words),
            ~corpus.starts_with(Cue.DEPENDENT),
        ):
            if (self.open & wanted).any():
                self.open &= wanted

    def say(self, statement: int) -> None:
        """Take a statement, and drop those that now say too little that is new."""
        similarity, terms = self._likeness, self._terms
        repeats = similarity.to(statement).repeats
        said = terms[statement]
        self._fresh -= terms.shared_with(said, self._unsaid[said] * similarity.rarity[said])
        self._unsaid[said] = 0
        self._spoken_for |= repeats
        self._lines += 1
        news = ~repeats & (self._fresh > FRESH_SHARE * similarity.mass + 1e-9)
        if self._all_said():
            elsewhere = terms.totals(np.where(self._spoken_for, -1.0, 1.0)) > 0
            news &= terms.sums(self._unsaid * elsewhere * self._voices.echoed(terms)) >= 2
        # A denial that several voices make is news, though it repeats the words of the claim. So is a turn.
        denials = similarity.contradicts(statement) & (self._voices.votes >= 2) & (repeats | self._sequels)
        turned = turns(self._corpus, self._voices, statement, similarity.to(statement).story)
        self._sequels = denials | turned | (self._sequels & ~repeats)
        self.open &= news | self._sequels
        self.open[statement] = False
        # In a crowd, nobody gets a second line on their word alone.
        if self._voices.post_votes.sum() >= _CROWD and self._voices.votes[statement] <= 1:
            speakers = self._voices.of_post[self._corpus.post_of[self._corpus.firsts]]
            self.open &= (speakers != speakers[statement]) | (self._voices.votes > 1)

    def _all_said(self) -> bool:
        """Whether the lines so far, each far better supported than the usual stray, speak for most."""
        if self._voices.post_votes.sum() < _FEWEST_VOTES:
            return False
        said, rest = (self._evidence * self._spoken_for).sum(), (self._evidence * ~self._spoken_for).sum()
        strays = len(self._evidence) - np.count_nonzero(self._spoken_for)
        return bool(said >= ALL_SAID * (said + rest) and said * strays >= 3 * self._lines * rest)


def _screams(words: Rows) -> Mask:
    """The statements with one word three times running, which is how a long 啊啊啊 is cut."""
    thrice = (words.items[2:] == words.items[1:-1]) & (words.items[2:] == words.items[:-2])
    thrice &= words.owners[2:] == words.owners[:-2]
    return np.bincount(words.owners[2:][thrice], minlength=len(words)) > 0
