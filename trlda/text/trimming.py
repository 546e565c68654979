"""Drops the hashtags and names that only label a sentence, and keeps those used as its words."""

import re

from trlda.text.markup import CUT, TAG_END, TAG_START
from trlda.text.scripts import HAN
from trlda.text.words import NAME

# Words that cannot end a sentence, in English, Spanish, French and Portuguese: what follows them belongs.
_NEEDS_MORE = frozenset(
    "a an the of in on at to for from by with about near into after and or as is are was were than my our "
    "your their its across around during over through against between towards hit hits "
    "de del el la los las en con por para y un una al sobre du des le les à au aux et dans sur pour avec "
    "do da dos das em no na nos nas com e o os um uma pelo pela di del della per".split()
)
_FILLER = " -–—|:;,/>~*_=+•·&\\"
_LABEL_STARTS = frozenset((TAG_START, "@"))
_NOT_WORDS = _FILLER + '."“”'
_MAY_START_LABEL = _LABEL_STARTS | frozenset(_NOT_WORDS)
_POINTERS = frozenset(("via", "Via", "vía", "Vía", "cc", "CC", "h/t", "HT", "rt", "w/", "via:", "cc:"))
# What introduced a link, or names the site behind it.
_LINK_LABEL = re.compile(
    r" (?:(?<=[.!?] )(?:[\w'’]{1,12} ){0,3}[\w'’]{1,12}:|(?:\| [\w .&'’]{1,26} ?){1,2}"
    r"|(?<=[.!?:|-] )(?i:(?:read|see|learn|more|full|details|watch|click|link|info)(?: \w{1,9}){0,2}:?))$"
)
_SOURCE = re.compile(r"[(\[](?:via|vía|by|from|cc):? ?@\w+[)\]]", re.IGNORECASE)
_AUXILIARIES = frozenset(("is", "has", "was", "will", "and", "said"))

_TAGS = re.compile(
    f"{TAG_START}[^{TAG_START}{TAG_END}]*{TAG_END}(?: ?{TAG_START}[^{TAG_START}{TAG_END}]*{TAG_END})*"
)
_LEADS_INTO = (
    *"是在个的与和及逢迎于为届祝把被对从给因向由据“「《（(、",
    "迎来",
    "迎接",
    "正值",
    "值此",
    "参与",
    "关注",
)
_FOLLOWS_ON = re.compile(
    "(?!也许|就是|就算|还有|还是|以前|以后|之前|在线)[的是之将已也又就都还与和及以在于被”」》）)、，,]"
    "|到[了来啦]|来[了临啦]|快乐|活动|期间|当天|前夕|即将|主题|系列"
    "|[前后][，,]|发生|造成|导致|正式|宣布|发布|战胜|击败|不敌|获得|夺得|晋级|[0-9]{1,3}[-:比][0-9]"
)
_NAMES_FIRST = re.compile(f"(?:{NAME}[ :：]{{0,3}})+")
_NAMES_LAST = re.compile(f"{NAME} ?(?>{NAME} ?){{0,11}}$")
_CREDIT = re.compile("(?:via|by|cr)[.:： ]?$")
_UNSPACED_FILLER = " ，,、；;：:|丨｜/-—~～_*·•>=+"
_PLAIN = re.compile(f"[{HAN}][^{TAG_START}#@]*[{HAN}。！？]")
_STRAY_MARK = re.compile(r"#(?<![CcFf]#)(?![0-9])")
_LIST_NUMBER = re.compile(r"[0-9]{1,2}(?:[、）]|\.(?![0-9]))")
_QUESTION = re.compile("[吗嗎呢么麼啥哪谁誰何几幾怎否咋没不多吧かの]")


def trim_spaced(sentence: str) -> str:
    """Trim a sentence of a language written with spaces."""
    if "@" in sentence:
        sentence = sentence.replace(".@", "@", 1) if sentence.lstrip().startswith(".@") else sentence
        sentence = _SOURCE.sub("", sentence) if ")" in sentence or "]" in sentence else sentence
    words = sentence.replace(TAG_END + TAG_START, " " + TAG_START).replace(TAG_END, "").split()
    start, end = 0, len(words)
    while start < end and words[start][0] in _MAY_START_LABEL and _is_label(words[start]):
        start += 1
    while start < end and (
        (last := words[end - 1]) in _POINTERS or (last[0] in _MAY_START_LABEL and _is_label(last))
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
    elif last.rstrip(":") in _NEEDS_MORE:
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
            stretch = stretch.rstrip("?")  # An emoji, once saved in an encoding without it.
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
    if label.endswith(("'s", "’s")):
        return True
    if label[0] == TAG_START:
        headline = word.endswith(("s", "ed")) and all(other[0].isupper() for other in words)
        return word[0].islower() or headline
    # A name before a sentence is its addressee, unless a verb shows it to be the subject.
    return word in _AUXILIARIES or (
        word.islower() and len(word) > 3 and word.endswith(("ed", "ys", "ts", "ms"))
    )


def _continues(word: str, label: str) -> bool:
    """Whether a hashtag or name goes on with the sentence that has reached `word`."""
    if label[0] not in _LABEL_STARTS:
        return False
    if word.lower() in _NEEDS_MORE:
        return True
    # The author put the full stop after it.
    return label[0] == TAG_START and label[-1] in ".!?" + CUT and word[-1] not in ".!?"


def _place_tags(tags: re.Match[str]) -> str:
    text, start, end = tags.string, tags.start(), tags.end()
    names = tags[0].split(TAG_START)[1:]
    before, after = text[max(0, start - 6) : start], text[end : end + 6]
    led_into = before.rstrip().endswith(_LEADS_INTO)
    followed = _FOLLOWS_ON.match(after.lstrip() if before else after) is not None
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
        stretch = stretch if _FOLLOWS_ON.match(rest) and names[0][-1] not in ":：" else rest
    names = _NAMES_LAST.search(stretch, max(0, len(stretch) - 200))
    if names and not stretch[: names.start()].rstrip().endswith(_LEADS_INTO):
        credit = _CREDIT.search(stretch, max(0, names.start() - 4), names.start())
        return stretch[: (credit or names).start()]
    return stretch
