"""Which language a post is in, from its script and its stop words.

One short post is weak evidence, so a post is taken to be in the main language of the posts around it
unless another language is clearly ahead. A post that stands alone can also be judged by word frequencies.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, compress, repeat

import numpy as np
import regex
import stopwordsiso
from numpy.typing import NDArray

from trlda.arrays.jit import compiled
from trlda.arrays.ragged import Integers, Mask, offsets
from trlda.lang import Language, detectable
from trlda.lang.language import HAN_SCRIPT, JAPANESE_SCRIPT, LATIN_SCRIPT, Script
from trlda.settings import language_code
from trlda.text.cleaning import MOST_CHARACTERS
from trlda.text.markup import strip_markup
from trlda.text.scanner import Words
from trlda.text.scripts import is_chinese, is_unspaced
from trlda.text.words import spaced_words

UNKNOWN = "und"

_DETECTED = detectable()
_CODES = [language.code for language in _DETECTED]
_SCRIPTS = list(dict.fromkeys(language.script for language in _DETECTED))
_LATIN_LANGUAGES = sum(language.script == LATIN_SCRIPT for language in _DETECTED)

_WORDS_READ = 60
_SCRIPT_VOTES = 4
_CLEAR_LEAD = 2
_FREQUENCY_LEAD = 2.0
"""In Zipf units: a post's words must be a hundred times as likely as in the language that was expected."""
# Names are left out: `Los Angeles` does not make a post Spanish.
_PLAIN_WORD = regex.compile(r"^\W*\K(?<![#@])\p{L}+\b(?! \p{Lu})|(?<![\w#@])\p{Ll}+\b")
_PAST_LATIN = re.compile("[\u0370-\u1dff\u3041-\ud7af]")
_LATIN_ROW, _HAN_ROW, _JAPANESE_ROW = map(_SCRIPTS.index, (LATIN_SCRIPT, HAN_SCRIPT, JAPANESE_SCRIPT))
_OTHER_ROWS = {
    script.name: row for row, script in enumerate(_SCRIPTS) if script.spaced and script != LATIN_SCRIPT
}
_OTHER_SCRIPT = regex.compile("|".join(rf"(?P<{name}>\p{{{name}}}{{3}})" for name in _OTHER_ROWS))


def _script_votes(seen: Script, own: Script) -> int:
    """The votes that a post in the script `seen` gives to a language that is written in `own`."""
    if seen == own:
        # Such a post may also hold Latin words, whose votes must not outweigh its script.
        return 2 * _SCRIPT_VOTES if seen.name in _OTHER_ROWS else _SCRIPT_VOTES
    # Japanese may be written in Han characters alone.
    return _SCRIPT_VOTES - 1 if (seen, own) == (HAN_SCRIPT, JAPANESE_SCRIPT) else 0


_SCRIPT_TABLE = np.array(
    [[_script_votes(script, language.script) for language in _DETECTED] for script in _SCRIPTS], np.uint8
)
_IS_SPACED = np.array([script.spaced for script in _SCRIPTS])


def main_language(texts: Sequence[str], likely: str | None = None) -> str:
    """The commonest language among some texts, or `und`. The `likely` one breaks ties."""
    votes, _, _ = language_votes([[text.replace("\n", " ")] for text in texts])
    return assign_languages(votes, [likely] * len(texts))[0]


def post_language(
    text: str, expected: Language, among: Sequence[Language], zipf: Callable[[str, Language], float]
) -> Language:
    """The language of a single post, or `expected` if it shows none of those it may be `among`.

    One post has few stop words, so the language in which its words are commonest gets the votes of a
    platform's label. `zipf` gives a word's log frequency: the word lists are not part of the core install.
    """
    text = text[:MOST_CHARACTERS]
    words = [word.lower() for word in _PLAIN_WORD.findall(strip_markup(text))]
    scores = {
        language: sum(zipf(word, language) for word in words) + _FREQUENCY_LEAD * (language is expected)
        for language in among
        if words and language.script.spaced
    }
    found = main_language([text], max(scores, key=scores.__getitem__, default=expected).code)
    return next((language for language in among if language.code == found), expected)


def language_votes(posts: Sequence[Sequence[str]]) -> tuple[list[bytes], Mask, Words]:
    """For each post, given as its sentences, a byte of votes for each detectable language.

    Words are found on the way, and returned for reuse: which posts are written with spaces, and the words
    of their sentences.
    """
    scripts = np.array([_script_row(" ".join(sentences)) for sentences in posts], np.int64)
    spaced = _IS_SPACED[scripts]
    read = list(compress(posts, spaced.tolist()))
    words = spaced_words(list(chain.from_iterable(read)))
    starts = words.rows.starts[offsets(np.fromiter(map(len, read), np.int64, len(read)))]
    rows, table = _stop_word_table()
    listed = np.fromiter(map(rows.get, words.vocabulary, repeat(0)), np.int64, len(words.vocabulary))
    votes = _SCRIPT_TABLE[scripts]
    _add_votes(votes, np.flatnonzero(spaced), starts, listed[words.rows.items], table)
    packed, width = votes.tobytes(), len(_CODES)
    return [packed[start : start + width] for start in range(0, len(packed), width)], spaced, words


def assign_languages(
    votes: Sequence[bytes], labels: Sequence[str | None], chosen: str | None = None
) -> tuple[str, list[str]]:
    """The language to summarize, and that of each post.

    `labels` are the platform's. Many only give the language of the author's app, so a label counts as
    votes and the text can overrule it.
    """
    table = np.frombuffer(b"".join(votes), np.uint8).reshape(-1, len(_CODES)).astype(np.int16)
    codes = {label: language_code(label) for label in dict.fromkeys(labels) if label}
    names = list(dict.fromkeys([*_CODES, *(code for code in codes.values() if len(code) == 2)]))
    if chosen and chosen not in names:
        names.append(chosen)
    # A language that only a label names has no stop words to vote for it, so it starts close behind.
    unlisted = np.minimum(table.max(axis=1, keepdims=True), _SCRIPT_VOTES + 1)
    table = np.hstack([table, np.repeat(unlisted - 1, len(names) - len(_CODES), axis=1)])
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
    decisive = (best > 0) & (ties < _LATIN_LANGUAGES)
    if not decisive.any():
        return None
    return int((leads[decisive] / ties[decisive, None]).sum(axis=0).argmax())


@compiled
def _add_votes(
    votes: NDArray[np.uint8], posts: Integers, starts: Integers, rows: Integers, table: NDArray[np.uint8]
) -> None:
    for index, post in enumerate(posts):
        own = votes[post]
        if starts[index] == starts[index + 1]:  # A post without words gets no votes.
            own[:] = 0
        for row in rows[starts[index] : starts[index + 1]][:_WORDS_READ]:
            for language in range(len(own) if row else 0):
                own[language] += table[row, language]


def _script_row(text: str) -> int:
    if text.isascii() or not _PAST_LATIN.search(text):
        return _LATIN_ROW
    if is_unspaced(text) and _mostly_unspaced(text):
        return _HAN_ROW if is_chinese(text) else _JAPANESE_ROW
    other = _OTHER_SCRIPT.search(text)
    return _OTHER_ROWS[other.lastgroup] if other else _LATIN_ROW


def _mostly_unspaced(text: str) -> bool:
    """Whether there is a Chinese or Japanese character for each word's worth of Latin letters."""
    narrow = len(text.encode("latin-1", "ignore"))
    return 5 * (len(text) - narrow) >= narrow


@cache
def _stop_word_table() -> tuple[dict[str, int], NDArray[np.uint8]]:
    """The row of each stop word, and the languages that list it. Row 0 is for all other words."""
    rows, cells = {"": 0}, []
    for column, language in enumerate(_DETECTED):
        words = stopwordsiso.stopwords(language.code)
        if language.short_stop_words is not None:
            words = {word for word in words if len(word) > 2} | language.short_stop_words
        listed = [word for word in words if word.isalpha() or not word.isascii()]
        cells += [(rows.setdefault(word, len(rows)), column) for word in listed]
    table = np.zeros((len(rows), len(_CODES)), np.uint8)
    table[tuple(np.array(cells).T)] = 1
    return rows, table
