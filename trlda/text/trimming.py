"""Drops the hashtags and names that only label a sentence, and keeps those used as its words."""

import re

from trlda.lang import any_pattern, any_word, pooled
from trlda.text.markup import CUT, TAG_END, TAG_START
from trlda.text.scripts import HAN
from trlda.text.words import NAME

# A post is trimmed before its language is known, so each list is pooled.
_DANGLING = pooled(lambda language: language.trimming.dangling, spaced=True)
_CREDITS = pooled(lambda language: language.trimming.credits, spaced=True)
_AFTER_SUBJECT = pooled(lambda language: language.trimming.after_subject)
_VERB_ENDINGS = tuple(pooled(lambda language: language.trimming.verb_endings))
_HEADLINE_VERB_ENDINGS = tuple(pooled(lambda language: language.trimming.headline_verb_endings))
_POSSESSIVE_ENDINGS = tuple(pooled(lambda language: language.trimming.possessive_endings))
_FILLER = " -–—|:;,/>~*_=+•·&\\"
_LABEL_STARTS = frozenset((TAG_START, "@"))
_NOT_WORDS = _FILLER + '."“”'
_MAY_START_LABEL = _LABEL_STARTS | frozenset(_NOT_WORDS)
_LINK_WORD = any_word(lambda language: language.trimming.link_labels)
# The label of a link that was removed: `Read more:`, `| Daily News`.
_LINK_LABEL = re.compile(
    r" (?:(?<=[.!?] )(?:[\w'’]{1,12} ){0,3}[\w'’]{1,12}:|(?:\| [\w .&'’]{1,26} ?){1,2}"
    rf"|(?<=[.!?:|-] )(?i:{_LINK_WORD}(?: \w{{1,9}}){{0,2}}:?))$"
)
_BRACKETED_CREDIT = re.compile(
    rf"[(\[]{any_word(lambda language: language.trimming.bracketed_credits)}:? ?@\w+[)\]]", re.IGNORECASE
)

_TAGS = re.compile(
    f"{TAG_START}[^{TAG_START}{TAG_END}]*{TAG_END}(?: ?{TAG_START}[^{TAG_START}{TAG_END}]*{TAG_END})*"
)
_UNSPACED_DANGLING = (*pooled(lambda language: language.trimming.dangling, spaced=False), *"“「《（(、")
_AFTER_TAG = re.compile(f"[”」》）)、，,]|{any_pattern(lambda language: language.trimming.after_tag)}")
_NAMES_FIRST = re.compile(f"(?:{NAME}[ :：]{{0,3}})+")
_NAMES_LAST = re.compile(f"{NAME} ?(?>{NAME} ?){{0,11}}$")
_UNSPACED_CREDIT = re.compile(
    f"{any_word(lambda language: language.trimming.credits, spaced=False)}[.:： ]?$"
)
_UNSPACED_FILLER = " ，,、；;：:|丨｜/-—~～_*·•>=+"
_PLAIN = re.compile(f"[{HAN}][^{TAG_START}#@]*[{HAN}。！？]")
_STRAY_MARK = re.compile(r"#(?<![CcFf]#)(?![0-9])")
_LIST_NUMBER = re.compile(r"[0-9]{1,2}(?:[、）]|\.(?![0-9]))")
_QUESTION = re.compile(any_word(lambda language: language.trimming.question_characters))


def trim_spaced(sentence: str) -> str:
    """Trim a sentence of a language written with spaces."""
    if "@" in sentence:
        sentence = sentence.replace(".@", "@", 1) if sentence.lstrip().startswith(".@") else sentence
        sentence = _BRACKETED_CREDIT.sub("", sentence) if ")" in sentence or "]" in sentence else sentence
    words = sentence.replace(TAG_END + TAG_START, " " + TAG_START).replace(TAG_END, "").split()
    start, end = 0, len(words)
    while start < end and words[start][0] in _MAY_START_LABEL and _is_label(words[start]):
        start += 1
    while start < end and (
        (last := words[end - 1]) in _CREDITS or (last[0] in _MAY_START_LABEL and _is_label(last))
    ):
        end -= 1
    if start == end:
        return ""
    last = words[end - 1]
    if start and _begins(words[start - 1], words[start : start + 3]):
        start -= 1
    while end < len(words) and _continues(last, words[end]):
        last = words[end]
        end += 1
    text = " ".join(words[start:end])
    if not text[0].isalnum():
        text = text.lstrip(_FILLER.replace("-", ".!?") if text[1:2].isdigit() else _FILLER + ".!?")
    if last[-1] in ".!?":
        return text
    if label := _LINK_LABEL.search(text, len(text) - (60 if "|" in text else 40)):
        text = text[: label.start()]
    elif last.rstrip(":") in _DANGLING:
        return text + CUT  # The sentence went on in a link.
    return text.rstrip(_FILLER)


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
        # What a colon announced is on another line, or was a link.
        ending = CUT if stretch.rstrip().endswith(("：", ":")) and len(stretch) < 20 else ""
        stretch = stretch.strip(_UNSPACED_FILLER)
        if "@" in stretch:
            stretch = _drop_names(stretch)
        if stretch[:1].isdigit() and (numeral := _LIST_NUMBER.match(stretch)):
            stretch = stretch[numeral.end() :]
        if stretch.endswith("?") and not _QUESTION.search(stretch):
            stretch = stretch.rstrip("?")  # It was an emoji, lost in a change of encoding.
        if stretch := stretch.lstrip(_UNSPACED_FILLER + "。！？!?.…").rstrip(_UNSPACED_FILLER):
            stretches.append(stretch + ending)
    return stretches


def _is_label(word: str) -> bool:
    return word[0] in _LABEL_STARTS or not word.strip(_NOT_WORDS)


def _begins(label: str, words: list[str]) -> bool:
    """Whether a hashtag or name is the first word of the sentence that goes on with `words`."""
    word = words[0]
    if label[0] not in _LABEL_STARTS or label[-1] == ":":
        return False
    if label.endswith(_POSSESSIVE_ENDINGS):
        return True
    if label[0] == TAG_START:
        headline = word.endswith(_HEADLINE_VERB_ENDINGS) and all(other[0].isupper() for other in words)
        return word[0].islower() or headline
    # A name before a sentence is its addressee, unless a verb shows it to be the subject.
    return word in _AFTER_SUBJECT or (word.islower() and len(word) > 3 and word.endswith(_VERB_ENDINGS))


def _continues(word: str, label: str) -> bool:
    """Whether a hashtag or name goes on with the sentence that has reached `word`."""
    if label[0] not in _LABEL_STARTS:
        return False
    if word.lower() in _DANGLING:
        return True
    # The author put the full stop after it.
    return label[0] == TAG_START and label[-1] in ".!?" + CUT and word[-1] not in ".!?"


def _place_tags(tags: re.Match[str]) -> str:
    """Of a run of hashtags, keep the one that is a word of the sentence. The rest become a line break."""
    text, start, end = tags.string, tags.start(), tags.end()
    names = tags[0].split(TAG_START)[1:]
    before, after = text[max(0, start - 6) : start], text[end : end + 6]
    led_into = before.rstrip().endswith(_UNSPACED_DANGLING)
    followed = _AFTER_TAG.match(after.lstrip() if before else after) is not None
    if len(names) == 1 and (
        led_into
        or (before[-1:].isalnum() and not before[-1].isascii() and after[:1].isalnum())
        or (before and after[:1] in tuple("。！？"))
    ):
        return tags[0]
    if led_into:
        return TAG_START + names[0] + "\n"
    if followed and len(names[-1]) <= 12 and names[-1].rstrip(TAG_END) not in text[end : end + 80]:
        return ("" if len(names) == 1 else "\n") + TAG_START + names[-1]
    return "\n"


def _drop_names(stretch: str) -> str:
    if names := _NAMES_FIRST.match(stretch):
        rest = stretch[names.end() :]
        stretch = stretch if _AFTER_TAG.match(rest) and names[0][-1] not in ":：" else rest
    names = _NAMES_LAST.search(stretch, max(0, len(stretch) - 200))
    if names and not stretch[: names.start()].rstrip().endswith(_UNSPACED_DANGLING):
        credit = _UNSPACED_CREDIT.search(stretch, max(0, names.start() - 4), names.start())
        return stretch[: (credit or names).start()]
    return stretch
