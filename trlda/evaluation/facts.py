"""The facts that a reader of a topic must be told, and how many of them a summary tells."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from msgspec import Struct

from trlda.errors import UsageError
from trlda.summary import Sentence


class FactEntry(Struct, frozen=True):
    """A fact or an outdated statement, as a file gives it."""

    pattern: str
    """A regular expression that is found, in any letter case, in a sentence that says it."""


@dataclass(frozen=True)
class FactSheet:
    """One topic's facts and outdated statements, as patterns.

    The first fact is what happened. Nearly every line says that, outdated ones too, so only a later fact
    shows that a line is current: "2 dead in the quake" is outdated, but not "the toll rose from 2 to 9".
    """

    facts: Sequence[re.Pattern[str]]
    outdated: Sequence[re.Pattern[str]] = ()
    model_labelled: bool = False

    @classmethod
    def of(
        cls, facts: Sequence[FactEntry], outdated: Sequence[FactEntry], path: Path, *, model_labelled: bool
    ) -> Self:
        """Compile the entries of the file at `path`. No fact, or a bad pattern, raises UsageError."""
        if not facts:
            raise UsageError(f'{path} has no fact. Give "facts" at least one, with its "pattern".')
        return cls(_compile(facts, "facts", path), _compile(outdated, "outdated", path), model_labelled)

    def score(self, lines: Sequence[Sentence]) -> dict[str, float]:
        """The share of the facts `told`, the `outdated` lines that are not disputed, and `characters`."""
        told = sum(any(fact.search(line.text) for line in lines) for fact in self.facts)
        outdated = sum(
            _says(line, self.outdated) and not _says(line, self.facts[1:]) and not line.disputed
            for line in lines
        )
        characters = sum(len(line.text) for line in lines)
        return {"told": told / len(self.facts), "outdated": outdated, "characters": characters}


def _says(line: Sentence, patterns: Iterable[re.Pattern[str]]) -> bool:
    return any(pattern.search(line.text) for pattern in patterns)


def _compile(entries: Iterable[FactEntry], key: str, path: Path) -> list[re.Pattern[str]]:
    patterns = []
    for number, entry in enumerate(entries, 1):
        name = f'Pattern {number} of "{key}" in {path}'
        try:
            pattern = re.compile(entry.pattern, re.IGNORECASE)
        except (re.error, OverflowError, RecursionError) as error:
            raise UsageError(f"{name} is not a regular expression: {error}.") from None
        if pattern.search(""):
            raise UsageError(f"{name} matches even an empty line. Make it need the words of its statement.")
        patterns.append(pattern)
    return patterns
