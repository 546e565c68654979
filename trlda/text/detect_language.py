"""Which language a post is in, from its script and its stop words.

One short post is weak evidence, so a post is taken to be in the main language of the posts around it
unless another language is clearly ahead.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain, compress, repeat

import numpy as np
import regex
import stopwordsiso
from numpy.typing import NDArray

from trlda.arrays.jit import compiled
from trlda.arrays.ragged import Integers, Mask, offsets
from trlda.settings import language_code
from trlda.text.scanner import Words
from trlda.text.scripts import is_chinese, is_unspaced
from trlda.text.words import spaced_words

UNKNOWN = "und"

_LATIN = "en es pt fr it de nl id tl tr pl sv da no fi cs sk hu ro hr sl ca vi et lv lt sw"
_SCRIPTS = {
    "Cyrillic": "ru uk bg",
    "Arabic": "ar fa ur",
    "Devanagari": "hi mr",
    "Hangul": "ko",
    "Greek": "el",
    "Hebrew": "he",
    "Thai": "th",
    "Lao": "lo",
    "Khmer": "km",
    "Myanmar": "my",
    "Bengali": "bn",
    "Gujarati": "gu",
    "Tamil": "ta",
    "Telugu": "te",
    "Armenian": "hy",
    "Georgian": "ka",
}
LANGUAGES = (*_LATIN.split(), "zh", "ja", *" ".join(_SCRIPTS.values()).split())
"""The languages that can be told from the text. The earlier wins a tie."""

_WORDS_READ = 60
_SCRIPT_VOTES = 4
_CLEAR_LEAD = 2
_OTHER_SCRIPT = regex.compile("|".join(rf"(?P<{name}>\p{{{name}}}{{3}})" for name in _SCRIPTS))
_PAST_LATIN = re.compile("[\u0370-\u1dff\u3041-\ud7af]")
_BY_SCRIPT = {
    # Japanese may be written in Han characters alone, so those leave it within reach.
    "Chinese": {"zh": _SCRIPT_VOTES, "ja": _SCRIPT_VOTES - 1},
    "Japanese": {"ja": _SCRIPT_VOTES},
    "Latin": dict.fromkeys(_LATIN.split(), _SCRIPT_VOTES),
    **{name: dict.fromkeys(codes.split(), 2 * _SCRIPT_VOTES) for name, codes in _SCRIPTS.items()},
}
_SCRIPT_ROWS = {name: row for row, name in enumerate(_BY_SCRIPT)}
_SCRIPT_TABLE = np.array(
    [[votes.get(code, 0) for code in LANGUAGES] for votes in _BY_SCRIPT.values()], np.uint8
)
_SHORT_ENGLISH = "a i am an as at be by do go he if in is it me my no of on or so to up us we"


def main_language(texts: Sequence[str], likely: str | None = None) -> str:
    """The commonest language among some texts, or `und`. The `likely` one breaks ties."""
    votes, _, _ = language_votes([[text.replace("\n", " ")] for text in texts])
    return assign_languages(votes, [likely] * len(texts))[0]


def language_votes(posts: Sequence[Sequence[str]]) -> tuple[list[bytes], Mask, Words]:
    """For each post, given as its sentences, a byte of evidence for each of LANGUAGES.

    Words are found on the way, and returned for reuse: which posts are written with spaces, and the words
    of their sentences.
    """
    scripts = np.array([_SCRIPT_ROWS[_script(" ".join(sentences))] for sentences in posts], np.int64)
    spaced = scripts >= _SCRIPT_ROWS["Latin"]
    read = list(compress(posts, spaced.tolist()))
    words = spaced_words(list(chain.from_iterable(read)))
    starts = words.rows.starts[offsets(np.fromiter(map(len, read), np.int64, len(read)))]
    rows, table = _stop_word_table()
    listed = np.fromiter(map(rows.get, words.vocabulary, repeat(0)), np.int64, len(words.vocabulary))
    votes = _SCRIPT_TABLE[scripts]
    _add_votes(votes, np.flatnonzero(spaced), starts, listed[words.rows.items], table)
    packed, width = votes.tobytes(), len(LANGUAGES)
    return [packed[start : start + width] for start in range(0, len(packed), width)], spaced, words


def assign_languages(
    votes: Sequence[bytes], labels: Sequence[str | None], chosen: str | None = None
) -> tuple[str, list[str]]:
    """The language to summarize, and that of each post.

    `labels` are the platform's. Many only give the language of the author's app, so a label counts as
    votes and the text can overrule it.
    """
    table = np.frombuffer(b"".join(votes), np.uint8).reshape(-1, len(LANGUAGES)).astype(np.int16)
    codes = {label: language_code(label) for label in dict.fromkeys(labels) if label}
    names = list(dict.fromkeys([*LANGUAGES, *(code for code in codes.values() if len(code) == 2)]))
    if chosen and chosen not in names:
        names.append(chosen)
    # Nothing in the text speaks against a language that we have no stop words for.
    unlisted = np.minimum(table.max(axis=1, keepdims=True), _SCRIPT_VOTES + 1)
    table = np.hstack([table, np.repeat(unlisted - 1, len(names) - len(LANGUAGES), axis=1)])
    if codes:
        places = {label: names.index(code) for label, code in codes.items() if code in names}
        place = np.array([places.get(label or "", -1) for label in labels])
        table[place >= 0, place[place >= 0]] += _CLEAR_LEAD
    best = table.max(axis=1)
    commonest = _commonest(table, best)
    winners = np.where(best > 0, table.argmax(axis=1), len(names))
    if commonest is not None:
        winners[table[:, commonest] > best - _CLEAR_LEAD] = commonest
    else:
        winners[:] = len(names)
    if chosen:
        own = table[:, names.index(chosen)]
        preferred = own == best if commonest is None else (own == best) & (own > table[:, commonest])
        winners[preferred] = names.index(chosen)
    names.append(UNKNOWN)
    main = chosen or (UNKNOWN if commonest is None else names[commonest])
    return main, [names[winner] for winner in winners.tolist()]


def language_mix(languages: Sequence[str]) -> dict[str, int]:
    """The number of posts in each language, the commonest first."""
    return dict(Counter(languages).most_common())


def _commonest(table: NDArray[np.int16], best: NDArray[np.int16]) -> int | None:
    """The language that leads in most posts. Languages that tie for a post share it."""
    leads = table == best[:, None]
    ties = leads.sum(axis=1)
    telling = (best > 0) & (ties < len(_LATIN.split()))
    if not telling.any():
        return None
    return int((leads[telling] / ties[telling, None]).sum(axis=0).argmax())


@compiled
def _add_votes(
    votes: NDArray[np.uint8], posts: Integers, starts: Integers, rows: Integers, table: NDArray[np.uint8]
) -> None:
    for index, post in enumerate(posts):
        own = votes[post]
        if starts[index] == starts[index + 1]:  # Without a word, its script says nothing.
            own[:] = 0
        for row in rows[starts[index] : starts[index + 1]][:_WORDS_READ]:
            for language in range(len(own) if row else 0):
                own[language] += table[row, language]


def _script(text: str) -> str:
    if text.isascii() or not _PAST_LATIN.search(text):
        return "Latin"
    if is_unspaced(text) and _mostly_unspaced(text):
        return "Chinese" if is_chinese(text) else "Japanese"
    other = _OTHER_SCRIPT.search(text)
    return other.lastgroup if other else "Latin"


def _mostly_unspaced(text: str) -> bool:
    """Whether there is a Chinese or Japanese character for each word's worth of Latin letters."""
    narrow = len(text.encode("latin-1", "ignore"))
    return 5 * (len(text) - narrow) >= narrow


@cache
def _stop_word_table() -> tuple[dict[str, int], NDArray[np.uint8]]:
    """The row of each stop word, and the languages that list it. Row 0 is for all other words."""
    rows, cells = {"": 0}, []
    for column, language in enumerate(LANGUAGES):
        words = stopwordsiso.stopwords(language)
        if language == "en":  # Its list has every country's domain, and so `de`, `la` and `es`.
            words = {word for word in words if len(word) > 2} | set(_SHORT_ENGLISH.split())
        listed = [word for word in words if word.isalpha() or not word.isascii()]
        cells += [(rows.setdefault(word, len(rows)), column) for word in listed]
    table = np.zeros((len(rows), len(LANGUAGES)), np.uint8)
    table[tuple(np.array(cells).T)] = 1
    return rows, table
