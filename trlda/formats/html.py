"""Turns the HTML of Mastodon and Weibo into plain text, in linear time."""

import html.entities
import re
import warnings
from contextlib import suppress

_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9]*+)([\s/][^<>]*+)?>")
_LOOKS_LIKE_HTML = re.compile(r"^\s*<p>|<br ?/?>|</(?:a|span|p|b|i|em|strong|div)>")
_EMOTICON = re.compile(r"""\balt=["']?(\[[^\[\]]{1,20}\])""")
_BLOCKS = frozenset(("p", "div", "blockquote", "pre", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6"))
_BLANK_LINES = re.compile(r"\n{3,}")


def unescape(text: str) -> str:
    """Decodes entities such as `&amp;`. The semicolon is required, so a link's `&copy=1` stays as it is."""
    return _ENTITY.sub(_character, text) if "&" in text else text


def from_html(markup: str) -> str:
    """The text that a browser would show. Weibo's emoticon images become their `[name]`."""
    return unescape(_BLANK_LINES.sub("\n\n", _TAG.sub(_in_place_of, markup))).strip()


def from_cell(text: str) -> str:
    """The text of a cell that may or may not hold HTML."""
    if text.startswith(("b'", 'b"')) and text.endswith(text[1]) and text.isascii():
        # Scripts for Python 2, run on Python 3, wrote each tweet as the repr of its bytes.
        with warnings.catch_warnings(action="ignore"), suppress(ValueError):
            text = text[2:-1].encode().decode("unicode_escape").encode("latin-1").decode()
    return from_html(text) if "<" in text and _LOOKS_LIKE_HTML.search(text) else unescape(text).strip()


def _character(entity: re.Match[str]) -> str:
    known = entity[0][1] == "#" or entity[0][1:] in html.entities.html5
    return html.unescape(entity[0]) if known else entity[0]


def _in_place_of(tag: re.Match[str]) -> str:
    element = tag[2].lower()
    if element in _BLOCKS:
        return "\n\n"
    if element == "br" or (element == "li" and tag[1]):
        return "\n"
    emoticon = _EMOTICON.search(tag[3] or "") if element == "img" else None
    return emoticon[1] if emoticon else ""
