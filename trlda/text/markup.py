"""Removes what a platform or a crawler added to the words of a post."""

import html
import re

from trlda.lang import any_word, pooled
from trlda.text import weibo_markup
from trlda.text.hashtags import find_hashtags
from trlda.text.scripts import is_unspaced

TAG_START, TAG_END = "\x02", "\x03"
"""Enclose a hashtag's name until its place in a sentence is known."""
CUT = "…"
"""Ends a line that the platform cut short."""

_LONG_POST = 80  # No platform or feed cuts a shorter post, so there an ellipsis is the author's.
_ENTITY = re.compile(r"&(?:amp;)?(?:[a-zA-Z]{2,8}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_LINE_BREAK = re.compile("[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ud800-\udfff\ufeff]"
)
_PICTURES = (
    "\u2190-\u21ff\u2300-\u23ff\u2500-\u27bf\u2900-\u297f\u2b00-\u2bff\u20e3\ue000-\uf8ff\ufe00-\ufe0f"
    "\ufffc\ufffd\U0001f000-\U0001faff\U000e0000-\U0010ffff"
)
_NOT_A_VERB = "".join(
    rf"(?<!\b{re.escape(word)} .)"
    for word in sorted(pooled(lambda language: language.markup.before_emoji_verb))
)
_EMOJI = re.compile(rf"[{_PICTURES}]{_NOT_A_VERB}[{_PICTURES}\u200d]*")
_BREAK_AFTER_COLON = re.compile(r"([:：])[ \t]*\n\s*(?=(?!http|www)[\w\"“「])")
# Patterns start with a literal where they can, as `re` then skips to it.
_LINK = re.compile(r"ht(?:tps?:(?:/[!-~]*)?…?|(?<![a-z]ht)t?p?s?…)")
_BARE_LINK_HINT = re.compile(r"\.(?:[a-z]{2,4}/|(?<=www\.))")
_BARE_LINK = re.compile(r"(?<![\w.-])(?:www\.[!-~]+|[a-z0-9.-]{1,40}\.[a-z]{2,4}/[!-~]*)…?", re.ASCII)
_REPOST = re.compile(
    rf"RT(?<!\wRT)\b(?! {any_word(lambda language: language.markup.after_rt_as_name)}\b)(?: ?:? ?@ ?\w+)? ?:?"
)
_OTHER_REPOST = re.compile(r"\b(?:MT|[Rr]t) @\w+ ?:?")
_QUOTED_REPOST = re.compile(r'@(?<=["“]@)\w+:')
# These hashtags stay: without `#hoax`, a warning of a false report would read as the report.
_WARNING = re.compile(
    f"{TAG_START}(?:({any_word(lambda language: language.markup.warning_labels, spaced=False)})"
    rf"|((?i:{any_word(lambda language: language.markup.warning_labels, spaced=True)}))\b)"
    f"(?:{TAG_END}|(?![^{TAG_START}]{{0,300}}{TAG_END}))"
)
_UNUSUAL_MARK = re.compile(r"#(?:(?<=\S#)|(?![^\W\d_]))")
_AT_LINE_END = rf"[.…]{{0,9}}(?: {{1,3}}(?:[{TAG_START}@]\S{{1,40}}|via|[-|])){{0,12}}[ \])\"”]{{0,4}}$"
_ELLIPSES = [(mark, re.compile(re.escape(mark) + _AT_LINE_END, re.MULTILINE)) for mark in ("..", "…")]


def strip_markup(text: str) -> str:
    """A post without links, emoji, repost marks and control characters.

    A line break stands wherever the words on either side do not belong together, and a hashtag's
    marks become TAG_START and, unless a space ends it anyway, TAG_END.
    """
    maybe_cut = len(text) >= _LONG_POST or "http" in text or weibo_markup.FULL_TEXT in text
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(html.unescape(entity[0])), text)
    if not text.isprintable():
        text = _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text))
        text = _BREAK_AFTER_COLON.sub(r"\1 ", text) if ":" in text or "：" in text else text
    if "ht" in text:
        text = _LINK.sub("\n", text)
    if ("/" in text or "www." in text) and _BARE_LINK_HINT.search(text):
        text = _BARE_LINK.sub("\n", text)
    if "RT" in text:
        text = _REPOST.sub("\n", text)
    if "@" in text and ("MT @" in text or "rt @" in text or "Rt @" in text):
        text = _OTHER_REPOST.sub("\n", text)
    if '"@' in text or "“@" in text:
        text = _QUOTED_REPOST.sub("\n", text)
    unspaced = is_unspaced(text)
    if unspaced:
        text = _EMOJI.sub(" ", weibo_markup.strip_super_topics(text))  # Their icon would pass for an emoji.
        text = weibo_markup.strip_labels(text, CUT)
    elif not text.isascii():
        text = _EMOJI.sub(" ", text)
    if "＃" in text or ("#" in text and (unspaced or _UNUSUAL_MARK.search(text))):
        text = _enclose_hashtags(text)
    else:  # Each mark follows a space and precedes a letter, so each starts a tag.
        text = text.replace("#", TAG_START)
    if TAG_START in text:
        text = _WARNING.sub(lambda tag: f"{tag[1]}：" if tag[1] else f"#{tag[2]}", text)
    for mark, ellipsis in _ELLIPSES:
        if mark in text:
            text = ellipsis.sub(CUT if maybe_cut else "", text)
    return text


def _enclose_hashtags(text: str) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, name in find_hashtags(text):
        pieces += text[done:start], TAG_START, name, TAG_END
        done = end
    pieces.append(text[done:])
    return "".join(pieces)
