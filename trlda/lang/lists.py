"""Short ways to write the lists of a language file."""

from typing import TypeAlias

WordSet: TypeAlias = frozenset[str]
NO_WORDS: WordSet = frozenset()


def words(text: str) -> WordSet:
    """The words of a text, which blanks or line breaks separate."""
    return frozenset(text.split())


def counting(*series: str) -> dict[str, int]:
    """The values of number words. Each series counts from 1: `counting("one two", "first second")`."""
    return {word: value for text in series for value, word in enumerate(text.split(), 1)}
