"""From a raw post to sentences that are fit to quote."""

import re

from trlda.text.markup import CUT, TAG_END, TAG_START, passages
from trlda.text.relays import may_relay
from trlda.text.scripts import is_unspaced
from trlda.text.sentences import (
    LONGEST_SPACED,
    LONGEST_UNSPACED,
    last_sentence_start,
    shorten,
    split_sentences,
    split_unspaced,
)
from trlda.text.trimming import SHORTEST, trim_spaced, trim_unspaced

MOST_CHARACTERS = 10_000
"""Only this much of a post is read, so that no post costs more than a long article."""

_HEADLINE = re.compile(r"【([^【】]{0,140})】")
_LONGEST_LABEL = 4
_REPEATED_TAG = re.compile(f"{TAG_START}([^{TAG_END}]+){TAG_END}(?=.*\\1)")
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
_FEED_HEADLINE = re.compile(r"^(.{25,}?)(?:: | - )(?![a-z])")


def clean(text: str) -> str:
    """The words of a post without its markup, a sentence a line."""
    return "\n".join(post_sentences(text))


def post_sentences(text: str) -> list[str]:
    """The sentences of a post. Each is one stretch of it, less markup, and of readable length.

    A line of tweet length is one sentence. A sentence that was cut off, or that would not say the same
    by itself, ends with CUT.
    """
    sentences = []
    for _, words in passages(_readable(text)):
        sentences += _sentences(words)
    return sentences


def writers(text: str) -> tuple[str | None, ...]:
    """Who wrote each of `post_sentences(text)`, or nothing if the poster wrote them all.

    An entry is None for the poster, a name without its @ for relayed words, or "" for an unknown writer.
    """
    if not may_relay(text):
        return ()
    found = tuple(writer for writer, words in passages(_readable(text)) for _ in _sentences(words))
    return () if found.count(None) == len(found) else found


def _readable(text: str) -> str:
    return text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + CUT


def _sentences(text: str) -> list[str]:
    """The sentences of one writer's passage."""
    mixed = is_unspaced(text)
    sentences: list[str] = []
    for line in text.split("\n"):
        if len(line) >= SHORTEST:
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
    tagged = TAG_START in text
    kept = []
    for sentence in sentences:
        if tagged:
            sentence = sentence.replace(TAG_START, "").replace(TAG_END, "")
        if _BRACKET.search(sentence):
            sentence = _balance(sentence)
        if len(sentence) >= SHORTEST:
            kept.append(sentence)
    return list(dict.fromkeys(kept)) if tagged and mixed else kept  # A topic often repeats the headline.


def _spaced(line: str) -> list[str]:
    if len(line) > LONGEST_SPACED:
        trimmed = map(trim_spaced, split_sentences(line))
        return [part for sentence in trimmed for part in _readable_parts(sentence, LONGEST_SPACED)]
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
        line = _HEADLINE.sub(_headline_on_own_line, line).replace("：\n", "：")
    stretches = []
    quoting = False
    for sentence in split_unspaced(line):
        found = trim_unspaced(sentence)
        if quoting:
            # Its speaker is named in an earlier sentence.
            found = [stretch.rstrip(CUT) + CUT for stretch in found]
            quoting = "”" not in sentence
        if "“" in sentence:
            quoting = sentence.rfind("“") > max(0, sentence.rfind("”"))
        stretches += found
    if len(line) <= LONGEST_UNSPACED or max(map(len, stretches), default=0) <= LONGEST_UNSPACED:
        return stretches
    return [part for stretch in stretches for part in _readable_parts(stretch, LONGEST_UNSPACED)]


def _readable_parts(sentence: str, longest: int) -> list[str]:
    """Divide a long sentence. Only parts that semicolons divide can stand alone."""
    if len(sentence) <= longest:
        return [sentence]
    parts = list(shorten(sentence, longest))
    ending = "" if all(part[-1] in "；;" for part in parts[:-1]) else CUT
    return [part.strip(" ，,、；;：:" + ending) + ending for part in parts]


def _headline_on_own_line(headline: re.Match[str]) -> str:
    """Put a 【headline】 on a line of its own, unless it is a stressed word or a label such as 【辟谣】."""
    before = headline.string[max(0, headline.start() - 1) : headline.start()]
    if before.isalpha() and len(headline[1]) <= 8:
        return headline[0]
    words = headline[1]
    if len(words) <= _LONGEST_LABEL and words.isalpha():
        return f"\n{words}："
    if TAG_START in words:
        # Hashtags in a headline are its words, unless it has them twice.
        words = _TAG_BEFORE_WORD.sub(" ", _REPEATED_TAG.sub("", words))
        words = words.replace(TAG_START, "").replace(TAG_END, "")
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
