"""The posts of one summary as arrays (section III-B of the paper)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from trlda.arrays.ragged import Floats, Integers, Mask, Rows, number, offsets
from trlda.corpus.analysis import FACTS, Analysis
from trlda.post import Post
from trlda.text.cues import Cue


@dataclass(frozen=True)
class Corpus:
    """Posts, oldest first, and their statements.

    A *sentence* is one occurrence in one post. Sentences with the same words are one *statement*, and the
    earliest of them stands for it.
    """

    posts: Sequence[Post]
    texts: Sequence[str]
    """Of each sentence."""
    post_of: Integers
    """The post of each sentence."""
    statement_of: Integers
    """The statement of each sentence."""
    firsts: Integers
    """The sentence that stands for each statement."""
    facts: NDArray[np.void]
    """The FACTS of each statement."""
    words: Rows
    """All the words of each statement, as numbered stems."""
    cues: Rows
    """The cues of those words."""
    codes: Integers
    """The hash of each numbered stem."""

    @classmethod
    def of(cls, posts: Sequence[Post], analyses: Sequence[Analysis]) -> "Corpus":
        """Join the analyses of some posts."""
        groups = [analysis.sentences for analysis in analyses]
        facts = np.frombuffer(b"".join([analysis.facts for analysis in analyses]), FACTS)
        codes = np.frombuffer(b"".join([analysis.codes for analysis in analyses]), np.int64)
        starts = offsets(facts["words"])
        # A cut-off sentence must not stand for a whole one that happens to have its words.
        statement_of, firsts = number(Rows(starts, codes >> 8, 0).fingerprints() ^ facts["cut"])
        kept = Rows(starts, codes, 0).take(firsts)
        words, first_words = number(kept.items >> 8)
        return cls(
            posts=posts,
            texts=list(chain.from_iterable(groups)),
            post_of=np.repeat(np.arange(len(posts)), np.fromiter(map(len, groups), np.int64, len(groups))),
            statement_of=statement_of,
            firsts=firsts,
            facts=facts[firsts],
            words=Rows(kept.starts, words, len(first_words)),
            cues=Rows(kept.starts, kept.items & 0xFF, 256),
            codes=kept.items[first_words] >> 8,
        )

    def __len__(self) -> int:
        return len(self.firsts)

    def text(self, statement: int) -> str:
        """A statement as it was first written."""
        return self.texts[int(self.firsts[statement])]

    def count(self, cue: Cue) -> Floats:
        """How many words of each statement have a cue, other than STOP."""
        return self._signals.sums((np.arange(256) & cue.value > 0).astype(np.float64))

    @cached_property
    def _signals(self) -> Rows:
        return self.cues.keep(self.cues.items > Cue.STOP.value)

    def starts_with(self, cue: Cue) -> Mask:
        """Which statements begin with a word that has a cue."""
        first: Mask = np.append(self.cues.items, 0)[self.cues.starts[:-1]] & cue.value > 0
        return first

    @cached_property
    def is_number(self) -> Mask:
        """Which numbered stems are numbers."""
        numbers = np.zeros(self.words.size, np.bool_)
        numbers[self.words.items[self.cues.items & Cue.NUMBER.value > 0]] = True
        return numbers

    @cached_property
    def personal(self) -> Mask:
        """The statements in which writers speak of themselves or to the reader."""
        return self.count(Cue.PERSONAL) > 0

    @cached_property
    def soberness(self) -> Floats:
        """1 for a full stop, less 1 for a question or exclamation, less 1 for being personal."""
        soberness: Floats = self.facts["closed"].astype(np.float64) - self.facts["loud"] - self.personal
        return soberness

    @cached_property
    def distinct_words(self) -> Rows:
        """The words of each statement, each once."""
        return self.words.distinct()

    @cached_property
    def word_counts(self) -> Integers:
        """The length of each statement, by our words or by blanks, whichever is more."""
        counts: Integers = np.maximum(self.facts["words"], self.facts["blanks"] + 1, dtype=np.int64)
        return counts

    @cached_property
    def terms(self) -> Rows:
        """The words of each statement, less its stop words."""
        return self.words.keep(self.cues.items & Cue.STOP.value == 0)

    @cached_property
    def distinct_terms(self) -> Rows:
        """The terms of each statement, each once."""
        return self.terms.distinct()

    @cached_property
    def bigrams(self) -> Rows:
        """The paper's bigrams: adjacent words, once the stop words are gone."""
        return pair_up(self.terms)

    @cached_property
    def distinct_bigrams(self) -> Rows:
        """The bigrams of each statement, each once."""
        return self.bigrams.distinct()


def pair_up(words: Rows) -> Rows:
    """Each row as its numbered pairs of adjacent items."""
    follows = np.ones(len(words.items) + 1, np.bool_)
    follows[words.starts] = False
    joined = Rows(words.starts, np.roll(words.items, 1) * words.size + words.items, 0).keep(follows)
    pairs, firsts = number(joined.items)
    return Rows(joined.starts, pairs, len(firsts))
