"""Running methods on topics: the paper's Table III, and the sweeps of its Figures 2 and 3."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import trlda
from trlda.evaluation import baselines
from trlda.evaluation.baselines import BASELINES
from trlda.evaluation.choices import SWEEPS, Swept, System
from trlda.evaluation.scoring import Judge, Result, Scores, tabulate
from trlda.evaluation.topics import ReferenceTopic
from trlda.settings import MOST_SENTENCES, Settings
from trlda.summary import Sentence
from trlda.text.words import Lexicon


@dataclass(frozen=True)
class Entrant:
    """A method, and the setting that a sweep changes for it."""

    method: System
    varied: dict[str, float] = field(default_factory=dict)


def entrants(methods: Iterable[System], swept: Sequence[Swept] = ()) -> list[Entrant]:
    """One entrant a method. With `swept`, each of ours gets one for each value of each swept setting."""
    found = []
    for method in dict.fromkeys(methods):
        if swept and method not in BASELINES:
            found += [
                Entrant(method, {name.replace("-", "_"): value})
                for name in dict.fromkeys(swept)
                for value in SWEEPS[name]
            ]
        else:
            found.append(Entrant(method))
    return found


def evaluate(
    topics: Sequence[ReferenceTopic],
    entered: Sequence[Entrant],
    settings: Settings,
    *,
    seeds: int = 1,
    whole: bool = False,
    on_step: Callable[[], object] = lambda: None,
) -> Iterator[Result]:
    """Score each entrant with `seeds` seeds from `settings.seed` up, calling `on_step` after each topic."""
    trials = [_Trial(topic, settings, whole) for topic in topics]
    for entrant in entered:
        seeded = entrant.method not in BASELINES or BASELINES[entrant.method].seeded
        tried = range(settings.seed, settings.seed + (seeds if seeded else 1))
        scores = []
        for trial in trials:
            scores.append([trial.run(entrant, seed) for seed in tried])
            on_step()
        yield from tabulate(entrant.method, entrant.varied, topics, scores)


class _Trial:
    """One topic, with the work that every method shares done once."""

    def __init__(self, topic: ReferenceTopic, settings: Settings, whole: bool) -> None:
        self._topic, self._settings, self._whole = topic, settings, whole

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self._topic, whole=self._whole)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._topic.language, self._settings.tokenizer)

    @cached_property
    def _document(self) -> baselines.Document:
        return baselines.Document.read((post.text for post in self._topic.posts), self._lexicon)

    def run(self, entrant: Entrant, seed: int) -> Scores:
        """Facts are scored on a summary of the default length, and the rest on one as long as the references.

        A length in the settings holds for both.
        """
        settings = self._settings
        if not (settings.sentences or settings.words):
            settings = replace(settings, sentences=min(self._judge.sentences, MOST_SENTENCES))
        lines = self._summarize(entrant, seed, settings)
        scores = self._judge.score(line.text for line in lines)
        if not self._topic.facts:
            return scores
        if settings.sentence_limit != self._settings.sentence_limit:
            lines = self._summarize(entrant, seed, self._settings)
        return self._topic.facts.score(lines) | scores

    def _summarize(self, entrant: Entrant, seed: int, settings: Settings) -> Sequence[Sentence]:
        if entrant.method in BASELINES:
            lines = baselines.summarize(self._document, entrant.method, settings.sentence_limit, seed)
            return [Sentence(text=line) for line in self._within(lines, settings.words)]
        # Settings refuses a name that is not one of our methods.
        changes: dict[str, Any] = {"method": entrant.method, "seed": seed, **entrant.varied}
        topic = self._topic
        return trlda.summarize(topic.posts, replace(settings, **changes), hashtag=topic.hashtag).sentences

    def _within(self, lines: list[str], words: int | None) -> Iterator[str]:
        used = 0
        for line in lines:
            length = len(self._lexicon.words(line))
            if words is None or used + length <= words:
                used += length
                yield line
