"""From a raw post to sentences that are fit to quote."""

import re

from trlda.text.markup import CUT, TAG_END, TAG_START, strip_markup
from trlda.text.scripts import is_unspaced
from trlda.text.sentences import (
    LONGEST_SPACED,
    LONGEST_UNSPACED,
    last_sentence_start,
    shorten,
    split_sentences,
    split_unspaced,
)
from trlda.text.trimming import trim_spaced, trim_unspaced

MOST_CHARACTERS = 10_000
"""Only this much of a post is read, so that no post costs more than a long article."""

_SHORTEST = 4
_HEADLINE = re.compile(r"【([^【】]{0,140})】")
_TAG_BEFORE_WORD = re.compile(rf"{TAG_END}(?=[\w{TAG_START}])")
_BRACKET = re.compile(r'["“”‘「」『』《》（）()\[\]【】«»]')
_OPENERS = dict(zip("”」』》）)]】»", "“「『《(([【«", strict=True))
_PAIR = re.compile(
    "|".join(
        rf"\{left}(?! ?\{right})[^{_BRACKET.pattern[1:-1]}]+\{right}"
        for left, right in ("“”", "《》", "（）", "()", '""')
    )
)
_EMPTY_BRACKETS = re.compile(r"[(（\[【《“「] ?[)）\]】》”」]")
_FEED_HEADLINE = re.compile(r"^(.{25,}?)(?:: | - )")


def clean(text: str) -> str:
    """The words of a post without its markup, a sentence a line."""
    return "\n".join(post_sentences(text))


def post_sentences(text: str) -> list[str]:
    """The sentences of a post. Each is one stretch of it, less markup, and of readable length.

    A line of tweet length is one sentence. A sentence that was cut off ends with CUT.
    """
    if len(text) > MOST_CHARACTERS:
        text = text[:MOST_CHARACTERS] + CUT
    text = strip_markup(text)
    mixed = is_unspaced(text)
    sentences: list[str] = []
    for line in text.split("\n"):
        if len(line) >= _SHORTEST:
            found = _unspaced(line) if mixed and is_unspaced(line) else _spaced(line)
            if (
                sentences
                and sentences[-1][-1:] == CUT
                and line[0] == " "
                and found
                and found[0][:1].islower()
            ):
                found[0] = found[0].rstrip(CUT) + CUT  # A link split this from the line before.
            sentences += found
    if TAG_START in text:
        sentences = [sentence.replace(TAG_START, "").replace(TAG_END, "") for sentence in sentences]
    if _BRACKET.search(text):
        sentences = [_balance(sentence) if _BRACKET.search(sentence) else sentence for sentence in sentences]
    return [sentence for sentence in sentences if len(sentence) >= _SHORTEST]


def _spaced(line: str) -> list[str]:
    if len(line) > LONGEST_SPACED:
        pieces = (piece for sentence in split_sentences(line) for piece in shorten(sentence, LONGEST_SPACED))
        return [trim_spaced(piece) for piece in pieces]
    line = trim_spaced(line)
    if line[-1:] != CUT:
        return [line]
    if end := last_sentence_start(line):
        return [line[: end - 1], line[end:]]
    # News feeds post "Headline: the start of the article…".
    if (": " in line or " - " in line) and (headline := _FEED_HEADLINE.match(line)):
        return [trim_spaced(headline[1]), line[headline.end() :]]
    return [line]


def _unspaced(line: str) -> list[str]:
    if "【" in line:
        line = _HEADLINE.sub(_headline_on_own_line, line)
    stretches = []
    for sentence in split_unspaced(line):
        stretches += trim_unspaced(sentence)
    if len(line) <= LONGEST_UNSPACED:
        return stretches
    return [part for stretch in stretches for part in _readable_parts(stretch)]


def _readable_parts(stretch: str) -> list[str]:
    """Divide a long stretch. If that splits a clause, every part is marked as cut off."""
    parts = list(shorten(stretch, LONGEST_UNSPACED))
    ending = CUT if any(part[-1].isalnum() for part in parts[:-1]) else ""
    return [part.strip(" ，,、；;：:" + ending) + ending for part in parts]


def _headline_on_own_line(headline: re.Match[str]) -> str:
    """Put a 【headline】 on a line of its own, unless the brackets only stress a word of a sentence."""
    before = headline.string[max(0, headline.start() - 1) : headline.start()]
    if before.isalpha() and len(headline[1]) <= 8:
        return headline[0]
    # Hashtags in a headline are its words.
    words = _TAG_BEFORE_WORD.sub(" ", headline[1]).replace(TAG_START, "").replace(TAG_END, "")
    return f"\n{words}\n"


def _balance(sentence: str) -> str:
    """Drop the quotation marks and brackets that are empty or have no partner."""
    if not _BRACKET.search(_PAIR.sub("", sentence)):
        return sentence
    opened: list[tuple[str, int]] = []
    lone = []
    for match in _BRACKET.finditer(sentence):
        mark, place = match[0].replace("（", "("), match.start()
        if mark == "‘":
            if "’" not in sentence[place:]:
                lone.append(place)
        elif opened and opened[-1][0] == _OPENERS.get(mark, '"' if mark == '"' else None):
            opened.pop()
        elif mark in _OPENERS:
            lone.append(place)
        else:
            opened.append((mark, place))
    for place in sorted(lone + [place for _, place in opened], reverse=True):
        # Drop the whole of `:)`, and not only its bracket.
        smiley = sentence[place] in "()" and sentence[:place].endswith((":", ";", ":-", ";-", ":'", "="))
        before = sentence[:place].rstrip(":;-'=") if smiley else sentence[:place]
        sentence = before + " " * (place - len(before)) + sentence[place + 1 :]
    sentence, emptied = _EMPTY_BRACKETS.subn("", sentence)
    if emptied:
        return _balance(" ".join(sentence.split()))
    return " ".join(sentence.split()).strip(" ,，:：-") if lone or opened else sentence.strip()
