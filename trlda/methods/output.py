"""From chosen statements and bigrams back to the words and posts that people wrote."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from trlda.arrays.ragged import Floats, Integers
from trlda.claims.novelty import History
from trlda.corpus.corpus import Corpus
from trlda.methods.selection import Choice
from trlda.summary import KeyBigram, Sentence
from trlda.text.words import Lexicon, fold

KEY_BIGRAMS_SHOWN = 20
_ACCENT = re.compile("[\u0300-\u036f]")


def quote(corpus: Corpus, choices: Sequence[Choice], history: History) -> tuple[Sentence, ...]:
    """Each choice in the words of the earliest post that says it, an original before any repost."""
    sentences: list[Sentence] = []
    top = max((choice.score for choice in choices), default=0) or 1
    score = 1.0
    for choice in choices:
        places = np.flatnonzero(corpus.statement_of == choice.statement).tolist()
        place = next((at for at in places if not corpus.posts[corpus.post_of[at]].repost_of), places[0])
        post, text = corpus.posts[corpus.post_of[place]], corpus.texts[place]
        score = min(score, choice.score / top) if sentences else score
        sentences.append(
            Sentence(
                text=text,
                post_id=post.id,
                author=post.author,
                created_at=post.created_at,
                url=post.url,
                source=post.source,
                repost_of=post.repost_of,
                score=round(score, 4),
                copies=len(np.unique(corpus.post_of[choice.copies[corpus.statement_of]])),
                new=choice.turns or not history.said(text),
            )
        )
    return tuple(sentences)


def spell_out(corpus: Corpus, keys: Integers, weights: Floats, lexicon: Lexicon) -> tuple[KeyBigram, ...]:
    """The leading key-bigrams that read as phrases, each as its first user wrote it.

    A pair that spans a stop word or a comma serves selection, and is shown only when there is no other.
    """
    keys, bigrams = keys[: 3 * KEY_BIGRAMS_SHOWN], corpus.bigrams
    read = cache(lambda statement: _spelt_terms(corpus.text(statement), lexicon))
    phrases: list[tuple[tuple[str, str], float]] = []
    others: list[tuple[tuple[str, str], float]] = []
    seen: set[frozenset[str]] = set()
    for key, weight in zip(keys.tolist(), weights.tolist(), strict=False):
        place = int((bigrams.items == key).argmax())
        statement = int(np.searchsorted(bigrams.starts, place, "right")) - 1
        first, second = read(statement)[place - bigrams.starts[statement] :][:2]
        # A number is shown only before its unit, and a pair once, whatever its order and accents.
        pair = frozenset(_ACCENT.sub("", normalize("NFD", fold(term.text))) for term in (first, second))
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
