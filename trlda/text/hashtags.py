"""Finds hashtags in both styles: Weibo's `#topic#`, and the `#tag` of every other platform."""

import re
from typing import NamedTuple

import regex

from trlda.text.normal_forms import normal_form

LONGEST_TOPIC = 64
"""Two marks further apart than this are not a pair. Weibo itself allows 32 Chinese characters."""
LONGEST_TAG = 280
"""A longer run of letters after a mark is not a hashtag."""

_SUPER_TOPIC = "[超话]"
_SUPER_TOPIC_ICON = "\ue627"
_INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_WITHOUT_INVISIBLE = dict.fromkeys(map(ord, _INVISIBLE))
# Joiners and the punctuation that stands inside words in Hebrew, Tibetan, Japanese and Catalan.
_TAG_CHARACTER = r"[\p{L}\p{M}\p{Nd}_\u200c\u200d\ua67e\u05be\u05f3\u05f4\uff5e\u301c\u309b\u309c\u30a0\u30fb\u3003\u0f0b\u0f0c\xb7]"  # noqa: E501

# Neither a keycap emoji nor a character reference such as &#39; is a mark.
_MARK = re.compile(r"[#＃](?![\ufe0f\u20e3])(?!(?<=&#)(?:\d{1,7}|[xX][0-9a-fA-F]{1,6});)")
_TAG = regex.compile(rf"{_TAG_CHARACTER}+")
_INSIDE_WORD = regex.compile(rf"(?![\ufe0e\ufe0f\u200d]){_TAG_CHARACTER}|&")
_LETTER = regex.compile(r"\p{L}")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_HAN = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa]")
_SPACE = re.compile(r"\s")
_NEVER_IN_TOPIC = re.compile(r"[\r\n]|://")
_SENTENCE_BREAK = re.compile(r"[.!?:;] .* |@\w")
_URL = re.compile(r"(?:https?://|(?<![a-z0-9.-])[a-z0-9][a-z0-9.-]*\.[a-z]{2,12}/)[!-~]*", re.I | re.ASCII)
_SHARP = re.compile(r"(?<![A-Za-z0-9#＃])[CcFf][#＃]")
_ICON_TOPIC = re.compile(rf"{_SUPER_TOPIC_ICON}([^\s#＃{_SUPER_TOPIC_ICON}]{{1,32}}?)超话")


class Hashtag(NamedTuple):
    """A hashtag and where it stands. `text[start:end]` includes its marks."""

    start: int
    end: int
    name: str


def find_hashtags(text: str) -> list[Hashtag]:
    """The hashtags of a text from left to right, repeats included, in linear time."""
    found = _marked(text) if "#" in text or "＃" in text else []
    if _SUPER_TOPIC_ICON in text:
        found = _with_icon_topics(text, found)
    return found


def normalize(name: str) -> str:
    """A hashtag's key, the same for `#Flood` and `＃ＦＬＯＯＤ`: NFKC, case-folded, without marks."""
    if name.isascii():
        name = name.lower()
    else:
        name = normal_form("NFKC", name.translate(_WITHOUT_INVISIBLE))
        name = normal_form("NFKC", name.casefold())
    return " ".join(name.replace("#", "").replace(_SUPER_TOPIC, "").split())


def _marked(text: str) -> list[Hashtag]:
    chinese = _is_mostly_han(text)
    marks, doubtful = _marks(text, chinese)
    found: list[Hashtag] = []
    paired = False
    chained = -1
    index = 0
    while index < len(marks):
        start = marks[index]
        index += 1
        if index < len(marks):
            close = marks[index]
            # The mark of `C#` or of a URL opens a topic only if that leaves no other mark unpaired.
            may_open = start not in doubtful or (
                chinese and (len(marks) - index) % 2 and close not in doubtful
            )
            if may_open and _is_topic(text, start, close, chinese):
                name = text[start + 1 : close].removesuffix(_SUPER_TOPIC).strip()
                found.append(Hashtag(start, close + 1, name))
                paired = True
                index += 1
                continue
        if start and start != chained:
            before = text[start - 1]
            # Among Weibo topics, a lone mark in running text is a typo and not a tag.
            if before != " " and (
                _INSIDE_WORD.match(before) or (paired and chinese and not before.isspace())
            ):
                continue
        tag = None if start in doubtful else _TAG.match(text, start + 1)
        if tag and _LETTER.search(tag[0]) and not text.startswith("://", tag.end()):
            chained = tag.end()
            if len(tag[0]) <= LONGEST_TAG:
                found.append(Hashtag(start, chained, tag[0]))
    return [] if chinese and len(marks) == 1 and found and _is_unclosed_topic(text, found[0]) else found


def _is_mostly_han(text: str) -> bool:
    """Whether a text has over five Han characters for each kana, as Chinese does and Japanese does not."""
    if text.isascii() or not _HAN.search(text):
        return False
    return not _KANA.search(text) or 5 * len(_KANA.findall(text)) < len(_HAN.findall(text))


def _is_unclosed_topic(text: str, tag: Hashtag) -> bool:
    """Whether a lone mark starts an unclosed `#topic#`. A `#tag` is set off by a space, or comes last."""
    return not _SPACE.search(text) and (tag.start == 0 or tag.end < len(text))


def _marks(text: str, chinese: bool) -> tuple[list[int], set[int]]:
    """Where the marks are, and which of them may belong to a URL or to a name such as `C#`."""
    marks = [mark.start() for mark in _MARK.finditer(text)]
    doubtful = {mark for mark in marks if mark and text[mark - 1] in "CcFf" and _SHARP.match(text, mark - 1)}
    if "/" in text and any(mark and "!" <= text[mark - 1] <= "~" for mark in marks):
        for url in _URL.finditer(text):
            inside = [mark.start() for mark in _MARK.finditer(text, url.start(), url.end())]
            # Chinese is written without spaces, so a topic may follow a link directly.
            doubtful.update(inside[:1] if chinese else inside)
    return marks, doubtful


def _is_topic(text: str, start: int, close: int, chinese: bool) -> bool:
    """Whether two neighbouring marks enclose one topic, and are not each the start of a tag."""
    if not 1 < close - start <= LONGEST_TOPIC + 1:
        return False
    name = text[start + 1 : close]
    last = name[-1]
    if last == " " and not chinese:
        return False
    if (
        name[0].isspace()
        or _NEVER_IN_TOPIC.search(name)
        or not _ALPHANUMERIC.search(name.replace(_SUPER_TOPIC, ""))
    ):
        return False
    if name.endswith((" C", " F", " c", " f")):
        return False
    opens_tag = _TAG.match(text, close + 1, close + 2) is not None
    if not chinese:
        if opens_tag:
            # `#one#two` is a chain of tags, but Japanese may go on directly after a topic.
            return not text[close + 1].isascii() and name.isascii() and name.isalnum() and not name.isdigit()
        return (last.isalnum() or last in "!?)]" or name.isidentifier()) and not _SENTENCE_BREAK.search(name)
    if last.isalnum() or last in "])）》」”\xa0" or last in _INVISIBLE or not opens_tag:
        return True
    return last not in ",，、;；:：/|(（[【" and not _SPACE.search(name)


def _with_icon_topics(text: str, marked: list[Hashtag]) -> list[Hashtag]:
    """Adds super-topics as Weibo's pages show them: an icon, the name, and 超话."""
    icons = [Hashtag(match.start(), match.end(), match[1]) for match in _ICON_TOPIC.finditer(text)]
    found: list[Hashtag] = []
    for hashtag in sorted(marked + icons):
        if not found or hashtag.start >= found[-1].end:
            found.append(hashtag)
    return found
