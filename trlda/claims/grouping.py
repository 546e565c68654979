"""Groups statements into claims by centroid linkage: the most alike first, in rounds.

Two groups are alike by the cosine of their centroids, less a penalty for the time between them: the same
news is posted at about the same time. Groups that conflict are never merged, however alike.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from trlda.arrays.ragged import Floats, Integers, Mask, Rows, best_first, members, number
from trlda.claims.concepts import Concepts, Core
from trlda.claims.vectors import SparseVectors
from trlda.corpus.corpus import Corpus
from trlda.text.cues import Cue

ROUNDS = (0.6, 0.38, 0.24, 0.16, 0.16)
"""The least likeness at which each round merges."""
LEAST_COSINE = 0.28
LEAST_MEAN_COSINE = 0.13
"""Between their statements. Without it, large groups drift towards the topic's commonest words."""
TIME_PENALTY = 0.07
"""For each factor of e in the time between two groups."""
LOUD_PENALTY = 0.1
"""Questions and exclamations are mostly remarks of their own."""

_CORE_SHARE = 0.5
_TIME_STEPS = 24
"""Time is counted in hours or, in a short topic, in this fraction of the middle half of its span."""
_FEWEST_FOR_A_TURN = 3


@dataclass(frozen=True)
class Groups:
    """A partition of the statements. Groups are numbered in order of their first statement."""

    corpus: Corpus
    concepts: Concepts
    of_statement: Integers
    vectors: SparseVectors

    def __len__(self) -> int:
        return len(self.vectors.rows)

    @cached_property
    def members(self) -> Rows:
        """The statements of each group."""
        return members(self.of_statement, len(self))

    @cached_property
    def cores(self) -> Rows:
        """The concepts with content that half of a group's statements have."""
        rows = self.vectors.rows
        usual = self.vectors.counts >= _CORE_SHARE * self.members.lengths[rows.owners]
        return rows.keep(usual & self.concepts.is_content[rows.items])

    def core(self, group: int) -> Core:
        return frozenset(self.cores[group].tolist())

    def is_turn(self, one: int, other: int) -> bool:
        """Whether one word took another's place, and people stopped using the first: "rising", "falling"."""
        (first, last, posts), (other_first, other_last, other_posts) = self._spans[[one, other]].tolist()
        if min(posts, other_posts) < _FEWEST_FOR_A_TURN or (last >= other_first and other_last >= first):
            return False
        core, other_core = self.core(one), self.core(other)
        return len(core - other_core) == len(other_core - core) == 1

    @cached_property
    def _spans(self) -> Integers:
        """Each group's first and last post, and its number of sentences."""
        group_of, posts = self.of_statement[self.corpus.statement_of], self.corpus.post_of
        spans = np.zeros((len(self), 3), np.int64)
        spans[group_of[::-1], 0], spans[group_of, 1] = posts[::-1], posts
        spans[:, 2] = np.bincount(group_of, minlength=len(self))
        return spans

    def merged(self, group_of: Integers) -> "Groups":
        """`group_of` has the same number for groups that become one."""
        numbers, firsts = number(group_of)
        return Groups(
            self.corpus, self.concepts, numbers[self.of_statement], self.vectors.summed(numbers, len(firsts))
        )


def group_statements(corpus: Corpus, concepts: Concepts) -> Groups:
    """Put the statements that say the same thing together."""
    groups = Groups(
        corpus, concepts, np.arange(len(corpus)), SparseVectors.of(concepts.rows, concepts.rarity)
    )
    kinds, times, loud = _kinds(corpus), _times(corpus), corpus.facts["asks"] | corpus.facts["exclaims"]
    for least in ROUNDS:
        firsts = groups.members.items[groups.members.starts[:-1]]
        ones, others, cosines = groups.vectors.neighbours(
            concepts.is_content, kinds[firsts], max(least, LEAST_COSINE)
        )
        loudness = _means(groups, loud)
        likeness = cosines - LOUD_PENALTY * (loudness[ones] + loudness[others])
        likeness -= TIME_PENALTY * np.log1p(_gaps(groups, times, ones, others))
        tightness = groups.vectors.norms / groups.members.lengths
        likeness[cosines * tightness[ones] * tightness[others] < LEAST_MEAN_COSINE] = 0
        order = best_first(likeness)[: np.count_nonzero(likeness >= least)]
        if len(order):
            groups = groups.merged(_join(groups, ones[order], others[order]))
    return groups


def _join(groups: Groups, ones: Integers, others: Integers) -> Integers:
    """Take pairs in order. A group joins one other a round, and may be joined by many: no chains form."""
    joined: dict[int, list[int]] = {}
    hub_of: dict[int, int] = {}
    starts, items = groups.cores.starts.tolist(), groups.cores.items.tolist()
    sizes = groups.members.lengths.tolist()
    for hub, group in zip(ones.tolist(), others.tolist(), strict=True):
        if group in joined or (hub not in joined and sizes[group] > sizes[hub]):
            hub, group = group, hub
        if group in joined or group in hub_of or hub in hub_of:
            continue
        core = frozenset(items[starts[group] : starts[group + 1]])
        for member in (hub, *joined.get(hub, ())[:8]):
            other = frozenset(items[starts[member] : starts[member + 1]])
            if groups.concepts.conflict(core, other) or (
                len(core) == len(other) and groups.is_turn(group, member)
            ):
                break
        else:
            hub_of[group] = hub
            joined.setdefault(hub, []).append(group)
    group_of = np.arange(len(groups))
    group_of[list(hub_of)] = list(hub_of.values())
    return group_of


def _kinds(corpus: Corpus) -> Integers:
    """Statements are of one kind if they give the same tolls, and both or neither call something false."""
    kinds: Integers = corpus.having(Cue.DENIAL).astype(np.int64)
    numbers: dict[object, int] = {(): 0}
    for statement, tolls in corpus.tolls.items():
        # "One officer is dead" says no more than "an officer is dead".
        figures = tuple(sorted({(toll.kind, toll.low) for toll in tolls if toll.is_sure and toll.low != 1}))
        kinds[statement] += 2 * numbers.setdefault(figures, len(numbers))
    return kinds


def _times(corpus: Corpus) -> Floats | None:
    """When each statement was said on average, in steps. None if most posts have no time."""
    dated = np.array([post.created_at.timestamp() for post in corpus.posts if post.created_at])
    if 2 * len(dated) <= len(corpus.posts):
        return None
    # Undated posts come last, and so do lines of the previous summary whose posts are gone.
    seconds = np.append(dated, np.full(len(corpus.posts) - len(dated), dated[-1])) - dated[-1]
    step = np.clip((dated[3 * len(dated) // 4] - dated[len(dated) // 4]) / _TIME_STEPS, 10, 3600)
    sums = np.bincount(corpus.statement_of, seconds[corpus.post_of] / step, len(corpus))
    return np.asarray(sums / np.maximum(corpus.sentence_counts, 1), np.float64)


def _gaps(groups: Groups, times: Floats | None, ones: Integers, others: Integers) -> Floats:
    """For each pair of groups, the root mean square of the time between their statements."""
    if times is None:
        return np.full(len(ones), _TIME_STEPS / 2)
    means = _means(groups, times)
    variances = _means(groups, (times - means[groups.of_statement]) ** 2)
    gaps: Floats = np.sqrt((means[ones] - means[others]) ** 2 + variances[ones] + variances[others])
    return gaps


def _means(groups: Groups, values: Floats | Mask) -> Floats:
    means: Floats = np.bincount(groups.of_statement, values) / groups.members.lengths
    return means
