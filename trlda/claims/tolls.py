"""Follows each count of the dead, injured or missing to its current figure.

The reports are read oldest first, and a figure holds until another takes over. So what took over in one
window has taken over in every later one, and a toll goes back only by a correction.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from statistics import median_low

import numpy as np

from trlda.claims.concepts import Concepts, Core
from trlda.claims.grouping import Groups
from trlda.claims.matters import Report, Verdict, count_authors, reports_of
from trlda.corpus.corpus import Corpus
from trlda.text.cues import Cue
from trlda.text.tolls import Casualty, Toll

BACKED = 2
"""The authors that a figure needs to take over from one that has as many."""
WELL_BACKED = 10
"""Against a figure with this many, it needs one more."""
CLOSE = 1.1
"""A report backs a figure that it exceeds by up to this factor."""
RECENT_WORDINGS = 12
"""They must report it within this many wordings of each other, or they are strays."""
WHOLE_SHARE = 0.75
""""300 workers" is the whole toll if it is this share of it. "18 children" of 27 is a part."""

_MOST_EVENTS = 20
_CORRECTION_REACH = 6


@dataclass(frozen=True)
class TollMatter:
    """One kind of casualty in one event."""

    kind: Casualty
    reports: list[Report]
    tolls: dict[int, Toll]
    """What each statement says."""
    corrections: frozenset[int]
    """The statements that say that they revise a figure."""
    questions: frozenset[int]
    """The statements that only ask. They back no figure."""
    is_minor: bool
    """Whether it stands beside a better known toll. One author's figure may then be a misreading."""

    def verdict(self, until: int) -> Verdict:
        reports = [report for report in self.reports if report.post < until]
        said = {report.statement: self.tolls[report.statement] for report in reports}
        sure = {statement: toll for statement, toll in said.items() if toll.is_sure}
        reports = [report for report in reports if report.statement in sure]
        count = _Count(falls_freely=self.kind is Casualty.MISSING)
        for report in reports:
            if (toll := said[report.statement]).is_exact and report.statement not in self.questions:
                count.read(report, toll.low, report.statement in self.corrections)
        if (figure := count.figure) is None:
            return Verdict()
        if self.is_minor and count.backing < BACKED:
            return Verdict(outdated=set(sure))

        def giving(wanted: int | None) -> set[int]:
            exact = {statement for statement, toll in sure.items() if toll.low == toll.high == wanted}
            return exact - self.questions

        # A number that is not surely a toll is taken for one if others report it as one.
        rivals = {toll.low for toll in sure.values()}
        outdated = {statement for statement, toll in said.items() if not toll.low <= figure <= toll.high}
        outdated -= {statement for statement in outdated - sure.keys() if said[statement].low not in rivals}
        if count.backing >= BACKED:  # "Dozens dead" gives way once there is a figure.
            outdated |= {statement for statement, toll in sure.items() if toll.high > 2 * toll.low}
        return Verdict(
            outdated=outdated,
            current=giving(figure),
            replaced=giving(count.before) if count.before != figure else set(),
            since=count.since,
            must_be_told=self.kind is Casualty.DEAD,
            reports=1 if self.is_minor else len(reports),
        )


class _Count:
    """The figure that holds, as reports are read in order."""

    def __init__(self, *, falls_freely: bool) -> None:
        self.figure: int | None = None
        self.before: int | None = None
        self.since = 0
        self._falls_freely = falls_freely
        self.backing = 0
        self._authors: defaultdict[int, set[int]] = defaultdict(set)
        self._wordings: set[int] = set()
        self._old: set[int] = set()
        """The figures that were reported before this one took over."""
        self._overtaken: set[int] = set()
        self._higher: list[tuple[int, int]] = []
        """Each higher report, with the number of wordings read by then."""
        self._challenges: Counter[int] = Counter()
        self._corrected: set[int] = set()

    def read(self, report: Report, figure: int, corrects: bool) -> None:
        if report.author in self._authors[figure] or report.written < self.since:
            return
        self._authors[figure].add(report.author)
        is_fresh = report.statement not in self._wordings
        self._wordings.add(report.statement)
        if self.figure is None:
            self._take_over(figure, 1, report)
        elif figure == self.figure:
            self.backing += 1
            self._challenges -= Counter(self._challenges.keys())
        elif self.backing < BACKED <= len(self._authors[figure]):
            self._take_over(figure, len(self._authors[figure]), report)
        elif figure > self.figure and figure not in self._overtaken:
            self._rise(figure, self.figure, report)
        else:
            self._challenge(figure, self.figure, report, is_fresh=is_fresh, corrects=corrects)

    def _rise(self, figure: int, current: int, report: Report) -> None:
        """Reports of 1,115 and of 1,127 are two for at least 1,115."""
        now = len(self._wordings)
        self._higher = [(old, at) for old, at in self._higher if at > now - RECENT_WORDINGS] + [(figure, now)]
        for candidate in sorted({old for old, _ in self._higher}, reverse=True):
            needed = min(BACKED, self.backing) + (self.backing >= WELL_BACKED)
            # A leap may be of another disaster, recalled for comparison.
            needed += needed > 1 and candidate > 10 * max(current, 1)
            if sum(candidate <= old <= CLOSE * candidate for old, _ in self._higher) >= needed:
                self._take_over(candidate, needed, report)
                return

    def _challenge(
        self, figure: int, current: int, report: Report, *, is_fresh: bool, corrects: bool
    ) -> None:
        """A lower or overtaken figure is mostly late, rounded or a part, and seldom a correction."""
        if corrects:
            self._corrected.add(figure)
        if figure in self._corrected:
            if len(self._authors[figure]) >= BACKED:
                self._take_over(figure, BACKED, report)
            return
        if _rounds(current, figure):
            return
        if figure in self._old:
            # Only new wordings count, so that no number of reposts brings it back.
            if not is_fresh:
                return
            needed = 3 * BACKED if figure > current else (2 + (2 * figure < current) * 2) * self.backing
        elif self._falls_freely:
            needed = max(BACKED, self.backing // 10)
        elif 2 * figure >= current:
            needed = min(max(2 * BACKED, self.backing // 2), WELL_BACKED)
        else:
            needed = 2 * self.backing
        # Beside a figure that few report and that is ten times as high, all the others count as one.
        rival = 0 if 10 * figure < current and self.backing <= BACKED + 1 else figure
        self._challenges[rival] += 1
        if self._challenges[rival] >= needed:
            self._take_over(figure, min(needed, len(self._authors[figure])), report)

    def _take_over(self, figure: int, backing: int, report: Report) -> None:
        earlier = self.figure
        if earlier is not None and self.backing >= BACKED:
            self._overtaken.add(earlier)
        self._overtaken.discard(figure)
        # One author's figure is not worth naming as replaced once several give a lower one.
        if earlier is not None and (earlier < figure or self.backing >= BACKED):
            self.before = earlier
        self.figure, self.backing = figure, backing
        self.since = 0 if earlier is None else report.post
        self._old = set(self._authors)
        self._higher = [(old, at) for old, at in self._higher if old > figure > (earlier or 0)]
        self._challenges.clear()
        self._corrected.clear()


def _rounds(exact: int, figure: int) -> bool:
    """Whether a figure is another rounded down, as "over 1,100" is 1,127."""
    step = 10 ** (len(str(figure)) - len(str(figure).rstrip("0")))
    return step > 1 and 0.8 * exact <= figure <= exact < figure + max(step, figure // 5)


def find_tolls(corpus: Corpus, groups: Groups) -> Iterator[TollMatter]:
    """Every toll of a topic: one for each kind of casualty, event, and part that is counted by itself."""
    corrections = frozenset(
        filter(partial(_corrects, corpus), np.flatnonzero(corpus.having(Cue.CORRECTION)).tolist())
    )
    questions = frozenset(np.flatnonzero(corpus.facts["asks"]).tolist())
    for kind in Casualty:
        said = {
            statement: toll
            for statement, tolls in corpus.tolls.items()
            for toll in tolls
            if toll.kind is kind and corpus.sentence_counts[statement]
        }
        sure = {statement: toll for statement, toll in said.items() if toll.is_sure}
        parts = [part for event in _events(groups, sure) for part in _parts(corpus, event, said)]
        parts.sort(key=count_authors, reverse=True)
        if parts:
            parts[0] = sorted(parts[0] + reports_of(corpus, said.keys() - sure.keys()))
        for place, reports in enumerate(parts):
            is_minor = place > 0 and count_authors(parts[0]) >= 3 * BACKED
            yield TollMatter(kind, reports, said, corrections, questions, is_minor=is_minor)


def _corrects(corpus: Corpus, statement: int) -> bool:
    """Whether a word such as "revised" opens a statement or is near its casualties."""
    cues = corpus.cues[statement]
    corrections = np.flatnonzero(cues & Cue.CORRECTION)
    events = np.flatnonzero(cues & Cue.EVENT)
    return bool(corrections[0] <= 1 or (np.abs(corrections[:, None] - events) <= _CORRECTION_REACH).any())


@dataclass
class _Event:
    """Statements of one kind of toll that seem to be of one event."""

    statements: list[int]
    figures: set[int]
    uses: Counter[int]
    """How many of them have each concept that could tell events apart."""

    @property
    def subject(self) -> Core:
        return frozenset(concept for concept, uses in self.uses.items() if 2 * uses >= len(self.statements))

    def takes_in(self, other: "_Event", concepts: Concepts) -> bool:
        """In doubt it does, since two tolls for one event would let the older be quoted."""
        subject, its_subject = self.subject, other.subject
        # A few oddly worded reports near a figure of the main toll are of that toll.
        if 5 * len(other.statements) <= len(self.statements) and any(
            WHOLE_SHARE * figure <= its <= figure / WHOLE_SHARE
            for figure in self.figures
            for its in other.figures
        ):
            return True
        # Two tolls of the same sort of thing seldom have the same figure by chance, unless it is small.
        if any(
            len(subject & its_subject) >= (1 if figure >= 10 else 2)
            for figure in self.figures & other.figures
        ):
            return True
        own = subject - its_subject
        others = frozenset(
            concept for concept in its_subject if self.uses[concept] < min(BACKED, len(self.statements))
        )
        differ = min(len(own), len(others)) >= max(2, len(subject & its_subject)) and concepts.unrelated(
            own, others, enough=BACKED
        )
        return not differ and not concepts.elsewhere(own, others, enough=BACKED)


def _events(groups: Groups, said: dict[int, Toll]) -> list[list[int]]:
    """Divide the statements of one kind of toll by event."""
    concepts = groups.concepts
    by_claim = defaultdict(list)
    for statement, toll in said.items():
        by_claim[int(groups.of_statement[statement]), toll.low].append(statement)
    events = []
    for (claim, figure), statements in by_claim.items():
        core = groups.cores[claim]
        subject = core[concepts.tells_event[core]].tolist()
        events.append(_Event(statements, {figure}, Counter(dict.fromkeys(subject, len(statements)))))
    # The second pass joins what only the first has shown to belong together: a city, and its state.
    for _ in range(2):
        pieces, events = sorted(events, key=lambda event: -len(event.statements)), []
        for piece in pieces:
            if event := next(
                (event for event in events[:_MOST_EVENTS] if event.takes_in(piece, concepts)), None
            ):
                event.statements += piece.statements
                event.figures |= piece.figures
                event.uses.update(piece.uses)
            else:
                events.append(piece)
    return [event.statements for event in events]


def _parts(corpus: Corpus, statements: list[int], said: dict[int, Toll]) -> Iterator[list[Report]]:
    """An event's whole toll, and then each count of some of its victims: "18 children"."""
    by_victims = defaultdict(list)
    for report in reports_of(corpus, statements):
        by_victims[said[report.statement].victims].append(report)
    plain = by_victims.pop("", [])
    posts, figures = [report.post for report in plain], [said[report.statement].low for report in plain]

    def is_whole(report: Report) -> bool:
        figure, place = said[report.statement].low, max(3, bisect_left(posts, report.written))
        whole = median_low(figures[place - 3 : place])
        return WHOLE_SHARE * whole <= figure <= 4 * max(whole, 5)

    whole = list(plain)
    for reports in by_victims.values():
        repeated = {said[report.statement].low for report in reports} <= {
            each for each in figures if each >= 10
        }
        if plain and (repeated or 2 * sum(map(is_whole, reports)) > len(reports)):
            whole += reports
        else:
            yield reports
    if whole:
        yield sorted(whole)
