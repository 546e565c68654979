"""A *matter* is a question that posts answer in rival ways: how many died, or whether the bridge is open."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np

from trlda.corpus.corpus import Corpus


class Report(NamedTuple):
    """One post's use of a statement. Posts are known by their place in time order."""

    post: int
    written: int
    """Where its words were written: before `post` if it is a repost."""
    author: int
    statement: int


@dataclass
class Verdict:
    """Where a matter stands. Everything is by statement."""

    outdated: set[int] = field(default_factory=set)
    """Overtaken, or too weakly supported to overtake. They must not be quoted."""
    current: set[int] = field(default_factory=set)
    replaced: set[int] = field(default_factory=set)
    """Those that the current ones overtook."""
    since: int = 0
    """The post at which they did."""
    reports: int = 0
    """How many there have been, of any answer: how much people care."""
    must_be_told: bool = False
    """Whether a current statement may be quoted beside an outdated figure, if there is no other."""
    disputes: list[tuple[set[int], set[int]]] = field(default_factory=list)
    """Statements, and those that deny them."""


class Matter(Protocol):
    @property
    def reports(self) -> list[Report]:
        """Oldest first."""

    def verdict(self, until: int) -> Verdict:
        """What the posts before `until` make of it."""


def reports_of(corpus: Corpus, statements: Iterable[int]) -> list[Report]:
    """Every use of some statements, oldest first."""
    sentences = np.sort(corpus.sentences_of.take(np.fromiter(statements, np.int64)).items)
    posts = corpus.post_of[sentences]
    columns = posts, corpus.written_at[sentences], corpus.author_of[posts], corpus.statement_of[sentences]
    return list(map(Report, *(column.tolist() for column in columns)))


def count_authors(reports: Iterable[Report]) -> int:
    return len({report.author for report in reports})
