"""The sentences of a page that are fit to quote.

Stripping templates takes dates, numbers and names with it. Our own reader leaves a HOLE there. Text that
another tool stripped shows only signs of the loss, such as a preposition before a comma.
"""

import regex

from trlda.context.morphology import count_words
from trlda.context.patterns import compile_pattern
from trlda.context.wikipedia.templates import HOLE
from trlda.lang import Language, any_pattern, any_word
from trlda.text.sentences import split_sentences

_FEWEST_WORDS = 4
_LONGEST = 700
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Co}\x00-\x08\x0e-\x1f\x7f-\x9f]|\[\d+\]")
_IPA = r"[\u0250-\u02ba\u02c0-\u036fŋð]"
_SOUNDS = "|".join(
    rf"{left}[^{right}\n]{{0,80}}?{_IPA}[^{right}\n]{{0,80}}{right}"
    for left, right in ((r"\[", r"\]"), (r"(?<!\w)/(?! )", "/"), (r"\\", r"\\"))
)
_PRONOUNCED = any_pattern(lambda language: language.wiki.pronounced)
_OR = any_word(lambda language: language.wiki.between_pronunciations)
_COPULA = any_word(lambda language: language.wiki.copulas)
_ONE_OR_TWO_SOUNDS = rf"(?:{_SOUNDS})(?: {_OR} (?:{_SOUNDS}))?"
_PRONUNCIATION = regex.compile(
    rf"(?P<comma>,)? ?\b{_PRONOUNCED}(?: \w+){{0,3}} ?:? {_ONE_OR_TWO_SOUNDS}(?(comma),?)"
    rf"| ?{_ONE_OR_TWO_SOUNDS}| ?ⓘ"
    # Between the opening name and its verb, plain letters are sounds too: `Le blues [bluz] est`.
    r"|^[^.,\[]{1,40}\K \[['\p{Ll}][\p{Ll}.]+\]"
    rf"(?=,| {_COPULA} )"
)
_EDITORS_TAG = regex.compile(
    rf" ?\[(?:{any_pattern(lambda language: language.wiki.editors_tags)}"
    r"(?:\s[^\]]{1,30})?|[^\]]{1,30}\?|)\]"
)
_ASIDE = regex.compile(r" ?[(（]((?:[^()（）]|[(（][^()（）]{0,200}[)）]){0,400})[)）]")
_DAMAGED_ASIDE = regex.compile(rf"{HOLE}|^\W*$|^\s*[,;，；:：–-]|[,;，；:：]\s*(?:$|[,;，；])| ,|\s$|^\s")
# Two commas after the opening name held only its pronunciation or spelling, so the sentence can stay.
_STRAY_COMMA = regex.compile(r"^(?:(?:\p{Lu}[\w'’-]* ?){1,5}|\p{Han}{2,6})\K[,，](?= ?[,，])")
# The same goes for a gap between a name and its comma: `Hiroshige , a painter`.
_GAP_AFTER_NAME = regex.compile(r"^[^.]{0,120}?\b\p{Lu}[\w'’-]*\K (?=,)")
_CHINESE_VARIANTS = regex.compile(
    r"-\{(?:[^{}]*?zh-(?:hans|cn)\s*:([^;{}]*)[^{}]*|(?:zh[\w-]*:)?([^;{}]*)[^{}]*)\}-"
)
_WHOLE = regex.compile(r"[.!?。！？][\"'”’»」』)）]? ?»?$")
_MARKUP = regex.compile(
    rf"[{HOLE}\ufffd|{{}}]|\[\[|\]\]|</?\w+>|==|https?:"
    r"| [,.](?!\d)|[,，、] ?[,.，。、]|\(\)|« ?»|“”|《》|「」"
)


def intact_sentences(text: str, language: Language) -> list[str]:
    """The whole, undamaged sentences of a text, less pronunciations, editors' tags and damaged asides."""
    text = one_variant(_INVISIBLE.sub("", text))
    text = _PRONUNCIATION.sub("", _EDITORS_TAG.sub("", text))
    text = _ASIDE.sub(lambda aside: "" if _DAMAGED_ASIDE.search(aside[1]) else aside[0], text)
    text = _GAP_AFTER_NAME.sub("", _STRAY_COMMA.sub("", text))
    text = compile_pattern(language.wiki.lost_apostrophe).sub(r"\g<0>'", text)
    return [sentence for sentence in split_sentences(text) if _is_intact(sentence, language)]


def one_variant(text: str) -> str:
    """Text with the mainland wording wherever `-{zh-cn:…;zh-tw:…}-` offers several."""
    return str(_CHINESE_VARIANTS.sub(lambda match: match[1] or match[2] or "", text))


def _is_intact(sentence: str, language: Language) -> bool:
    return (
        len(sentence) <= _LONGEST
        and _WHOLE.search(sentence[-4:]) is not None
        and not (sentence[0].islower() and sentence.split()[0].islower())
        and sentence[0] not in ",.;:)，。、；）"
        and sum(map(sentence.count, "(（")) == sum(map(sentence.count, ")）"))
        and not _MARKUP.search(sentence)
        and not compile_pattern(language.wiki.damage).search(sentence)
        and count_words(sentence, language) >= _FEWEST_WORDS
    )
