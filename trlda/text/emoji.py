"""Drops the emoji that decorate a post, and keeps those that say something."""

import re

from trlda.lang import pooled

_PICTURES = (
    "\u2190-\u21ff\u2300-\u23ff\u2500-\u27bf\u2900-\u297f\u2b00-\u2bff\u20e3\ue000-\uf8ff\ufe00-\ufe0f"
    "\ufffc\ufffd\U0001f000-\U0001faff\U000e0000-\U0010ffff"
)
_RUN = re.compile(f"[{_PICTURES}][{_PICTURES}\u200d]*")
_FLAGS_AND_VERDICTS = re.compile("[\U0001f1e6-\U0001f1ff👍👎❌❎🚫]")
# Things and signs, but no faces, gestures, bullets or private characters.
_MAY_BE_WORD = re.compile(
    "[\u2600-\u2704\u2764\u2b50\U0001f300-\U0001f445\U0001f451-\U0001f5ff\U0001f680-\U0001f90f\U0001f940-\U0001faff]"
)
_BEFORE_WORD = pooled(lambda language: language.markup.before_emoji_verb) | pooled(
    lambda language: language.trimming.dangling, spaced=True
)
_SENTENCE_GOES_ON = re.compile(" ?[a-z]|[，、的了吧]")
_LABEL = re.compile(r"[#@]\w+")
_ARROWS = "→⇒➡➔➜"
_ARROW_TARGET = re.compile(r" ?(?![OL][^\x00-\x7f])\w")  # O and L are Weibo's icons for links.
_KEYCAP = re.compile("[0-9]\ufe0f?\u20e3")


def strip_emoji(text: str) -> str:
    """Replace each run of emoji with a space, unless the sentence needs it.

    It needs flags, thumbs and crosses, an emoji in the place of a word, and the arrow of `12 → 30`.
    """
    return _RUN.sub(_replacement, text)


def _replacement(match: re.Match[str]) -> str:
    run, text, end = match[0], match.string, match.end()
    if _FLAGS_AND_VERDICTS.search(run):
        # After a hashtag or name at the end of a sentence, it would make that a word too.
        needed = _SENTENCE_GOES_ON.match(text, end) or not _LABEL.fullmatch(_word_before(match))
        return run if needed else " "
    if _MAY_BE_WORD.match(run):
        before = _word_before(match)
        is_word = before in _BEFORE_WORD or (before[-1:].isalnum() and _SENTENCE_GOES_ON.match(text, end))
        return run if is_word else " "
    if run[0] in _ARROWS and _ARROW_TARGET.match(text, end) and _word_before(match)[-1:].isalnum():
        return "→"
    return "" if "\u20e3" in run and _KEYCAP.match(text, end) else " "  # Keycaps are digits of one number.


def _word_before(match: re.Match[str]) -> str:
    start = match.start()
    return match.string[max(0, start - 40) : start].rstrip(" ").rpartition(" ")[2].rpartition("\n")[2]
