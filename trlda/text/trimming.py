"""Drops the hashtags and names that only label a sentence, and keeps those used as its words."""

import re

from trlda.lang import any_pattern, any_word, pooled
from trlda.text.markup import CUT, TAG_END, TAG_START
from trlda.text.scripts import HAN
from trlda.text.words import NAME

# A post is trimmed before its language is known, so each list is pooled.
_DANGLING = pooled(lambda language: language.trimming.dangling, spaced=True)
_CREDITS = pooled(lambda language: language.trimming.credits, spaced=True)
_HEADLINE_VERB_ENDINGS = tuple(pooled(lambda language: language.trimming.headline_verb_endings))
_POSSESSIVE_ENDINGS = tuple(pooled(lambda language: language.trimming.possessive_endings))
_FILLER = " -–—|:;,/>~*_=+•·&\\"
_LABEL_STARTS = frozenset((TAG_START, "@"))
_NOT_WORDS = _FILLER + '."“”'
_LINK_WORD = any_word(lambda language: language.trimming.link_labels)
# The label of a link that was removed, with the mark before it: `. Read more:`.
_LINK_LABEL = re.compile(
    r"[.!?:|-] (?:(?<=[.!?] )(?:[\w'’]{1,12} ){0,3}[\w'’]{1,12}:"
    rf"|(?i:{_LINK_WORD}(?: \w{{1,9}}){{0,2}}:?))$"
)
# The place that Instagram adds after the last sentence or hashtag: `@ Eastwick Bridge`.
_CHECK_IN = re.compile(rf"({TAG_START}\w+{TAG_END}?|[.!?]) +@ [A-Z][^.!?]{{1,50}}$")
_SIGNED_FIGURE = re.compile(r"(?<![-+>~])[-+>~][0-9]")
_BRACKETED_CREDIT = re.compile(
    rf"[(\[]{any_word(lambda language: language.trimming.bracketed_credits)}:? ?@\w+[)\]]", re.IGNORECASE
)

SHORTEST = 4
"""The fewest characters in a sentence."""
_SHORTEST_TOPIC_SENTENCE = 11
"""A Weibo topic of this many characters is a sentence, such as `#泸定地震已致46人遇难#`, and not a label."""

_LONGEST_TOPIC_SUBJECT = 16
_TAGS = re.compile(
    f"{TAG_START}[^{TAG_START}{TAG_END}]*{TAG_END}(?: ?{TAG_START}[^{TAG_START}{TAG_END}]*{TAG_END})*"
)
_UNSPACED_DANGLING = (*pooled(lambda language: language.trimming.dangling, spaced=False), *"“「《（(、")
_AFTER_TAG = re.compile(f"[”」》）)、，,：:]|{any_pattern(lambda language: language.trimming.after_tag)}")
_ADDRESSEES = re.compile(rf"(?>{NAME} {{0,3}}){{2,}}|@[A-Za-z0-9_]+ |{NAME}\W*$")
_NAMES_LAST = re.compile(f"{NAME} ?(?>{NAME} ?){{0,11}}$")
_UNSPACED_CREDIT = re.compile(
    f"{any_word(lambda language: language.trimming.credits, spaced=False)}[.:： ]?$"
)
_UNSPACED_FILLER = " ，,、；;：:|丨｜/-—~～_*·•>=+"
_PLAIN = re.compile(f"(?:[{HAN}A-Za-z“《]|[0-9]++[{HAN}])[^{TAG_START}#@]*+(?<=[{HAN}。！？”》])")
_STRAY_MARK = re.compile(r"#(?<![CcFf]#)(?![0-9])")
_LIST_NUMBER = re.compile(r"[（(]?[0-9]{1,2}(?:[）)]|[、.](?![0-9]))|[①-⑳]")
_LATIN_WORD = re.compile("[A-Za-z][A-Za-z0-9 ]*")
_ASIDE = re.compile(r"[（(][^（）()]*[）)]")
_QUESTION = re.compile(any_word(lambda language: language.trimming.question_characters))


def trim_spaced(sentence: str) -> str:
    """Trim a sentence of a language written with spaces."""
    if "@" in sentence:
        sentence = sentence.replace(".@", "@", 1) if sentence.lstrip().startswith(".@") else sentence
        sentence = _CHECK_IN.sub(r"\1", sentence) if " @ " in sentence else sentence
        sentence = _BRACKETED_CREDIT.sub("", sentence) if ")" in sentence or "]" in sentence else sentence
    text = sentence.strip()
    last = text.rpartition(" ")[2]
    # Most sentences have plain words at both ends and single spaces, and need not be split.
    if (
        not (text[:1].isalnum() and last[0].isalnum() and text.isprintable())
        or "  " in text
        or last in _CREDITS
    ):
        text, last = _without_labels(text)
        if not text:
            return ""
    if last[-1] in ".!?":
        return text
    if label := _LINK_LABEL.search(text, len(text) - 40):
        text = text[: label.start() + 1]
    elif last.rstrip(":") in _DANGLING:
        return text + CUT  # The sentence went on in a link.
    return text if text[-1:].isalnum() else _strip(text, _FILLER)


def _without_labels(sentence: str) -> tuple[str, str]:
    """A sentence less the hashtags, names and filler at its ends, and its last word."""
    if TAG_END in sentence:
        sentence = sentence.replace(TAG_END + TAG_START, " " + TAG_START).replace(TAG_END, "")
    words = sentence.split()
    start, end = 0, len(words)
    while start < end and (words[start][0] in _LABEL_STARTS or not words[start].strip(_NOT_WORDS)):
        start += 1
    while start < end and (
        (last := words[end - 1])[0] in _LABEL_STARTS or last in _CREDITS or not last.strip(_NOT_WORDS)
    ):
        end -= 1
    if start == end:
        return "", ""
    while end < len(words) and _continues(words[end - 1], words[end]):
        end += 1
    text = " ".join(words[_first_word(words, start) if start else 0 : end])
    return text if text[0].isalnum() else _strip(text.lstrip(".!?"), _FILLER), words[end - 1]


def trim_unspaced(sentence: str) -> list[str]:
    """Trim a Chinese or Japanese sentence, and divide it at the hashtags that are not its words."""
    if _PLAIN.fullmatch(sentence):
        return [sentence]
    if TAG_START in sentence:
        sentence = _TAGS.sub(_place_tags, sentence)
    if "#" in sentence:
        sentence = _STRAY_MARK.sub("\n", sentence)
    stretches = []
    for stretch in filter(None, sentence.split("\n")):
        if _PLAIN.fullmatch(stretch):
            stretches.append(stretch)
            continue
        # What a colon announced is on another line, or was a link.
        ending = CUT if len(stretch) < 20 and stretch.rstrip().endswith(("：", ":")) else ""
        stretch = _strip(stretch, _UNSPACED_FILLER)
        if "@" in stretch:
            stretch = _drop_names(stretch)
        if numeral := _LIST_NUMBER.match(stretch):
            stretch = stretch[numeral.end() :]
        if stretch.endswith("?") and not _QUESTION.search(stretch):
            # It is an emoji that was lost in a change of encoding, or else all that shows a question.
            stretch = stretch.rstrip("? ")
            ending = "" if stretch.endswith(("。", "！", "？", "!", CUT)) else CUT
        elif stretch.endswith(("）", ")")) and _ASIDE.fullmatch(stretch):
            ending = CUT
        if stretch := _strip(stretch.lstrip("。！？!?.…"), _UNSPACED_FILLER):
            stretches.append(stretch + ending)
    return stretches


def _strip(text: str, filler: str) -> str:
    """Strip filler from both ends, but not the signs of `-5`, `>100` and `100+`."""
    rest = text.strip(filler)
    if len(rest) == len(text) or not rest:
        return rest
    start = text.find(rest)
    if rest[-1].isalnum() and text.startswith("+", start + len(rest)):
        rest += "+"
    return text[start - 1] + rest if start and _SIGNED_FIGURE.match(text, start - 1) else rest


def _first_word(words: list[str], start: int) -> int:
    """Where a sentence begins, if all of its `words` before `start` are hashtags, names and filler."""
    for place in range(start):
        # A source, as in `#LAPD: …`.
        if words[place][0] in _LABEL_STARTS and (words[place][-1] == ":" or words[place + 1] == ":"):
            return _name_start(words, place)
    label, word = words[start - 1], words[start]
    if label[0] not in _LABEL_STARTS or label[-1] in ".!?":
        return start
    # A capital starts the sentence, except in a headline, where every word has one.
    if not (word[0].islower() or label.endswith(_POSSESSIVE_ENDINGS)):
        headline = all(other[0].isupper() for other in words[start : start + 3])
        name = start == 1 and label[0] == TAG_START and label[1:].istitle() and label[1:].isalpha()
        return start - 1 if headline and (name or word.endswith(_HEADLINE_VERB_ENDINGS)) else start
    return _name_start(words, start - 1)


def _name_start(words: list[str], last: int) -> int:
    """Where a name begins that ends at `last`. It may take two labels: `#Hurricane #Florence`, `@a & @b`."""
    if last > 1 and words[last - 1] == "&":
        return last - 2
    return 0 if last == 1 and words[0][0] == words[1][0] == TAG_START and words[0][1:2].isupper() else last


def _continues(word: str, label: str) -> bool:
    """Whether a hashtag or name goes on with the sentence that has reached `word`."""
    if label[0] not in _LABEL_STARTS:
        return False
    if word.lower() in _DANGLING:
        return True
    # The author put the full stop after it.
    return label[0] == TAG_START and label[-1] in ".!?" + CUT and word[-1] not in ".!?"


def _place_tags(tags: re.Match[str]) -> str:
    """Of a run of hashtags, keep the one that is a word of the sentence. The rest divide the sentence."""
    text, start, end = tags.string, tags.start(), tags.end()
    names = tags[0][1:-1].replace(TAG_END + " ", TAG_END).split(TAG_END + TAG_START)
    before, after = text[max(0, start - 6) : start], text[end : end + 6]
    led_into = before.rstrip().endswith(_UNSPACED_DANGLING)
    # The sentence has the topic's words itself, as in `#新闻发布会#发布会开始`.
    repeated = text.endswith(names[0], 0, start) or (len(after) > 2 and after.lstrip()[:3] in names[-1])
    if (
        len(names) == 1
        and not repeated
        and (
            led_into
            or (before[-1:].isalnum() and not before[-1].isascii() and after[:1].isalnum())
            or (before and after[:1] in tuple("。！？"))
        )
    ):
        return names[0]
    if led_into:
        return names[0] + _set_apart(names[1:])
    if (
        _AFTER_TAG.match(after.lstrip())
        and not repeated
        and len(names[-1]) <= _LONGEST_TOPIC_SUBJECT
        and names[-1] not in text[end : end + 80]
    ):
        return (_set_apart(names[:-1]) if names[1:] else "") + names[-1]
    # What a colon announces stays with it.
    return _set_apart(names)[1:] if before.endswith("：") else _set_apart(names)


def _set_apart(topics: list[str]) -> str:
    """A line break, with a line for each topic that is a sentence."""
    lines = "\n"
    for topic in topics:
        # A word in Latin letters, as in `#iPhone发布会#`, counts as one character.
        if len(topic) >= _SHORTEST_TOPIC_SENTENCE <= len(_LATIN_WORD.sub("a", topic)):
            lines += topic + "\n"
    return lines


def _drop_names(stretch: str) -> str:
    """Drop the names that a sentence is sent to or credited to. A lone Weibo name may be its subject."""
    if (names := _ADDRESSEES.match(stretch)) and not _AFTER_TAG.match(stretch, names.end()):
        stretch = stretch[names.end() :]
    names = _NAMES_LAST.search(stretch, max(0, len(stretch) - 200))
    if names and not stretch[: names.start()].rstrip().endswith(_UNSPACED_DANGLING):
        credit = _UNSPACED_CREDIT.search(stretch, max(0, names.start() - 4), names.start())
        return stretch[: (credit or names).start()]
    return stretch
