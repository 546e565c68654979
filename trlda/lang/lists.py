"""Short ways to write the lists of a language file."""

from typing import TypeAlias

WordSet: TypeAlias = frozenset[str]
NO_WORDS: WordSet = frozenset()


def words(text: str) -> WordSet:
    """The words of a text, which blanks or line breaks separate."""
    return frozenset(text.split())
