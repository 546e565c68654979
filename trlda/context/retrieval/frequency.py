"""How common a word is in everyday use, and the splitting of joined hashtags by those frequencies."""

from collections.abc import Callable
from functools import cache
from math import log10

import regex

from trlda.lang import Language

RARE = 2.5
"""The Zipf value given to words rarer than one in a million."""

# One small letter belongs to the capital after it: `eBay` and `mRNA` stay whole.
_PART = regex.compile(r"(?:^\p{Ll})?(?:\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+)|\p{N}+|\p{L}+")
_LONGEST_WORD = 24
_SHORTEST_JOINED = 6


def zipf(word: str, language: Language) -> float:
    """log10 of a lower-case word's uses in a billion: 7 for `the`, 5 for `home`, 3.5 for `cannes`."""
    frequency = _frequencies(language).get(word)
    return log10(frequency) + 9 if frequency else RARE


def split_joined(tag: str, language: Language, known: Callable[[str], bool]) -> list[str]:
    """The words of `AvignonFestival`, `avignon_festival` or `avignonfestival`.

    `known` says whether a rare word exists, such as a name in the index.
    """
    return [word for part in _PART.findall(tag) for word in _likeliest_words(part, language, known)]


def _likeliest_words(run: str, language: Language, known: Callable[[str], bool]) -> list[str]:
    lower = run.lower()
    if len(run) < _SHORTEST_JOINED or len(lower) != len(run) or not run.isalpha() or known(lower):
        return [run]
    best: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}
    for end in range(2, len(run) + 1):
        options = []
        for start in range(max(0, end - _LONGEST_WORD), end - 1):
            word = lower[start:end]
            commonness = zipf(word, language)
            # Word lists are full of short fragments, so a short word must be a very common one.
            plausible = (
                commonness > 8.6 - 1.4 * len(word) if commonness > RARE else len(word) > 3 and known(word)
            )
            if start in best and plausible:
                cost, words = best[start]
                options.append((cost + 9 - commonness, [*words, run[start:end]]))
        if options:
            best[end] = min(options)
    return best.get(len(run), (0.0, [run]))[1]


@cache
def _frequencies(language: Language) -> dict[str, float]:
    from wordfreq import get_frequency_dict

    frequencies: dict[str, float] = get_frequency_dict(language.code, "small")
    return frequencies
