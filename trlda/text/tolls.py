"""Reads the number of dead, injured and missing from a sentence."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trlda.lang import get_language
from trlda.lang.language import TollPatterns
from trlda.text.numerals import chinese_value, with_digits
from trlda.text.scanner import Words
from trlda.text.words import Lexicon, fold


class Casualty(IntEnum):
    DEAD = 0
    INJURED = 1
    MISSING = 2


class Toll(NamedTuple):
    """A count of casualties. "Dozens" and "nearly 400" give a range, and "at least 12" gives 12."""

    kind: Casualty
    low: int
    high: int
    victims: str = ""
    """The stem that says who they are, when the sentence says more than "people"."""
    is_sure: bool = True
    """False for a number that only stands in a sentence about casualties, or is dated to some year."""

    @property
    def is_exact(self) -> bool:
        return self.low == self.high


_TOKEN = re.compile(r"\d+(?:[.,:/-]\d+)*\w*|\w+|[,;.!?]")
_FIGURE = re.compile(r"(\d{1,9}|\d{1,3}(?:[.,]\d{3}){1,2})(st|nd|rd|th|ème|e|[ªºao])?")
_SCALED = re.compile(r"(\d{1,3}(?:\.\d+)?) (1000|1000000)\b")  # What text2num makes of "1.5 million"
_YEAR = re.compile(r"(?:18|19|20)\d\d")
_LEAST_DOUBTFUL = 5
"""A smaller number is mostly of something else: "2 suspects"."""
_ANY = 10**9
_regex = cache(re.compile)


def tolls_of_all(sentences: Sequence[str], words: Words, lexicon: Lexicon) -> dict[int, tuple[Toll, ...]]:
    """The `read_tolls` of each sentence that has any, by its place. Only those that may have are read."""
    if patterns := get_language(lexicon.language).toll_patterns:
        hinted = [line for line, sentence in enumerate(sentences) if _regex(patterns.hint).search(sentence)]
    else:
        hints = _reader(lexicon.language).hints
        is_hint = np.fromiter(map(hints.__contains__, words.vocabulary), np.float64, len(words.vocabulary))
        hinted = np.flatnonzero(words.rows.sums(is_hint)).tolist()
    read = {sentence: read_tolls(sentence, lexicon) for sentence in {sentences[line] for line in hinted}}
    return {line: read[sentences[line]] for line in hinted if read[sentences[line]]}


def read_tolls(sentence: str, lexicon: Lexicon) -> tuple[Toll, ...]:
    """The largest toll of each kind that a sentence gives."""
    patterns = get_language(lexicon.language).toll_patterns
    text = fold(sentence)
    found = _by_patterns(text, patterns) if patterns else _reader(lexicon.language).read(text, lexicon)
    return tuple(sorted({toll.kind: toll for toll in sorted(found)}.values()))


class _WordReader:
    """Reads "12 dead", "kills 12" and "toll rises to 12" with one language's words."""

    def __init__(self, code: str) -> None:
        language = get_language(code)
        self._words = words = language.tolls
        self._units = language.cues.unit
        self._states = {
            word: kind
            for kind, listed in zip(Casualty, (words.dead, words.injured, words.missing), strict=True)
            for word in listed
        }
        self._verbs = dict.fromkeys(words.kills, Casualty.DEAD) | dict.fromkeys(
            words.injures, Casualty.INJURED
        )
        self.hints = frozenset((*self._states, *self._verbs, *words.death_toll, *words.victims))

    def read(self, text: str, lexicon: Lexicon) -> list[Toll]:
        text = _SCALED.sub(
            lambda it: str(round(float(it[1]) * int(it[2]))), with_digits(text, lexicon.language)
        )
        tokens = _TOKEN.findall(text)
        kinds = {self._states.get(token, self._verbs.get(token)) for token in tokens} - {None}
        found, doubtful = [], []
        for place, token in enumerate(tokens):
            if token[0].isdigit() or token in self._words.vague or token in self._words.none:
                before, after = tokens[max(0, place - 24) : place][::-1], tokens[place + 1 : place + 10]
                figure, following = _FIGURE.fullmatch(token), (*after, "")[0]
                if toll := self._toll(token, before, after, lexicon):
                    found.append(toll)
                elif figure and following not in self._units and (Casualty.DEAD in kinds or not kinds):
                    # "The tenth victim died" makes ten.
                    is_sure = bool(figure[2] and kinds and following in self._words.victims)
                    value = _value(figure)
                    doubtful += [Toll(Casualty.DEAD, value, value, is_sure=is_sure)] * (
                        value >= _LEAST_DOUBTFUL
                    )
        if (
            not (found or doubtful)
            and kinds == {Casualty.DEAD}
            and not self._words.death_toll.isdisjoint(tokens)
        ):
            return [Toll(Casualty.DEAD, 1, _ANY)]  # "Death toll rises"
        if any(word in self._words.before_year and _YEAR.fullmatch(year) for word, year in pairwise(tokens)):
            found = [toll._replace(is_sure=False) for toll in found]
        return found or doubtful

    def _toll(self, token: str, before: list[str], after: list[str], lexicon: Lexicon) -> Toll | None:
        """`before` runs backwards from the figure."""
        words, figure = self._words, _FIGURE.fullmatch(token)
        if figure:
            low = high = _value(figure)
        elif token[0].isdigit():
            return None
        else:
            low, high = words.vague.get(token, (0, 0))
        previous, following = (*before, "")[0], (*after, "")[0]
        is_year = bool(_YEAR.fullmatch(token))
        if (
            following in self._units
            or previous in words.before_other_figure
            or (is_year and previous in words.before_year)
            or not words.increments.isdisjoint((previous, following))
        ):
            return None
        verb = next((word for word in before if word not in words.approximations), "")
        kind, victims, between = self._state_after(after, lexicon)
        # In "killed 8 injured 14" each word comes before its figure.
        if kind is None or (verb in self._verbs and between is None):
            kind, victims = self._verbs.get(verb, self._total(before)), ""
            if verb in self._verbs and self._is_noun(following, lexicon):
                victims = following
        elif between is None and (victims or is_year):
            return None  # "The 2013 flood killed 12"
        if kind is None or (victims and (is_year or (figure and figure[2]))):
            return None
        if figure and not words.estimates.isdisjoint((*before[:2], *(between or ()))):
            low = min(high - 1, high * 4 // 5)
        return Toll(kind, low, high, lexicon.stems([victims])[0] if victims else "")

    def _state_after(
        self, after: list[str], lexicon: Lexicon
    ) -> tuple[Casualty | None, str, list[str] | None]:
        """The casualty after a figure, who they are, and the words between: None if a figure follows too."""
        nouns: list[str] = []
        for place, word in enumerate(after):
            if word in self._states:
                following = (*after[place + 1 :], "")[0]
                if word in self._verbs and following in self._words.articles:
                    break  # "Two men killed a guard"
                is_verb = word in self._verbs and following[:1].isdigit()
                return self._states[word], (nouns or [""])[-1], None if is_verb else after[:place]
            if word not in self._words.fillers:
                if len(nouns) == 2 or not self._is_noun(word, lexicon):
                    break
                nouns.append(word)
        return None, "", []

    def _is_noun(self, word: str, lexicon: Lexicon) -> bool:
        is_listed = word in self._words.fillers or word in self.hints or word in self._units
        return word.isalpha() and not is_listed and not lexicon.is_stop_word(word)

    def _total(self, before: list[str]) -> Casualty | None:
        """Of "the number of injured rises to". A toll is of the dead unless the sentence says otherwise."""
        words = self._words
        if not before or before[0] not in words.reaching:
            return None
        is_toll = not words.death_toll.isdisjoint(before)
        if not is_toll and words.totals.isdisjoint(before):
            return None
        return next(
            (self._states[word] for word in before if word in self._states),
            Casualty.DEAD if is_toll else None,
        )


_reader = cache(_WordReader)


def _value(figure: re.Match[str]) -> int:
    return int(figure[1].replace(",", "").replace(".", ""))


def _by_patterns(text: str, patterns: TollPatterns) -> Iterator[Toll]:
    is_sure = not _regex(patterns.recalled).search(text)
    for pattern in map(_regex, (patterns.figure_first, patterns.figure_last, patterns.none)):
        for match in pattern.finditer(text):
            groups = match.groupdict()
            figure = chinese_value(groups["figure"]) if "figure" in groups else 0
            if figure is not None:
                kind = next(kind for kind in Casualty if groups.get(kind.name.lower()))
                yield Toll(kind, figure, figure, groups.get("victims") or "", is_sure)
        text = pattern.sub(" ", text)
