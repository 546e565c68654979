"""Finds the words of many lines in one compiled pass, and makes a string only of each distinct word.

A word is a run of letters and digits, with any decimals (6.8, 1,200), or a name after `@`. Japanese changes
script at most word boundaries. Other unspaced scripts are cut into pairs of letters.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import regex
from numpy.typing import NDArray

from trlda.arrays.jit import compiled
from trlda.arrays.ragged import Integers, Mask, Rows, number

_Points: TypeAlias = NDArray[np.uint32]

# The kinds of character. A name goes on through all from JOINER, a plain word through MARK to DIGIT.
_UNSEEN, _OTHER, _LINE_END, POINT, AT, JOINER, MARK, LETTER, DIGIT, HIRAGANA, KATAKANA, KANJI, PAIRED = range(
    13
)
_BLANK = ord(" ")


@dataclass(frozen=True)
class Words:
    """The words of some lines: each row has places in the vocabulary."""

    vocabulary: list[str]
    rows: Rows
    capitalized: Mask
    """For each entry of the vocabulary. A word that is written both ways has two entries."""

    def __getitem__(self, line: int) -> list[str]:
        return [self.vocabulary[word] for word in self.rows[line].tolist()]

    def take(self, lines: Integers) -> "Words":
        """The given lines, in the given order."""
        return Words(self.vocabulary, self.rows.take(lines), self.capitalized)

    def interleaved(self, others: "Words", own: Mask) -> "Words":
        """These lines at the marked places, and the others' at the rest."""
        rows = Rows(
            np.append(self.rows.starts[:-1], others.rows.starts + len(self.rows.items)),
            np.append(self.rows.items, others.rows.items + self.rows.size),
            self.rows.size + others.rows.size,
        )
        places = np.where(own, np.cumsum(own), np.cumsum(~own) + len(self.rows)) - 1
        capitalized = np.append(self.capitalized, others.capitalized)
        return Words(self.vocabulary + others.vocabulary, rows.take(places), capitalized)


class Scanner:
    """Splits text into folded words, by the kind of each character.

    A character's folded form and kind are looked up when it is first met, and kept in two tables. Any
    string is accepted, lone surrogates included.
    """

    def __init__(self, fold: Callable[[str], str], kinds: Mapping[int, str]) -> None:
        """`kinds` gives the characters of each kind. The first that has a folded character counts."""
        self._fold = fold
        self._patterns = {
            kind: regex.compile(f"{pattern}+") for kind, pattern in {_LINE_END: "\n", **kinds}.items()
        }
        self._folded = np.zeros(0x110000, np.uint32)
        self._kinds = np.zeros(0x110000, np.uint8)
        self._kinds[0] = _OTHER  # It separates the characters being learnt.

    def words(self, text: str) -> list[str]:
        """Every word of a text."""
        return _split(self._scan(text + "\n")[0])

    def lines(self, text: str) -> Words:
        """The words of each line. Every line ends with a line break."""
        spelled, word_starts, hashes, line_starts = self._scan(text)
        numbers, firsts = number(hashes)
        vocabulary = _split(Rows(word_starts, spelled, 0).take(firsts).items)
        return Words(vocabulary, Rows(line_starts, numbers, len(firsts)), hashes[firsts] & 1 > 0)

    def _scan(self, text: str) -> tuple[Integers, Integers, Integers, Integers]:
        points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        if not _all_seen(points, self._kinds):
            self._learn(np.unique(points[self._kinds[points] == _UNSEEN]))
        return _scan(points, self._folded, self._kinds)

    def _learn(self, points: _Points) -> None:
        unfolded = list(map(chr, points.tolist()))
        # A character that stands for several, as ™ does, is no part of a word unless it is a letter.
        folded = "".join(
            new if len(new) == 1 else old.lower()[0]
            for old, new in zip(unfolded, self._fold("\0".join(unfolded)).split("\0"), strict=True)
        )
        kinds = np.full(len(points), _OTHER)
        for kind, pattern in reversed(self._patterns.items()):
            for run in pattern.finditer(folded):
                kinds[run.start() : run.end()] = kind
        self._folded[points], self._kinds[points] = list(map(ord, folded)), kinds


def _split(spelled: Integers) -> list[str]:
    return spelled.astype(np.uint32).tobytes().decode("utf-32-le").split(" ")[:-1]


@compiled
def _all_seen(points: _Points, kinds: NDArray[np.uint8]) -> bool:
    seen = True
    for place in range(len(points)):
        seen &= kinds[points[place]] != _UNSEEN
    return seen


@compiled
def _scan(
    points: _Points, folded: _Points, kinds: NDArray[np.uint8]
) -> tuple[Integers, Integers, Integers, Integers]:
    """The folded words with a blank after each, where each starts, its hash, and each line's first word.

    The last bit of a hash says whether folding changed the word's first letter.
    """
    spelled, hashes = np.empty(2 * len(points), np.int64), np.empty(len(points), np.int64)
    word_starts, line_starts = np.empty(len(points) + 1, np.int64), np.empty(len(points) + 1, np.int64)
    at = size = words = lines = word_starts[0] = line_starts[0] = 0
    while at < len(points):
        kind = kinds[points[at]]
        end = _word_end(points, kinds, at) if kind >= AT else at
        if end == at:
            if kind == _LINE_END:
                lines += 1
                line_starts[lines] = words
            at += 1
            continue
        value = 1
        for place in range(at, end):
            spelled[size] = folded[points[place]]
            value = (value ^ (value >> 31)) * -0x61C8864680B583EB + spelled[size]
            size += 1
        spelled[size], hashes[words] = _BLANK, value << 1 | (folded[points[at]] != points[at])
        at, size, words = end, size + 1, words + 1
        word_starts[words] = size
    return spelled[:size], word_starts[: words + 1], hashes[:words], line_starts[: lines + 1].copy()


@compiled
def _word_end(points: _Points, kinds: NDArray[np.uint8], start: int) -> int:
    """`start` itself if no word starts there. The last point is a line break, which stops every loop."""
    kind, at = kinds[points[start]], start + 1
    if LETTER <= kind <= DIGIT:
        while MARK <= kinds[points[at]] <= DIGIT:
            at += 1
        while kinds[points[at]] == POINT and kinds[points[at + 1]] == DIGIT:
            at += 1
            while kinds[points[at]] == DIGIT:
                at += 1
        return at
    if kind == AT:
        while kinds[points[at]] >= JOINER:
            at += 1
        return at if at > start + 1 else start
    if kind < HIRAGANA:
        return start
    room = 3 if kind == KANJI else 1 if kind == PAIRED else len(points)
    while kinds[points[at]] == MARK or (kinds[points[at]] == kind and room > 0):
        room -= kinds[points[at]] == kind
        at += 1
    return at
