"""Words that tell what kind of sentence they are in."""

from enum import IntFlag
from functools import cache

from trlda.lang import get_language


class Cue(IntFlag):
    """What a word signals, in one byte. `trlda.lang.language.CueWords` explains those that are listed."""

    STOP = 1
    NUMBER = 2
    PERSONAL = 4
    SELLING = 8
    DEPENDENT = 16
    NAME = 32
    """A name after `@`."""
    NEGATION = 64
    RUNNING = 128


@cache
def cue_words(language: str) -> dict[str, int]:
    """Each cue word of a language, with its Cue flags."""
    listed = get_language(language).cues
    cues: dict[str, int] = {}
    for cue, words in (
        (Cue.PERSONAL, listed.personal),
        (Cue.SELLING, listed.selling),
        (Cue.DEPENDENT, listed.dependent),
        (Cue.NEGATION, listed.negation),
        (Cue.RUNNING, listed.running),
    ):
        for word in words:
            cues[word] = cues.get(word, 0) | cue.value
    return cues
