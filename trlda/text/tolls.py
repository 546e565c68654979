"""Reads the number of dead, injured and missing from a sentence."""

import re
from collections.abc import Sequence
from itertools import filterfalse
from typing import TypeAlias

import numpy as np

from trlda.arrays.ragged import Integers
from trlda.text.scanner import Words
from trlda.text.scripts import simplify

Tolls: TypeAlias = tuple[int, int, int]
"""The dead, the injured and the missing. 0 means that the sentence does not say."""

_SPELLED = {
    word: value
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen twenty",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "una",
        "une",
        "uma duas",
        "uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
        "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze",
        "um dois três quatro cinco seis sete oito nove dez onze doze",
    )
    for value, word in enumerate(words.split(), 1)
}
_STATES = (
    "dead deaths killed died die dies fatalities bodies muertos muertas muertes fallecidos "
    "fallecidas muerto muerta fallecido fallecida fallecieron murieron mort morts morte mortes décès décédés "
    "tués morto morta mortos mortas morreram morti",
    "injured wounded hurt injuries herido herida heridos heridas lesionados blessé blessés blessées "
    "ferido ferida feridos feridas feriti",
    "missing unaccounted desaparecido desaparecida desaparecidos desaparecidas disparus disparues dispersi",
)
_ACTS = ("kills kill killing killed mata matou tue", "injures injuring injured wounds wounding")
_KIND_AFTER = {word: kind for kind, words in enumerate(_STATES) for word in words.split()}
_KIND_BEFORE = {word: kind for kind, words in enumerate(_ACTS) for word in words.split()}
_TOTALS = frozenset(("toll", "number", "número", "muertos", "fallecidos", "bilan", "mortos", "mortes"))
# What may stand between a number and its state: "12 people are now confirmed dead".
_BETWEEN = frozenset(
    "people person persons student students civilians workers residents others are is were "
    "was have has been now still confirmed reported reportedly feared found known to remain "
    "seriously critically victim victims persona personas personne personnes pessoa pessoas "
    "cantidad las as ficaram resultaron los os el la o número "
    "cifra de".split()
)
_ABOUT = frozenset(
    "at least over more than nearly almost about around some up to as many al menos pelo au moins".split()
)
_REACHING = frozenset(
    "to at least hit hits reaches reached tops topped passes passed surpasses surpassed exceeds exceeded "
    "crosses crossed above over past than nears nearing nearly now is as toll a à para".split()
)
_NOT_PEOPLE = frozenset("magnitude year years am pm percent km hours days grados horas".split())
_CUES = frozenset(_KIND_AFTER) | frozenset(_KIND_BEFORE) | {"toll", "bilan"}
_WHOLE = re.compile(r"[0-9]{1,7}|[0-9]{1,3}(?:[.,][0-9]{3}){1,2}")

_HAN_STATES = "(遇难|死亡|丧生|身亡|罹难|死)|(受伤|伤)|(失联|失踪)"
_HAN_NUMBER = "[0-9]{1,7}|[一二两三四五六七八九十百千零]{1,7}"
_HAN_CUE = re.compile("[难難死丧喪亡伤傷]|失[联聯踪蹤]")
_HAN_COUNT_FIRST = re.compile(
    rf"(?<![0-9.])({_HAN_NUMBER})[余多]?(?:(?:人|名[^0-9,，。、]{{0,4}}?)(?:不幸|确认|已|仍|不同程度)?|(?=[死伤]))(?:{_HAN_STATES})"
)
_HAN_STATE_FIRST = re.compile(
    rf"(?:{_HAN_STATES})(?:者|人员)?(?:人数)?(?:已经?)?(?:上?升至|增加?[至到]|上升到|达到?|为)?({_HAN_NUMBER})[余多]?人"
)
_HAN_DIGITS = dict(zip("零一二两三四五六七八九", (0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_HAN_UNITS = {"十": 10, "百": 100, "千": 1000}


def tolls_of_all(sentences: Sequence[str], words: Words, language: str) -> Integers:
    """The `read_tolls` of each sentence. Few have any, and only those are read."""
    if language == "zh":
        cued = [line for line, sentence in enumerate(sentences) if _HAN_CUE.search(sentence)]
    else:
        cues = np.fromiter(map(_CUES.__contains__, words.vocabulary), np.float64, len(words.vocabulary))
        cued = np.flatnonzero(words.rows.sums(cues)).tolist()
    tolls = np.zeros((len(sentences), 3), np.int64)
    for line in cued:
        tolls[line] = read_tolls(sentences[line], words[line], language)
    return tolls


def read_tolls(sentence: str, words: list[str], language: str) -> Tolls:
    """The largest figure of each kind that a sentence gives. `words` are its words."""
    found = _chinese(simplify(sentence)) if language == "zh" else _spaced(words)
    tolls = [0, 0, 0]
    for kind, figure in found:
        tolls[kind] = max(tolls[kind], figure)
    return tolls[0], tolls[1], tolls[2]


def _spaced(words: list[str]) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    for place in [place for place, word in enumerate(words) if word < ":" or word in _SPELLED]:
        word = words[place]
        if word not in _SPELLED and not _WHOLE.fullmatch(word):
            continue
        figure = _SPELLED.get(word) or int(word.replace(",", "").replace(".", ""))
        earlier = words[max(0, place - 12) : place]
        after, then, *_ = (*filterfalse(_BETWEEN.__contains__, words[place + 1 : place + 8]), "", "")
        before = next(filterfalse(_ABOUT.__contains__, reversed(earlier)), "")
        if (
            after in _NOT_PEOPLE
            or before in ("no", "every", "aged", "age")
            or (len(word) == 4 and before == "in")
        ):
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
            if kinds or "toll" in earlier or "bilan" in earlier:
                found.append((kinds[-1] if kinds else 0, figure))
    return found


def _chinese(sentence: str) -> list[tuple[int, int]]:
    found = [
        (_kind(match.groups()[1:]), _han_number(match[1])) for match in _HAN_COUNT_FIRST.finditer(sentence)
    ]
    rest = _HAN_COUNT_FIRST.sub(" ", sentence)
    return found + [
        (_kind(match.groups()[:3]), _han_number(match[4])) for match in _HAN_STATE_FIRST.finditer(rest)
    ]


def _kind(states: tuple[str | None, ...]) -> int:
    return next(kind for kind, state in enumerate(states) if state)


def _han_number(text: str) -> int:
    if text.isascii():
        return int(text)
    total = digit = 0
    for character in text:
        if character in _HAN_UNITS:
            total, digit = total + (digit or 1) * _HAN_UNITS[character], 0
        else:
            digit = _HAN_DIGITS[character]
    return total + digit
