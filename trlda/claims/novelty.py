"""The one rule for what is new: to the previous summary, to a timeline, and to the lines above."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from trlda.claims.claims import Claims
from trlda.claims.concepts import Core
from trlda.summary import Sentence
from trlda.text.tolls import Toll

REPEAT_SHARE = 0.6
"""A statement repeats a line that has this share of its concepts, weighted by rarity."""


class Told:
    """What a reader has been told of some claims.

    A statement is no news if a line made its claim, or had most of its words. It is always news if it
    conflicts with that line, or adds a toll or an event to it: another place, a reversal, an arrest. A claim
    that was overtaken and has taken over again since it was told is news too.
    """

    def __init__(self, claims: Claims) -> None:
        self._claims = claims
        self._concepts = claims.groups.concepts
        self._told_at: dict[int, int] = {}
        """For each claim, the number of posts there were when it was told."""
        self._with_concept: defaultdict[int, list[int]] = defaultdict(list)
        self._tolls: set[Toll] = set()

    def add(self, statement: int, until: int) -> None:
        """Tell a statement, after the first `until` posts."""
        self._told_at[self._claims.of_statement(statement)] = until
        self._tolls.update(self._tolls_of(statement))
        for concept in self._concepts.core(statement):
            self._with_concept[concept].append(statement)

    def covering(self, statement: int, since: int = 0) -> int | None:
        """The told claim that makes a statement no news, given the post at which it last took over."""
        claim = self._claims.of_statement(statement)
        if self._told_at.get(claim, -1) > since:
            return claim
        core = self._concepts.core(statement)
        for line in self._alike(core):
            told = self._claims.of_statement(line)
            adds_event = self._concepts.is_event[list(core - self._concepts.core(line))].any()
            if self._told_at[told] > since and not adds_event and not self._is_contrary(statement, line):
                return told
        return None

    def is_contrary(self, statement: int) -> bool:
        """Whether a statement is news for its toll, or for differing from each line that has its words."""
        lines = self._alike(self._concepts.core(statement))
        return self._adds_a_toll(statement) or (
            bool(lines) and all(self._is_contrary(statement, line) for line in lines)
        )

    def is_unsaid(self, statement: int) -> bool:
        """Whether all lines together have too little of a statement to repeat it.

        One with a figure never is, since it may be an old count in other words.
        """
        core = self._concepts.core(statement)
        said, rarity = list(core & self._with_concept.keys()), self._concepts.rarity
        has_figure = self._concepts.is_number[list(core)].any()
        return not has_figure and rarity[said].sum() < REPEAT_SHARE * rarity[list(core)].sum()

    def has_tolls_of(self, statement: int) -> bool:
        """Whether a statement gives tolls, and all have been told."""
        return bool(self._tolls_of(statement)) and not self._adds_a_toll(statement)

    def _adds_a_toll(self, statement: int) -> bool:
        return not all(
            any(
                told.kind is toll.kind and told.low <= toll.high and toll.low <= told.high
                for told in self._tolls
            )
            for toll in self._tolls_of(statement)
        )

    def _tolls_of(self, statement: int) -> list[Toll]:
        tolls = self._claims.corpus.tolls.get(statement, ())
        return [toll for toll in tolls if toll.is_sure and toll.high <= 2 * toll.low]

    def _alike(self, core: Core) -> list[int]:
        weights = dict(zip(core, self._concepts.rarity[list(core)].tolist(), strict=True))
        shared: defaultdict[int, float] = defaultdict(float)
        for concept, weight in weights.items():
            for line in self._with_concept.get(concept, ()):
                shared[line] += weight
        least = REPEAT_SHARE * sum(weights.values())
        return [line for line, weight in shared.items() if weight >= least]

    def _is_contrary(self, statement: int, line: int) -> bool:
        concepts, claims = self._concepts, self._claims
        return (
            self._adds_a_toll(statement)
            or concepts.calls_false[statement] != concepts.calls_false[line]
            or concepts.conflict(concepts.core(statement), concepts.core(line))
            or claims.groups.is_turn(claims.of_statement(statement), claims.of_statement(line))
        )


class PreviousSummary:
    """The lines of a topic's last summary, found among its claims.

    Their posts may be gone, and they are then known but cannot be quoted.
    """

    def __init__(self, claims: Claims, lines: Sequence[Sentence], statements: Sequence[int]) -> None:
        """`statements` has that of each line. A retracted line has no text, and is found by its examples."""
        self._claims = claims
        self._told = Told(claims)
        self._ids: dict[int, str] = {}
        self.statements: list[int] = []
        """Those of the lines, in their order."""
        for line, statement in zip(lines, statements, strict=True):
            found = statement if line.text else self._by_examples(line)
            if found is not None:
                self.statements.append(found)
                self._told.add(found, len(claims.corpus.posts))
                if line.claim:
                    self._ids.setdefault(claims.of_statement(found), line.claim)

    def is_new(self, statement: int) -> bool:
        return self._told.covering(statement) is None

    def claim_ids(self, statements: Sequence[int]) -> list[str]:
        """For each statement's claim, the id of the line that made it, or a hash of its first wording."""
        corpus, groups = self._claims.corpus, self._claims.groups
        own = list(map(self._claims.of_statement, statements))
        free = {claim: known for claim, known in self._ids.items() if claim not in own}
        ids = []
        for statement, claim in zip(statements, own, strict=True):
            known = self._ids.get(claim)
            if known is None and free and (covering := self._told.covering(statement)) is not None:
                known = free.pop(covering, None)
            # A claim that has split off from a line's must not have its id.
            fingerprint = int(corpus.fingerprints[groups.members[claim][0]])
            while known is None and _id_of(fingerprint) in self._ids.values():
                fingerprint += 1
            ids.append(known or _id_of(fingerprint))
        return ids

    def _by_examples(self, line: Sentence) -> int | None:
        """A statement of the claim that the line's remaining examples have in common."""
        corpus = self._claims.corpus
        wanted = {(each.source, each.post_id) for each in (line.support.examples if line.support else ())}
        posts = [place for place, post in enumerate(corpus.posts) if (post.source, post.id) in wanted]
        statements = corpus.statement_of[np.isin(corpus.post_of, posts)]
        claims = self._claims.groups.of_statement[statements]
        if not len(claims):
            return None
        shared = np.bincount(claims)[claims] * len(corpus.posts) + self._claims.backing.posts.lengths[claims]
        return int(statements[shared.argmax()])


def _id_of(fingerprint: int) -> str:
    return f"{fingerprint * 0x9E3779B97F4A7C15 % 2**64 >> 16:012x}"
