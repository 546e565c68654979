"""Removes what a platform or a crawler added to the words of a post."""

import html
import re

from trlda.lang import any_word
from trlda.text import weibo_markup
from trlda.text.emoji import strip_emoji
from trlda.text.hashtags import find_hashtags
from trlda.text.relays import Passage, may_relay, split_relays
from trlda.text.scripts import is_unspaced

TAG_START, TAG_END = "\x02", "\x03"
"""Enclose a hashtag's name until its place in a sentence is known."""
CUT = "…"
"""Ends a sentence that is evidence but is never quoted: it was cut short, or cannot stand alone."""

_LONG_POST = 80  # No platform or feed cuts a shorter post, so there an ellipsis is the author's.
_ENTITY = re.compile(r"&(?:amp;)?(?:[a-zA-Z]{2,8}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_LINE_BREAK = re.compile("[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ud800-\udfff\ufeff]"
)
_HTML_TAG = re.compile(r"</?(?:(br|p|div|li|ul)|a|b|i|em|strong|span|img)(?: [\w-]+=[^<>]{0,1000})? ?/?>")
_LIST_NUMBER = re.compile(r"^[0-9]{1,2}[.)] ", re.MULTILINE)
_BREAK_AFTER_COLON = re.compile(r"([:：])[ \t]*\n\s*(?=(?!http|www)[\w\"“「])")
# Patterns start with a literal where they can, as `re` then skips to it.
_LINK = re.compile(r"ht(?:tps?:(?:/[!-~]*)?…?|(?<![a-z]ht)t?p?s?(?:…| \.\.\.$))")
_BARE_LINK_HINT = re.compile(r"\.(?:[a-z]{2,4}/|(?<=www\.))")
_BARE_LINK = re.compile(r"(?<![\w.-])(?:www\.[!-~]+|[a-z0-9.-]{1,40}\.[a-z]{2,4}/[!-~]*)…?", re.ASCII)
# These hashtags stay: without `#hoax`, a warning of a false report would read as the report.
_WARNING = re.compile(
    f"{TAG_START}(?:({any_word(lambda language: language.markup.warning_labels, spaced=False)})"
    rf"|((?i:{any_word(lambda language: language.markup.warning_labels, spaced=True)}))\b)"
    f"(?:{TAG_END}|(?![^{TAG_START}]{{0,300}}{TAG_END}))"
)
_UNUSUAL_MARK = re.compile(r"#(?:(?<=\S#)|(?![^\W\d_]))")
_AT_LINE_END = rf"[.…]{{0,9}}(?: {{1,3}}(?:[{TAG_START}@]\S{{1,40}}|via|[-|])){{0,12}}[ \])\"”]{{0,4}}$"
_FINAL_DOTS = re.compile(rf"\.\.{_AT_LINE_END}", re.MULTILINE)
_FINAL_ELLIPSIS = re.compile(f"…{_AT_LINE_END}", re.MULTILINE)


def strip_markup(text: str) -> str:
    """The `passages` of a post as one text."""
    return "\n".join([words for _, words in passages(text)])


def passages(text: str) -> list[Passage]:
    """A post by writer, without links, HTML, decorative emoji, repost marks and control characters.

    A line break stands wherever the words on either side do not belong together, and a hashtag's
    marks become TAG_START and, unless a space ends it anyway, TAG_END.
    """
    maybe_cut = len(text) >= _LONG_POST or "http" in text or weibo_markup.FULL_TEXT in text
    if "<" in text:
        text = _HTML_TAG.sub(lambda tag: "\n" if tag[1] else "", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(html.unescape(entity[0])), text)
    if not text.isprintable():
        text = _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text))
        text = _LIST_NUMBER.sub("", text) if "\n2. " in text or "\n2) " in text else text
        text = _BREAK_AFTER_COLON.sub(r"\1 ", text) if ":" in text or "：" in text else text
    unspaced = is_unspaced(text)
    if not may_relay(text):
        return [(None, _strip_passage(text, unspaced, maybe_cut))]
    return [(writer, _strip_passage(words, unspaced, maybe_cut)) for writer, words in split_relays(text)]


def _strip_passage(text: str, unspaced: bool, maybe_cut: bool) -> str:
    if "ht" in text:
        text = _LINK.sub("\n", text)
    if ("/" in text or "www." in text) and _BARE_LINK_HINT.search(text):
        text = _BARE_LINK.sub("\n", text)
    if unspaced:
        text = strip_emoji(weibo_markup.strip_super_topics(text))  # Their icon would pass for an emoji.
        text = weibo_markup.strip_labels(text, CUT)
    elif not text.isascii():
        text = strip_emoji(text)
    if "#" in text or "＃" in text:
        if unspaced or "＃" in text or _UNUSUAL_MARK.search(text):
            text = _enclose_hashtags(text)
        else:  # Each mark follows a space and precedes a letter, so each starts a tag.
            text = text.replace("#", TAG_START)
        text = _WARNING.sub(_warning_as_words, text)
    if ".." in text:
        text = _FINAL_DOTS.sub(CUT if maybe_cut else "", text)
    if "…" in text:
        text = _FINAL_ELLIPSIS.sub(CUT if maybe_cut else "", text)
    return text


def _warning_as_words(tag: re.Match[str]) -> str:
    return f"{tag[1]}：" if tag[1] else f"#{tag[2]}"


def _enclose_hashtags(text: str) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, name in find_hashtags(text):
        pieces += text[done:start], TAG_START, name, TAG_END
        done = end
    pieces.append(text[done:])
    return "".join(pieces)
