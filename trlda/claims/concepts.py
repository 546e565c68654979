"""The words of each statement as claims compare them, and when two sets of them cannot say the same thing."""

import math
from functools import cache, cached_property
from typing import TypeAlias

import numpy as np

from trlda.arrays.ragged import Integers, Mask, Rows
from trlda.claims.vectors import rarity
from trlda.corpus.corpus import Corpus
from trlda.text.cues import FIRST_NUMBER_SENSE, SENSE_SHIFT, Cue

Core: TypeAlias = frozenset[int]
"""The concepts with content that a statement has, or that most statements of a claim have."""

_NEGATION_REACH = 2
"""A negation applies to the first word with content among this many: "not an airport guard"."""
_TOGETHER_SHARE = 0.15
_SENSES = 256


class Concepts:
    """Numbers each statement's words by meaning.

    A concept is a stem, a negated stem, or a *sense* that the language lists: `shut` and `closed` are one
    concept, `reopened` and `not closed` its opposite. A concept and its opposite differ in the last bit.
    """

    def __init__(self, corpus: Corpus) -> None:
        words, cues = corpus.words, corpus.cues.items
        senses = cues >> SENSE_SHIFT
        has_content = (cues & Cue.STOP == 0) | (cues & (Cue.NUMBER | Cue.EVENT) > 0) | (senses > 0)
        has_content &= cues & (Cue.NEGATION | Cue.DENIAL | Cue.LABEL) == 0
        negated = _negated(words, cues, has_content)
        items = np.where(senses > 0, senses, _SENSES + 2 * words.items) ^ negated
        self.in_order = Rows(words.starts, items, _SENSES + 2 * words.size)
        """One for each word."""
        self.has_content: Mask = has_content
        """For each word: whether it is more than grammar."""
        self.rows = self.in_order.keep(cues & (Cue.LABEL | Cue.MENTION) == 0).distinct()
        """Those of each statement, each once."""
        self.content = self.in_order.keep(has_content).distinct()
        """The same without grammar."""
        holders = self.content.transposed
        self.holders = cache(lambda concept: frozenset(holders[concept].tolist()))
        """The statements with a concept."""
        self.is_content = self._any(has_content)
        self.is_number = self._any(cues & Cue.NUMBER > 0)
        self.is_sense: Mask = np.arange(self.rows.size) < FIRST_NUMBER_SENSE
        self.is_event = self._any(cues & Cue.EVENT > 0)
        self.is_generic = self.is_sense | self._any(cues & (Cue.EVENT | Cue.RUNNING | Cue.HEDGE) > 0)
        """Words that any report may use, and that so say nothing of which event it is."""
        self.is_name = self._names(words, cues) & self.is_content & ~self.is_generic & ~self.is_number

        self.tells_event = (
            self.is_content & ~self.is_generic & ~self.is_number & ~self._any(cues & Cue.DAY > 0)
        )
        """Those that may tell one event from another. The hashtag's do not."""
        self.tells_event[self.content[corpus.known[0]]] = False
        self.rarity = rarity(self.rows)
        self.calls_false = corpus.having(Cue.DENIAL)
        """For each statement."""

    def core(self, statement: int) -> Core:
        return frozenset(self.content[statement].tolist())

    def conflict(self, one: Core, other: Core) -> bool:
        """Whether they differ in a way that matters however alike they are: in sense, figure or place."""
        own, others = one - other, other - one
        if not own or not others:
            return False
        if any(concept ^ 1 in others for concept in own):
            return True
        if own & self.numbers and others & self.numbers:
            return True
        return self.elsewhere(own, others)

    def elsewhere(self, one: Core, other: Core, *, enough: float = math.inf) -> bool:
        """Whether each has a name of its own, and those are `unrelated`."""
        own, others = (
            frozenset(name for name in some & self.names if name not in rest and name ^ 1 not in rest)
            for some, rest in ((one, other), (other, one))
        )
        return self.unrelated(own, others, enough=enough)

    def unrelated(self, some: Core, others: Core, *, enough: float = math.inf) -> bool:
        """Whether there are concepts on both sides, and none of one side goes with any of the other.

        `Dhaka` goes with `Bangladesh` if a good share of the rarer's statements, or `enough`, have both.
        """
        return bool(some and others) and not any(
            len(one & other) >= min(enough, _TOGETHER_SHARE * min(len(one), len(other)))
            for one in map(self.holders, some)
            for other in map(self.holders, others)
        )

    @cached_property
    def names(self) -> Core:
        return frozenset(np.flatnonzero(self.is_name).tolist())

    @cached_property
    def numbers(self) -> Core:
        return frozenset(np.flatnonzero(self.is_number).tolist())

    def _any(self, places: Mask) -> Mask:
        found = np.zeros(self.in_order.size, np.bool_)
        found[self.in_order.items[places]] = True
        return found

    def _names(self, words: Rows, cues: Integers) -> Mask:
        """A name has a capital inside a sentence that is not all capitals, and is seldom without one."""
        capital = cues & Cue.CAPITAL > 0
        capitals = np.bincount(words.owners, capital & self.has_content, len(words))
        in_title = capitals > 0.7 * np.bincount(words.owners, self.has_content, len(words))
        telling = capital & ~in_title[words.owners]
        telling[words.starts[:-1][words.lengths > 0]] = False
        items, size = self.in_order.items, self.in_order.size
        usual = np.bincount(items, capital, size) >= 0.7 * np.bincount(items, minlength=size)
        names: Mask = (self._any(telling) & usual) | self._any(cues & Cue.PLACE > 0)
        return names


def _negated(words: Rows, cues: Integers, has_content: Mask) -> Integers:
    """1 for each word that a negation applies to."""
    negated = np.zeros(len(cues), np.int64)
    negations = np.flatnonzero(cues & Cue.NEGATION)
    content = np.append(np.flatnonzero(has_content), len(cues))
    following = content[np.searchsorted(content, negations)]
    ends = words.starts[words.owners[negations] + 1]
    negated[following[(following < ends) & (following <= negations + _NEGATION_REACH)]] = 1
    return negated
