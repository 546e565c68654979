"""Judges whether one side of a contradiction has overtaken the other, or the matter is still open."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from trlda.claims.contradictions import Contradictions
from trlda.claims.grouping import Groups
from trlda.claims.matters import Report, Verdict, count_authors, reports_of
from trlda.claims.tolls import BACKED
from trlda.corpus.corpus import Corpus

OUTWEIGHS = 15
"""A claim with this many times the authors is not troubled by one or two who deny it."""
DRIED_UP = 0.2
"""A claim has dried up when it is made at this share of its earlier rate."""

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
    for denial, denied, is_reversal in Contradictions(groups):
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
