"""From key-bigrams back to the words that people wrote."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from trlda.arrays.ragged import Floats, Integers
from trlda.corpus.corpus import Corpus
from trlda.summary import KeyBigram
from trlda.text.normal_forms import normal_form
from trlda.text.words import Lexicon, fold

KEY_BIGRAMS_SHOWN = 20
_ACCENT = re.compile("[\u0300-\u036f]")


def spell_out(corpus: Corpus, keys: Integers, weights: Floats, lexicon: Lexicon) -> tuple[KeyBigram, ...]:
    """The leading key-bigrams that read as phrases, each as its first user wrote it.

    A pair that spans a stop word or a comma serves selection, and is shown only when there is no other.
    """
    keys, bigrams = keys[: 3 * KEY_BIGRAMS_SHOWN], corpus.bigrams
    may_quote = corpus.may_quote_any[bigrams.owners]
    read = cache(lambda statement: _spelt_terms(corpus.text(statement), lexicon))
    phrases: list[tuple[tuple[str, str], float]] = []
    others: list[tuple[tuple[str, str], float]] = []
    seen: set[frozenset[str]] = set()
    for key, weight in zip(keys.tolist(), weights.tolist(), strict=False):
        places = np.flatnonzero((bigrams.items == key) & may_quote)
        if not len(places):
            continue
        place, statement = int(places[0]), int(bigrams.owners[places[0]])
        first, second = read(statement)[place - bigrams.starts[statement] :][:2]
        # A number is shown only before its unit, and a pair once, whatever its order and accents.
        pair = frozenset(_ACCENT.sub("", normal_form("NFD", fold(term.text))) for term in (first, second))
        if second.text.isdigit() or pair in seen:
            continue
        if second.adjoins:
            seen.add(pair)
        (phrases if second.adjoins else others).append(((first.text, second.text), weight))
        if len(phrases) == KEY_BIGRAMS_SHOWN:
            break
    shown = phrases or others[:KEY_BIGRAMS_SHOWN]
    return tuple(KeyBigram(words, round(weight / shown[0][1], 4)) for words, weight in shown)


class _Term(NamedTuple):
    text: str
    adjoins: bool
    """Whether only a blank or a hyphen parts it from the term before."""


def _spelt_terms(text: str, lexicon: Lexicon) -> list[_Term]:
    folded = fold(text)
    written = text if len(folded) == len(text) else folded
    terms, end, term_end = [], 0, 0
    for word in lexicon.words(text):
        start = folded.find(word, end)
        end = start + len(word) if start >= 0 else end
        if not lexicon.is_stop_word(word):
            adjoins = start >= 0 and folded[term_end:start] in ("", " ", "-")
            terms.append(_Term(written[start:end] if start >= 0 else word, adjoins))
            term_end = end
    return terms
