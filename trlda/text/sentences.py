"""Sentence boundaries in plain text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from trlda.lang import pooled
from trlda.text.scripts import is_unspaced

LONGEST_SPACED = 300
"""The most characters in a sentence of a language written with spaces."""
LONGEST_UNSPACED = 140
"""The most characters in a Chinese or Japanese sentence."""

_ABBREVIATIONS = pooled(lambda language: language.abbreviations)
_SPACED_END = re.compile(r"([.!?।؟][.!?]{0,8})[\"'”’»)\]]{0,3} (?=[^a-zß-ÿ0-9»]|[0-9]+ [a-z]{4})")
_QUOTED_SENTENCE = "“[^“”\n]{0,60}[。！？]”"
# A full stop inside a hashtag or a short quotation does not end the sentence.
_ENCLOSED = (
    "\x02[^\x02\x03\n]{0,80}\x03|《[^《》\n]{0,40}》|“[^“”\n]{0,60}[^“”。！？\n]”"
    "|「[^「」\n]{0,30}」|（[^（）\n]{0,30}）"
)
_UNSPACED_SENTENCE = re.compile(
    f"(?=.)(?:[^\x02《“「（。！？!?\n]++|{_ENCLOSED}|(?!{_QUOTED_SENTENCE})[\x02《“「（])*+"
    f"(?:{_QUOTED_SENTENCE}|[。！？!?]{{1,10}}[”’」』）)]?)?"
)
_PAUSES = (("；", "; "), ("，", ", ", "：", ": "), ("、", " "))


def split_sentences(text: str) -> list[str]:
    """The sentences of a text in any language. Numbers, dates and abbreviations stay whole."""
    sentences = []
    for line in text.splitlines():
        sentences += split_unspaced(line) if is_unspaced(line) else _split_spaced(" ".join(line.split()))
    return [stripped for sentence in sentences if (stripped := sentence.strip())]


def split_unspaced(text: str) -> list[str]:
    """The sentences of a Chinese or Japanese text, with any blanks left in."""
    if "  " in text or not text.isprintable():
        text = "\n".join([" ".join(line.split()) for line in text.split("\n")])
    return _UNSPACED_SENTENCE.findall(text)


def last_sentence_start(line: str) -> int:
    """Where the last sentence of a line with spaces starts."""
    ends = _spaced_ends(line)
    return ends[-1] if ends else 0


def shorten(sentence: str, longest: int) -> Iterator[str]:
    """Divide a sentence into pieces of at most `longest` characters: at a semicolon, comma or space."""
    start = 0
    while len(sentence) - start > longest:
        end = start + longest
        for marks in _PAUSES:
            pause = max(sentence.rfind(mark, start + longest // 3, end) for mark in marks)
            if pause > 0:
                end = pause + 1
                break
        yield sentence[start:end]
        start = end
    yield sentence[start:]


def _split_spaced(line: str) -> list[str]:
    return [line[start:end] for start, end in pairwise([0, *_spaced_ends(line), len(line)])]


def _spaced_ends(line: str) -> list[int]:
    return [mark.end() for mark in _SPACED_END.finditer(line) if not _abbreviates(line, mark)]


def _abbreviates(line: str, mark: re.Match[str]) -> bool:
    if mark[1] != ".":
        return mark[1].startswith("..")
    word = line[max(0, mark.start() - 12) : mark.start()].rpartition(" ")[2].lstrip("(\"'“")
    initial = word[-1:].isalpha() and (len(word) == 1 or word[-2] in ".-")
    return initial or word.lower() in _ABBREVIATIONS or (word.isdigit() and mark.start() == len(word))
