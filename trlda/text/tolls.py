"""Reads the number of dead, injured and missing from a sentence."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import filterfalse
from typing import TypeAlias

import numpy as np

from trlda.arrays.ragged import Integers
from trlda.lang import LANGUAGES, get_language, pooled
from trlda.lang.language import TollPatterns
from trlda.text.scanner import Words
from trlda.text.scripts import simplify

Tolls: TypeAlias = tuple[int, int, int]
"""The dead, the injured and the missing. 0 means that the sentence does not say."""

_SPELLED = {
    word: value
    for language in LANGUAGES.values()
    if language.script.spaced
    for word, value in language.numerals.items()
}
_STATES = (
    pooled(lambda language: language.tolls.dead),
    pooled(lambda language: language.tolls.injured),
    pooled(lambda language: language.tolls.missing),
)
_ACTS = (pooled(lambda language: language.tolls.kills), pooled(lambda language: language.tolls.injures))
_KIND_AFTER = {word: kind for kind, words in enumerate(_STATES) for word in words}
_KIND_BEFORE = {word: kind for kind, words in enumerate(_ACTS) for word in words}
_DEATH_TOLL = pooled(lambda language: language.tolls.death_toll)
_TOTALS = pooled(lambda language: language.tolls.totals) | _DEATH_TOLL
_FILLERS = pooled(lambda language: language.tolls.fillers)
_APPROXIMATIONS = pooled(lambda language: language.tolls.approximations)
_REACHING = pooled(lambda language: language.tolls.reaching)
_UNITS = pooled(lambda language: language.tolls.units)
_BEFORE_OTHER_FIGURE = pooled(lambda language: language.tolls.before_other_figure)
_BEFORE_YEAR = pooled(lambda language: language.tolls.before_year)
_CUES = frozenset(_KIND_AFTER) | frozenset(_KIND_BEFORE) | _DEATH_TOLL
_WHOLE = re.compile(r"[0-9]{1,7}|[0-9]{1,3}(?:[.,][0-9]{3}){1,2}")

_regex = cache(re.compile)


def tolls_of_all(sentences: Sequence[str], words: Words, language: str) -> Integers:
    """The `read_tolls` of each sentence. Few have any, and only those are read."""
    if patterns := get_language(language).toll_patterns:
        hint = _regex(patterns.hint)
        cued = [line for line, sentence in enumerate(sentences) if hint.search(sentence)]
    else:
        cues = np.fromiter(map(_CUES.__contains__, words.vocabulary), np.float64, len(words.vocabulary))
        cued = np.flatnonzero(words.rows.sums(cues)).tolist()
    tolls = np.zeros((len(sentences), 3), np.int64)
    for line in cued:
        tolls[line] = read_tolls(sentences[line], words[line], language)
    return tolls


def read_tolls(sentence: str, words: list[str], language: str) -> Tolls:
    """The largest figure of each kind that a sentence gives. `words` are its words."""
    rules = get_language(language)
    patterns = rules.toll_patterns
    found = _by_patterns(simplify(sentence), patterns, rules.numerals) if patterns else _by_words(words)
    tolls = [0, 0, 0]
    for kind, figure in found:
        tolls[kind] = max(tolls[kind], figure)
    return tolls[0], tolls[1], tolls[2]


def _by_words(words: list[str]) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    for place in [place for place, word in enumerate(words) if word < ":" or word in _SPELLED]:
        word = words[place]
        if word not in _SPELLED and not _WHOLE.fullmatch(word):
            continue
        figure = _SPELLED.get(word) or int(word.replace(",", "").replace(".", ""))
        earlier = words[max(0, place - 12) : place]
        after, then, *_ = (*filterfalse(_FILLERS.__contains__, words[place + 1 : place + 8]), "", "")
        before = next(filterfalse(_APPROXIMATIONS.__contains__, reversed(earlier)), "")
        if after in _UNITS or before in _BEFORE_OTHER_FIGURE or (len(word) == 4 and before in _BEFORE_YEAR):
            continue
        # In "killed 8, injured 14" each word comes before its figure.
        verbs_first = before in _KIND_BEFORE and after in _KIND_BEFORE and then.isdigit() and not found
        if after in _KIND_AFTER and not verbs_first:
            found.append((_KIND_AFTER[after], figure))
        elif before in _KIND_BEFORE:
            found.append((_KIND_BEFORE[before], figure))
        elif not _TOTALS.isdisjoint(earlier) and earlier[-1] in _REACHING:
            # "The number of injured rises to 30": a toll is of the dead unless it says otherwise.
            kinds = [_KIND_AFTER[other] for other in earlier if other in _KIND_AFTER]
            if kinds or not _DEATH_TOLL.isdisjoint(earlier):
                found.append((kinds[-1] if kinds else 0, figure))
    return found


def _by_patterns(sentence: str, patterns: TollPatterns, numerals: Mapping[str, int]) -> list[tuple[int, int]]:
    first, last = _regex(patterns.figure_first), _regex(patterns.figure_last)
    found = [(match.groups()[1:], match[1]) for match in first.finditer(sentence)]
    found += [(match.groups()[:3], match[4]) for match in last.finditer(first.sub(" ", sentence))]
    return [(_kind(states), _value(figure, numerals)) for states, figure in found]


def _kind(states: tuple[str | None, ...]) -> int:
    return next(kind for kind, state in enumerate(states) if state)


def _value(figure: str, numerals: Mapping[str, int]) -> int:
    """Of digits, or of characters for digits and powers of ten: `二十三` is 23."""
    if figure.isascii():
        return int(figure)
    total = digit = 0
    for value in map(numerals.__getitem__, figure):
        if value >= 10:
            total, digit = total + (digit or 1) * value, 0
        else:
            digit = value
    return total + digit
