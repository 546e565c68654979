"""Finds claims that contradict each other, and whether one side has overtaken the other.

A claim is contradicted by its negation ("was not a guard"), by its opposite ("has reopened"), or by a post
that repeats it to call it false.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from trlda.claims.concepts import Core
from trlda.claims.grouping import Groups
from trlda.claims.matters import Report, Verdict, count_authors, reports_of
from trlda.claims.tolls import BACKED
from trlda.corpus.corpus import Corpus
from trlda.text.cues import Cue

DENIED_SHARE = 0.6
"""A contradiction has this share of the other claim's concepts, weighted by rarity."""
OUTWEIGHS = 15
"""A claim with this many times the authors is not troubled by one or two who deny it."""
DRIED_UP = 0.2
"""A claim has dried up when it is made at this share of its earlier rate."""

_MOST_COMPARED = 200
_AGAINST = 3
"""In a run of reports for one side, a report for the other counts this many against it."""


@dataclass(frozen=True)
class Dispute:
    """The reports for and against one thing."""

    reports: list[Report]
    against: frozenset[int]
    """The statements of one of the two sides."""
    is_reversal: bool
    """Whether the sides are opposite states, such as closed and open, and not a claim and its denial."""
    can_be_settled: bool
    """False in chatter, where an opinion does not overtake another."""

    def verdict(self, until: int) -> Verdict:
        reports = sorted((each for each in self.reports if each.post < until), key=lambda each: each.written)
        sides = [
            [each for each in reports if (each.statement in self.against) == side] for side in (False, True)
        ]
        if not all(sides):
            return Verdict()
        statements = [{report.statement for report in side} for side in sides]
        for side in (True, False) if self.can_be_settled else ():
            since = self._took_over(reports, side) or _outlasted(sides[side], sides[not side], until)
            if since:
                # One stray remark, since drowned out, is not worth naming.
                if count_authors(sides[not side]) < BACKED and not self.is_reversal:
                    return Verdict()
                return Verdict(
                    statements[not side], statements[side], statements[not side], since, len(reports)
                )
        authors = list(map(count_authors, sides))
        if max(authors) < BACKED:
            return Verdict()
        disputes = [
            (statements[side], statements[not side])
            for side in (False, True)
            if authors[not side] > BACKED or authors[not side] * OUTWEIGHS >= authors[side]
        ]
        return Verdict(disputes=disputes)

    def _took_over(self, reports: list[Report], side: bool) -> int | None:
        """The post from which a side has had the matter nearly to itself, if it has for long enough."""
        sides = [(report.statement in self.against) == side for report in reports]
        leads = np.cumsum([1 if own else -_AGAINST for own in reversed(sides)])[::-1]
        start = int(leads.argmax())
        others = count_authors(each for each, own in zip(reports[:start], sides, strict=False) if not own)
        run = count_authors(each for each, own in zip(reports[start:], sides[start:], strict=True) if own)
        # In a debate the sides take turns, and a run at its end means little.
        turns = sum(one != other for one, other in pairwise(sides[:start]))
        needed = min(max(BACKED, others / 5), 5 * BACKED) + turns // 2
        return reports[start].post if others and min(run, leads[start]) >= needed else None


def _outlasted(later: list[Report], earlier: list[Report], until: int) -> int | None:
    """The post at which a denial came, if the posts went on and the claim then dried up."""
    since = later[0].written
    before = [report for report in earlier if report.written < since]
    if count_authors(before) <= BACKED or count_authors(later) * OUTWEIGHS < count_authors(earlier):
        return None
    expected = len(before) / (since - before[0].written + 10) * (until - since)
    after = len(earlier) - len(before)
    is_dry = expected >= 1 / DRIED_UP and after <= min(DRIED_UP * expected, _AGAINST * len(later))
    return later[0].post if is_dry else None


def find_disputes(corpus: Corpus, groups: Groups, *, is_news: bool) -> Iterator[Dispute]:
    """Each set of statements that say one thing, with all those that contradict any of them."""
    sides: list[tuple[set[int], set[int], bool]] = []
    # Tolls are followed by their figures.
    tolls = {statement for statement, found in corpus.tolls.items() if any(toll.low > 1 for toll in found)}
    for denial, statements, is_reversal in _Contradictions(corpus, groups).find():
        if not (denied := statements - tolls):
            continue
        denying = set(groups.members[denial].tolist())
        for made, denials, _ in sides:
            if not made.isdisjoint(denied) and made.isdisjoint(denying):
                denials |= denying
                made |= denied - denials
                break
        else:
            sides.append((denied, denying, is_reversal))
    for made, denials, is_reversal in sides:
        yield Dispute(reports_of(corpus, made | denials), frozenset(denials), is_reversal, is_news)


class _Contradictions:
    def __init__(self, corpus: Corpus, groups: Groups) -> None:
        self._groups, self._concepts = groups, groups.concepts
        self._weights = groups.concepts.rarity
        self._masses = groups.cores.sums(self._weights)
        # "I cannot believe it" and "Is it not open?" deny nothing.
        self._is_assertion = asserts = ~corpus.facts["asks"] & ~corpus.having(Cue.PERSONAL | Cue.SYMPATHY)
        self._asserts = 2 * np.bincount(groups.of_statement, asserts) > groups.members.lengths
        self._calls_false = np.bincount(groups.of_statement, groups.concepts.calls_false) > 0

    def find(self) -> Iterator[tuple[int, set[int], bool]]:
        """Each claim that contradicts any statements, with those, and whether it is a reversal."""
        cores, denies = self._groups.cores, self._asserts & ~self._calls_false
        holders = self._concepts.content.transposed.lengths
        opposed = (cores.items & 1 > 0) & (holders[cores.items ^ 1] > 0) & denies[cores.owners]
        for denial, concept in zip(
            cores.owners[opposed].tolist(), cores.items[opposed].tolist(), strict=True
        ):
            if denied := self._reversed(denial, concept) | self._framed(denial, concept):
                yield denial, denied, bool(self._concepts.is_sense[concept])
        for denial in np.flatnonzero(self._calls_false & self._asserts).tolist():
            if denied := self._debunked(denial):
                yield denial, denied, False

    def _reversed(self, denial: int, concept: int) -> set[int]:
        """The statements of the claims that say nearly the same, but for the opposite of one concept."""
        if self._concepts.is_name[concept] or self._concepts.is_name[concept ^ 1]:
            return set()  # "No Trump" and "Trump" say nothing of each other.
        cores, core = self._groups.cores, self._groups.core(denial)
        rest = cores[denial][cores[denial] != concept]
        claims = cores.transposed[concept ^ 1]
        shared = cores.shared_with(rest, self._weights[rest])[claims]
        longer = np.maximum(self._masses[claims] - self._weights[concept ^ 1], self._weights[rest].sum())
        claims = claims[(shared >= DENIED_SHARE * longer) & (shared > 0)]
        claims = claims[self._asserts[claims] & ~self._calls_false[claims]].tolist()
        return self._members(claim for claim in claims if self._meet(core, self._groups.core(claim), concept))

    def _framed(self, denial: int, concept: int) -> set[int]:
        """The statements that say the opposite of the same subject, whatever else they say."""
        concepts, claim_of, core = self._concepts, self._groups.of_statement, self._groups.core(denial)
        frames = {
            frame
            for each in self._groups.members[denial][:5].tolist()
            for frame in self._frames(each, concept)
        }
        holders, found = concepts.content.transposed, set()
        for subject in {subject for subject, _ in frames}:
            both = np.intersect1d(holders[subject], holders[concept ^ 1], assume_unique=True)
            both = both[
                self._is_assertion[both] & ~self._calls_false[claim_of[both]] & (claim_of[both] != denial)
            ][:_MOST_COMPARED]
            for statement in both.tolist():
                other = concepts.core(statement)
                if frames.isdisjoint(self._frames(statement, concept ^ 1)) or not self._meet(
                    core, other, concept
                ):
                    continue
                # Many things close and open, so an opposite needs more in common than its subject.
                shorter = min(self._mass(core - {concept}), self._mass(other - {concept ^ 1}))
                if not concepts.is_sense[concept] or self._mass(core & other) >= DENIED_SHARE * shorter:
                    found.add(statement)
        return found

    def _mass(self, core: Core) -> float:
        return float(self._weights[list(core)].sum())

    def _debunked(self, denial: int) -> set[int]:
        """The statements of the claims that a post repeats, to call them false."""
        cores, core = self._groups.cores, self._groups.core(denial)
        own = cores[denial]
        claims = np.flatnonzero((cores.shared_with(own) >= 2) & ~self._calls_false)
        shared = cores.shared_with(own, self._weights[own])[claims]
        claims = claims[shared >= DENIED_SHARE * np.maximum(self._masses[claims], self._masses[denial] / 2)]
        claims = claims[self._asserts[claims]]
        return self._members(
            claim for claim in claims.tolist() if not self._concepts.conflict(core, self._groups.core(claim))
        )

    def _meet(self, core: Core, other: Core, concept: int) -> bool:
        """Whether a denial is about the other. One bridge may be open while another is closed."""
        return concept not in other and concept ^ 1 not in core and not self._concepts.elsewhere(core, other)

    def _members(self, claims: Iterable[int]) -> set[int]:
        return set(self._groups.members.take(np.fromiter(claims, np.int64)).items.tolist())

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
