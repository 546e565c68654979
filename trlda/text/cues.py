"""What each word shows of the sentence that it is in."""

import re
from dataclasses import fields
from enum import IntFlag, auto
from functools import cache
from itertools import repeat

import numpy as np

from trlda.arrays.ragged import Integers
from trlda.lang import get_language
from trlda.text.numerals import with_digits
from trlda.text.scanner import Words
from trlda.text.words import Lexicon

SENSE_SHIFT = 24
"""Above its flags, a word's cues hold its sense: twice its place in `Language.senses`, from 1, and 1 more for
an opposite."""
FIRST_NUMBER_SENSE = 128
"""Each small number has a sense from here on, so that `two` is `2`."""


class Cue(IntFlag):
    """`trlda.lang.language.CueWords` explains those that a language lists."""

    STOP = auto()
    NUMBER = auto()
    MENTION = auto()
    """A name after `@`."""
    CAPITAL = auto()
    PLACE = auto()
    """The name of a place, in a script without capitals."""
    PERSONAL = auto()
    ADDRESS = auto()
    SELLING = auto()
    SYMPATHY = auto()
    POINTER = auto()
    LABEL = auto()
    HEDGE = auto()
    PROVISIONAL = auto()
    EVENT = auto()
    NEGATION = auto()
    DENIAL = auto()
    CORRECTION = auto()
    RUNNING = auto()
    DEPENDENT = auto()
    UNIT = auto()
    DAY = auto()
    STANCE = auto()
    """A word that takes a side in a debate."""


def cues_of(words: Words, lexicon: Lexicon) -> Integers:
    """The cues of each entry of a vocabulary."""
    vocabulary, language = words.vocabulary, get_language(lexicon.language)
    cues = np.fromiter(map(cue_words(language.code).get, vocabulary, repeat(0)), np.int64, len(vocabulary))
    cues |= Cue.STOP * np.fromiter(map(lexicon.is_stop_word, vocabulary), np.int64, len(vocabulary))
    cues |= Cue.CAPITAL * words.capitalized
    # A full stop keeps "twenty" and "five" apart. "One" is mostly a pronoun or an article.
    spelled = with_digits(". ".join(vocabulary), language.code).split(". ")
    initials = np.array(
        [word[0] if word != "1" else own[0] for word, own in zip(spelled, vocabulary, strict=False)], "U1"
    )
    cues |= Cue.MENTION * (initials == "@") | Cue.NUMBER * (initials <= "9")
    small = {str(value): FIRST_NUMBER_SENSE + 2 * value << SENSE_SHIFT for value in range(2, 60)}
    cues |= np.fromiter(map(small.get, spelled, repeat(0)), np.int64, len(vocabulary))
    for cue, pattern in ((Cue.NUMBER, language.numeral_pattern), (Cue.PLACE, language.place_pattern)):
        if pattern:
            cues |= cue * np.fromiter(map(bool, map(re.compile(pattern).fullmatch, vocabulary)), np.int64)
    if language.segmented:
        import rjieba

        places = {word for word, tag in rjieba.tag(" ".join(vocabulary), False) if tag == "ns"}
        cues |= Cue.PLACE * np.fromiter(map(places.__contains__, vocabulary), np.int64, len(vocabulary))
    return cues


@cache
def cue_words(code: str) -> dict[str, int]:
    """The cues of each word that a language lists."""
    language = get_language(code)
    cues = dict.fromkeys(language.grammar.days, Cue.DAY.value)
    for field in fields(language.cues):
        for word in getattr(language.cues, field.name):
            cues[word] = cues.get(word, 0) | Cue[field.name.upper()].value
    for number, sense in enumerate(language.senses, 1):
        cue = Cue.STANCE.value if sense.is_stance else Cue.EVENT.value if sense.opposites else 0
        for opposite, listed in enumerate((sense.words, sense.opposites)):
            for word in listed:
                cues[word] = cues.get(word, 0) | cue | (2 * number + opposite) << SENSE_SHIFT
    return cues
