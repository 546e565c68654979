"""Finds the statements that a claim contradicts.

It does so by negating them ("was not a guard"), by saying the opposite ("has reopened"), or by repeating
them to call them false.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from trlda.claims.concepts import Core
from trlda.claims.grouping import Groups
from trlda.text.cues import Cue

DENIED_SHARE = 0.6
"""A contradiction has this share of the other's concepts, weighted by rarity, or else its very subject."""

_MOST_COMPARED = 200


class Contradiction(NamedTuple):
    claim: int
    denied: set[int]
    """The statements that it contradicts."""
    is_reversal: bool
    """Whether it gives the opposite state, such as open for closed."""


class Contradictions:
    """A topic's contradictions. Each is looked for among the statements with its rarer words."""

    def __init__(self, groups: Groups) -> None:
        corpus = groups.corpus
        self._groups, self._concepts = groups, groups.concepts
        self._weights: list[float] = groups.concepts.rarity.tolist()
        # "I cannot believe it", "Is it not open?" and "Drivers oppose it" deny nothing.
        asserts = ~corpus.facts["asks"] & ~corpus.having(Cue.PERSONAL | Cue.SYMPATHY | Cue.STANCE)
        self._asserts = 2 * np.bincount(groups.of_statement, asserts) > groups.members.lengths
        self._calls_false = np.bincount(groups.of_statement, groups.concepts.calls_false) > 0
        # Tolls are followed by their figures.
        asserts[[each for each, tolls in corpus.tolls.items() if any(toll.low > 1 for toll in tolls)]] = False
        self._deniable = frozenset(np.flatnonzero(asserts & ~groups.concepts.calls_false).tolist())

    def __iter__(self) -> Iterator[Contradiction]:
        cores, concepts = self._groups.cores, self._concepts
        opposed = (cores.items & 1 > 0) & (concepts.content.transposed.lengths[cores.items ^ 1] > 0)
        opposed &= (self._asserts & ~self._calls_false)[cores.owners]
        for claim, concept in zip(cores.owners[opposed].tolist(), cores.items[opposed].tolist(), strict=True):
            if denied := self._reversed(claim, concept) | self._framed(claim, concept):
                yield Contradiction(claim, denied, bool(concepts.is_sense[concept]))
        for claim in np.flatnonzero(self._calls_false & self._asserts).tolist():
            if denied := self._debunked(claim):
                yield Contradiction(claim, denied, is_reversal=False)

    def _reversed(self, denial: int, concept: int) -> set[int]:
        """The claims that say nearly the same, but for the opposite of one concept."""
        if not self._concepts.names.isdisjoint((concept, concept ^ 1)):
            return set()  # "No Eastwick" and "Eastwick" say nothing of each other.
        core, holders = self._groups.core(denial), self._concepts.holders
        rest = core - {concept}
        found = []
        for claim in self._claims_of(holders(concept ^ 1) & holders(each) for each in self._rarest(rest)):
            other = self._groups.core(claim)
            longer = max(self._mass(rest), self._mass(other - {concept ^ 1}))
            alike = concept ^ 1 in other and self._mass(rest & other) >= DENIED_SHARE * longer
            if alike and self._meet(core, other, concept):
                found.append(claim)
        return self._statements(found)

    def _framed(self, denial: int, concept: int) -> set[int]:
        """The statements that say the opposite of the same subject, whatever else they say."""
        concepts, core, own = self._concepts, self._groups.core(denial), self._groups.members[denial].tolist()
        frames = {frame for statement in own[:5] for frame in self._frames(statement, concept)}
        found = set()
        for subject in {subject for subject, _ in frames}:
            both = (concepts.holders(subject) & concepts.holders(concept ^ 1) & self._deniable).difference(
                own
            )
            for statement in sorted(both)[:_MOST_COMPARED]:
                if frames.isdisjoint(self._frames(statement, concept ^ 1)):
                    continue
                other = concepts.core(statement)
                # Many things close and open, so an opposite needs more in common than its subject.
                shorter = min(self._mass(core - {concept}), self._mass(other - {concept ^ 1}))
                alike = not concepts.is_sense[concept] or self._mass(core & other) >= DENIED_SHARE * shorter
                if alike and self._meet(core, other, concept):
                    found.add(statement)
        return found

    def _debunked(self, denial: int) -> set[int]:
        """The claims that a post repeats, to call them false."""
        core, found = self._groups.core(denial), []
        for claim in self._claims_of(map(self._concepts.holders, self._rarest(core))):
            other = self._groups.core(claim)
            alike = self._mass(core & other) >= DENIED_SHARE * max(self._mass(other), self._mass(core) / 2)
            if alike and len(core & other) >= 2 and not self._concepts.conflict(core, other):
                found.append(claim)
        return self._statements(found)

    def _rarest(self, core: Core) -> list[int]:
        """A statement with most of a core has one of these."""
        shared = [concept for concept in core if len(self._concepts.holders(concept)) > 1]
        return sorted(shared, key=lambda concept: (-self._weights[concept], concept))[: len(core) // 2 + 1][
            :4
        ]

    def _claims_of(self, statements: Iterable[frozenset[int]]) -> list[int]:
        deniable = sorted(frozenset[int]().union(*statements) & self._deniable)[:_MOST_COMPARED]
        claims = dict.fromkeys(self._groups.of_statement[deniable].tolist())
        return [claim for claim in claims if self._asserts[claim]]

    def _statements(self, claims: list[int]) -> set[int]:
        return {statement for claim in claims for statement in self._groups.members[claim].tolist()}

    def _mass(self, core: Core) -> float:
        return sum(map(self._weights.__getitem__, sorted(core)))

    def _meet(self, core: Core, other: Core, concept: int) -> bool:
        """Whether a denial is about the other. One bridge may be open while another is closed."""
        return concept not in other and concept ^ 1 not in core and not self._concepts.elsewhere(core, other)

    def _frames(self, statement: int, concept: int) -> set[tuple[int, int]]:
        """What a statement says a concept of: a subject, and the word after it.

        "Gunman was not a guard" and "gunman was an off-duty guard" both give (gunman, was). An opposite
        needs only the same subject, and "no second suspect" only the same next word.
        """
        concepts = self._concepts
        words, start = concepts.in_order[statement].tolist(), concepts.in_order.starts[statement]
        if concept not in words:
            return set()
        at = words.index(concept)
        if concepts.is_number[concept]:
            return {(word, -1) for word in words[at + 1 : at + 2] if concepts.is_content[word]}
        subjects = np.flatnonzero(concepts.has_content[start : start + at])[-2:].tolist()
        if concepts.is_sense[concept]:
            return {(words[subject], -1) for subject in subjects[-1:]}
        return {
            (words[subject], words[subject + 1])
            for subject in subjects
            if not concepts.has_content[start + subject + 1]
        }
