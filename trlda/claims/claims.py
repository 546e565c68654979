"""A topic's claims, and where each stands."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from trlda.arrays.ragged import Floats, Integers, Mask
from trlda.claims.concepts import Concepts
from trlda.claims.counts import find_counts
from trlda.claims.disputes import find_disputes
from trlda.claims.grouping import Groups, group_statements
from trlda.claims.matters import Matter, Verdict
from trlda.claims.spam import find_spam
from trlda.claims.support import Backing
from trlda.claims.tolls import find_tolls
from trlda.claims.wording import Wording
from trlda.corpus.corpus import Corpus

COPY_OVERLAP = 0.75


@dataclass(frozen=True)
class Standing:
    """What is true at one time, as far as the posts show. Everything is by statement."""

    outdated: Mask
    since: Integers
    """The post at which a statement last took over from another, or 0."""
    answers: list[tuple[set[int], int]] = field(default_factory=list)
    """The current statements of each matter that has any, and its number of reports."""
    replaces: dict[int, set[int]] = field(default_factory=dict)
    disputed_by: dict[int, set[int]] = field(default_factory=dict)

    @classmethod
    def of(cls, verdicts: Iterable[Verdict], statements: int) -> "Standing":
        """Join the verdicts on all matters. The earlier has the last word on what a statement replaces."""
        standing = cls(np.zeros(statements, np.bool_), np.zeros(statements, np.int64))
        verdicts = list(verdicts)
        for verdict in reversed(verdicts):
            standing.outdated[list(verdict.outdated)] = True
            if verdict.replaced:
                standing.replaces.update(dict.fromkeys(verdict.current, verdict.replaced))
                np.maximum.at(standing.since, list(verdict.current), verdict.since)
            if verdict.current:
                standing.answers.append((verdict.current, verdict.reports))
            for side, denials in verdict.disputes:
                standing.disputed_by.update(dict.fromkeys(side, denials))
        # "3 dead and 10 hurt" is the only word on the dead, even when 25 are known to be hurt.
        for verdict in verdicts:
            if verdict.must_be_told and standing.outdated[list(verdict.current)].all():
                standing.outdated[list(verdict.current)] = False
        return standing


@dataclass(frozen=True)
class Claims:
    """A *claim* is one thing that is said, in however many wordings. Every statement is of one claim."""

    corpus: Corpus
    groups: Groups
    backing: Backing
    wording: Wording
    spam: Mask
    """Of each statement."""
    matters: list[Matter]
    standing: Standing
    """After the last post."""

    @classmethod
    def of(cls, corpus: Corpus) -> "Claims":
        concepts = Concepts(corpus)
        groups = group_statements(corpus, concepts)
        backing = Backing.of(corpus, groups.of_statement, len(groups))
        wording = Wording.of(corpus, concepts)
        matters: list[Matter] = [
            *find_tolls(corpus, groups),
            *find_counts(corpus, groups),
            *find_disputes(corpus, groups, is_news=wording.is_news),
        ]
        standing = Standing.of((matter.verdict(len(corpus.posts)) for matter in matters), len(corpus))
        spam = find_spam(corpus, concepts)
        return cls(corpus, groups, backing, wording, spam, matters, standing)

    @cached_property
    def clarity(self) -> Floats:
        """A clear wording is sober and whole, has what most of its claim's have, and is often repeated."""
        wording, content, cores = self.wording, self.groups.concepts.content, self.groups.cores
        claim_of = self.groups.of_statement
        own, usual = claim_of[content.owners] * content.size, cores.owners * content.size
        shared = content.keep(np.isin(own + content.items, usual + cores.items)).lengths
        typical = 2 * shared / np.maximum(content.lengths + cores.lengths[claim_of], 1)
        clarity: Floats = wording.news * wording.factual + wording.whole - 10 * wording.broken
        clarity += 3 * typical + 0.2 * np.log1p(self.corpus.sentence_counts)
        return clarity

    def near_copies(self, statement: int) -> list[int]:
        """The statements of its claim with nearly the same terms and the same numbers, itself included."""
        concepts = self.groups.concepts
        others = self.groups.members[self.of_statement(statement)]
        if len(others) == 1:
            return [statement]
        own, rows = self.corpus.distinct_terms[statement], self.corpus.distinct_terms.take(others)
        shared = rows.keep(np.isin(rows.items, own)).lengths
        alike = shared >= COPY_OVERLAP * (rows.lengths + len(own) - shared)
        own, rows = concepts.content[statement], concepts.content.take(others)
        is_shared, is_number = np.isin(rows.items, own), concepts.is_number[rows.items]
        numbers = np.count_nonzero(concepts.is_number[own])
        alike &= (rows.keep(is_number).lengths == numbers) & (
            rows.keep(is_number & is_shared).lengths == numbers
        )
        copies: list[int] = others[alike].tolist()
        return copies

    def of_statement(self, statement: int) -> int:
        return int(self.groups.of_statement[statement])
