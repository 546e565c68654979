"""Lets the latest figure of a running count, such as the people evacuated, replace the earlier ones."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from trlda.arrays.ragged import Mask, Rows
from trlda.claims.concepts import Concepts, Core
from trlda.claims.grouping import Groups
from trlda.claims.matters import Report, Verdict, count_authors, reports_of
from trlda.claims.tolls import BACKED
from trlda.corpus.corpus import Corpus
from trlda.text.cues import Cue

BYGONE_SHARE = 0.7
"""A figure is overtaken if this share of the reports since it appeared came before the next one did.

Figures that are reported side by side, such as those of two provinces, count different things.
"""
SAME_SUBJECT = 0.6
"""The share of their other concepts that two claims with the same unit have in common, if of one count."""

_MOST_COUNTS = 20


@dataclass(frozen=True)
class CountMatter:
    """Several figures for one unit, in claims that are otherwise alike."""

    reports: list[Report]
    figures: dict[int, int]
    """An id for the figure of each statement."""
    running: frozenset[int]
    """The statements that give theirs as the count so far."""

    def verdict(self, until: int) -> Verdict:
        by_figure = defaultdict(list)
        for report in self.reports:
            if report.post < until:
                by_figure[self.figures[report.statement]].append(report)
        verdict = Verdict()
        series = list(by_figure.values())
        for place, latest in reversed(list(enumerate(series))):
            if count_authors(latest) >= BACKED and any(report.statement in self.running for report in latest):
                since = latest[0].post
                for earlier in series[:place]:
                    if sum(report.written < since for report in earlier) >= BYGONE_SHARE * len(earlier):
                        verdict.replaced = {report.statement for report in earlier}
                        verdict.outdated |= verdict.replaced
                verdict.current, verdict.since = {report.statement for report in latest}, since
                verdict.reports = sum(map(len, series))
                break
        return verdict


def find_counts(corpus: Corpus, groups: Groups) -> Iterator[CountMatter]:
    concepts = groups.concepts
    cued = corpus.having(Cue.RUNNING | Cue.CORRECTION)
    for figures in _figures_by_unit(corpus, groups):
        if len(set(figures.values())) == 1:
            continue
        subjects = {statement: concepts.core(statement) - concepts.numbers for statement in figures}
        for members in _counts(concepts, subjects, cued):
            if len({figures[statement] for statement in members}) > 1:
                so_far = frozenset(filter(cued.__getitem__, members)) or frozenset(members)
                yield CountMatter(reports_of(corpus, members), figures, so_far)


def _counts(concepts: Concepts, subjects: dict[int, Core], cued: Mask) -> list[list[int]]:
    """The statements of each count. Without a word such as "now", they must differ in the figure alone."""
    running: dict[Core, list[int]] = {}
    plain: defaultdict[Core, list[int]] = defaultdict(list)
    # A count is known by its running statements, so they go first.
    for statement in sorted(subjects, key=lambda each: not cued[each]):
        subject = subjects[statement]
        for other, members in running.items():
            least = max(2, SAME_SUBJECT * (len(subject) + len(other)) / 2)
            if len(subject & other) >= least and not concepts.conflict(subject, other):
                members.append(statement)
                break
        else:
            if len(subject) >= 2:
                is_first = cued[statement] and len(running) < _MOST_COUNTS
                (running if is_first else plain).setdefault(subject, []).append(statement)
    return [*running.values(), *plain.values()]


def _figures_by_unit(corpus: Corpus, groups: Groups) -> Iterator[dict[int, int]]:
    """For each word that follows a number, as `homes` does in "3,400 homes": each statement's figure."""
    words, cues = groups.concepts.in_order, corpus.cues.items
    numeric = cues & Cue.NUMBER > 0
    starts = np.zeros(len(cues) + 1, np.bool_)
    starts[words.starts] = True
    # A number may be several words: "twenty five".
    follows_number = np.append(False, numeric) & ~starts
    firsts = np.flatnonzero(numeric & ~follows_number[:-1])
    ends = np.flatnonzero(numeric & ~(np.append(numeric, False) & ~starts)[1:]) + 1
    is_unit = groups.concepts.has_content & ~groups.concepts.is_sense[words.items] & (cues & Cue.UNIT == 0)
    # After a capital, a number is part of a name: "Line 2".
    labels = (cues & Cue.CAPITAL > 0) & (cues & (Cue.STOP | Cue.RUNNING) == 0)
    counted = (np.append(is_unit, False) & ~starts)[ends] & ~(np.append(False, labels) & ~starts)[firsts]
    numbers = words.items[numeric]
    figures = Rows(np.append(np.cumsum(numeric)[firsts] - 1, len(numbers)), numbers, 0).fingerprints()
    by_unit: defaultdict[int, dict[int, int]] = defaultdict(dict)
    by_digits: dict[object, int] = {}
    columns = words.items[ends[counted]], words.owners[firsts[counted]], figures[counted]
    for unit, statement, figure in zip(*(column.tolist() for column in columns), strict=True):
        if not any(toll.is_sure for toll in corpus.tolls.get(statement, ())):
            # "60,000" and "60.000" are one figure.
            digits = "".join(filter(str.isdigit, corpus.text(statement)))
            by_unit[unit].setdefault(statement, by_digits.setdefault((unit, digits or figure), figure))
    return iter(by_unit.values())
