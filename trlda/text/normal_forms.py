"""Unicode normalization in linear time."""

import unicodedata
from itertools import pairwise
from typing import Literal

import regex

_SHORT = 500
_MARK = r"[\p{M}\uff9e\uff9f]"  # The two half-width voicing marks are letters that decompose to marks.
_LONG_RUN = regex.compile(rf"{_MARK}{{30}}(?={_MARK})")


def normal_form(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
    """As `unicodedata.normalize`, which takes quadratic time to put a run of combining marks in order.

    In a long text, such a run is ordered 30 marks at a time. No language has a longer one.
    """
    if len(text) <= _SHORT:
        return unicodedata.normalize(form, text)
    if unicodedata.is_normalized(form, text):  # This stops at the first mark that is out of order.
        return text
    cuts = [0, *(run.end() for run in _LONG_RUN.finditer(text)), len(text)]
    return "".join(unicodedata.normalize(form, text[start:end]) for start, end in pairwise(cuts))
