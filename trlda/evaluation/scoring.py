"""Scoring one topic's summaries, and averaging over topics and seeds."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean, stdev
from typing import TypeAlias

from msgspec import Struct

from trlda.evaluation.fresa import Source
from trlda.evaluation.passage import Passage
from trlda.evaluation.rouge import rouge
from trlda.evaluation.topics import MEAN, ReferenceTopic

Scores: TypeAlias = dict[str, float]
"""By name: `r1_recall`, `r1_precision`, `r1_f`, the same for `r2` and `r1c`, and `fresa`.

Where there are facts, also `told`, `outdated` and `characters`.
"""

_ROUGES = {"r1": (1, True), "r2": (2, True), "r1c": (1, False)}
_SUMMED = {"outdated"}
"""Counts that are added up over topics and groups. Every other score is averaged."""


class Judge:
    """Scores summaries of one topic.

    A summary is cut at the references' mean length in words, so that a longer one gains nothing. With
    `whole` it is scored as it stands, as in the paper. A topic without references gets FRESA only.
    """

    def __init__(self, topic: ReferenceTopic, *, whole: bool = False) -> None:
        self._language = topic.language
        self._references = [Passage.read(lines, topic.language) for lines in topic.references]
        self._source = Source(Passage.read((post.text for post in topic.posts), topic.language))
        self._words: int | None = None
        self.sentences = 10
        """How many sentences to ask for: when they will be cut, enough for short ones to fill the length."""
        if topic.references and whole:
            self.sentences = round(fmean(map(len, topic.references)))
        elif topic.references:
            self._words = round(fmean(map(len, self._references)))
            self.sentences = 3 * max(map(len, topic.references))

    def score(self, sentences: Iterable[str]) -> Scores:
        summary = Passage.read(sentences, self._language)
        if self._words is not None:
            summary = summary.first(self._words)
        scores: Scores = {}
        for name, (n, stop_words) in _ROUGES.items() if self._references else ():
            found = rouge(summary, self._references, n, stop_words=stop_words)
            scores |= {f"{name}_{part}": value for part, value in found._asdict().items()}
        return scores | {"fresa": self._source.fresa(summary).mean}


class Result(Struct, frozen=True, kw_only=True):
    """One method's scores on one group of topics."""

    method: str
    varied: dict[str, float] = {}
    """The setting that a sweep changed, and its value."""
    group: str
    """A group of topics, or `mean` for the mean of the groups, each of which counts equally."""
    topics: int
    topics_with_facts: int = 0
    seeds: int
    """1 for a method that uses no seed."""
    scores: Scores
    """The mean over the seeds."""
    deviations: Scores
    """The standard deviation over the seeds; empty for one seed."""


def tabulate(
    method: str,
    varied: dict[str, float],
    topics: Sequence[ReferenceTopic],
    scores: Sequence[Sequence[Scores]],
) -> Iterator[Result]:
    """A result for each group, then their mean. `scores` holds, for each topic, the scores of each seed."""
    groups: dict[str, list[Sequence[Scores]]] = {}
    for topic, by_seed in zip(topics, scores, strict=True):
        groups.setdefault(topic.group, []).append(by_seed)
    means = {group: _combine_by_seed(members) for group, members in sorted(groups.items())}
    for group, by_seed in (means | {MEAN: _combine_by_seed(means.values())}).items():
        columns = _columns(by_seed)
        yield Result(
            method=method,
            varied=varied,
            group=group,
            topics=len(groups.get(group, topics)),
            topics_with_facts=sum(bool(topic.facts) for topic in topics if group in (topic.group, MEAN)),
            seeds=len(by_seed),
            scores={name: fmean(values) for name, values in columns.items()},
            deviations={name: stdev(values) for name, values in columns.items() if len(values) > 1},
        )


def _combine_by_seed(members: Iterable[Sequence[Scores]]) -> list[Scores]:
    return [
        {name: (sum if name in _SUMMED else fmean)(values) for name, values in _columns(one_seed).items()}
        for one_seed in zip(*members, strict=True)
    ]


def _columns(rows: Iterable[Scores]) -> dict[str, list[float]]:
    columns: dict[str, list[float]] = {}
    for row in rows:
        for name, value in row.items():
            columns.setdefault(name, []).append(value)
    return columns
