"""Which language a single post is in. Its stop words are too few to say, so all its words are heard."""

import regex

from trlda.context.retrieval.frequency import zipf
from trlda.context.settings import LANGUAGES
from trlda.text.cleaning import MOST_CHARACTERS
from trlda.text.detect_language import main_language
from trlda.text.markup import strip_markup

_LEAD = 2.0
"""In Zipf units: the words must be a hundred times as likely as in the language that was expected."""
# Names are left out: `Los Angeles` does not make a post Spanish.
_PLAIN_WORD = regex.compile(r"^\W*\K(?<![#@])\p{L}+\b(?! \p{Lu})|(?<![\w#@])\p{Ll}+\b")


def language_of(text: str, expected: str) -> str:
    """The one of LANGUAGES that a post is written in, or `expected` when the post does not show it."""
    text = text[:MOST_CHARACTERS]
    words = [word.lower() for word in _PLAIN_WORD.findall(strip_markup(text))]
    scores = {
        code: sum(zipf(word, code) for word in words) + _LEAD * (code == expected)
        for code in LANGUAGES
        if code != "zh"
    }
    likeliest = max(scores, key=scores.__getitem__) if words else expected
    written = main_language([text], likeliest)
    if written == "zh":
        return written
    return likeliest if written in LANGUAGES else expected
