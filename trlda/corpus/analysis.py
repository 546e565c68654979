"""Everything that is learnt from the text of one post, done once and kept compactly."""

import sys
from collections import OrderedDict
from collections.abc import Sequence
from functools import reduce
from itertools import chain, compress, count, filterfalse, pairwise, repeat

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from trlda.arrays.ragged import Integers, Mask, Rows, offsets
from trlda.post import Post
from trlda.settings import Settings, language_code
from trlda.text.cleaning import post_sentences
from trlda.text.cues import Cue, cue_words
from trlda.text.detect_language import assign_languages, language_votes
from trlda.text.markup import CUT
from trlda.text.scanner import Words
from trlda.text.scripts import is_unspaced
from trlda.text.tolls import tolls_of_all
from trlda.text.wordlists import read_words
from trlda.text.words import Lexicon

FACTS = np.dtype(
    [("words", "i2"), ("blanks", "i2"), ("cut", "?"), ("loud", "?"), ("closed", "?"), ("tolls", "i4", 3)]
)
"""One record for each sentence. It is loud with a `?` or `!`, and closed if a full stop ends it."""

_ENTRY_BYTES = 360  # The analysis, its tuple, three bytes objects and a place in the cache, when empty.


class Analysis(Struct, gc=False):
    """One post. Its words are coded only once it is summarized, as stems depend on the language."""

    sentences: tuple[str, ...]
    votes: bytes
    """The evidence for each language."""
    coded_as: str | None = None
    """The language that `codes` and `facts` are for."""
    codes: bytes = b""
    """An int64 for each word: a hash of its stem, above one byte of cues."""
    facts: bytes = b""
    size: int = 0
    """The bytes that it is counted at in the cache."""


class Analyzer:
    """Analyses posts, and keeps the most recently used analyses within a budget of bytes."""

    def __init__(self, settings: Settings, cache_bytes: int) -> None:
        self.cached_bytes = 0
        self._settings = settings
        self._budget = cache_bytes
        self._cache: OrderedDict[str, Analysis] = OrderedDict()
        self._lexicons: dict[str, Lexicon] = {}
        self._word_lists = read_words(settings.dictionary), read_words(settings.stop_words)

    def lexicon(self, language: str) -> Lexicon:
        """The words of a language, with the user's own."""
        if language not in self._lexicons:
            self._lexicons[language] = Lexicon(language, self._settings.tokenizer, *self._word_lists)
        return self._lexicons[language]

    def analyse(self, posts: Sequence[Post]) -> tuple[str, list[str], list[Analysis]]:
        """The language to summarize, each post's language, and each post's analysis."""
        texts = [post.text for post in posts]
        by_text = {text: self._cache[text] for text in texts if text in self._cache}
        unread = [text for text in dict.fromkeys(texts) if text not in by_text]
        cleaned = [tuple(post_sentences(text)) for text in unread]
        votes, spaced, words = language_votes(cleaned)
        by_text.update(zip(unread, map(Analysis, cleaned, votes), strict=True))
        analyses = list(map(by_text.__getitem__, texts))
        chosen = self._settings.language and language_code(self._settings.language)
        language, languages = assign_languages(
            [analysis.votes for analysis in analyses], [post.language for post in posts], chosen
        )
        uncoded = {
            text: analysis
            for text, analysis, own in zip(texts, analyses, languages, strict=True)
            if own == language and analysis.coded_as != language
        }
        if uncoded:
            scanned = chain.from_iterable(compress(cleaned, spaced.tolist()))
            _code(list(uncoded.values()), self.lexicon(language), dict(zip(scanned, count())), words)
        if self._budget:
            self._keep(by_text, uncoded)
        return language, languages, analyses

    def limit(self, cache_bytes: int) -> None:
        """Set the budget, and drop the least recently used analyses that exceed it."""
        self._budget = cache_bytes
        while self.cached_bytes > cache_bytes:
            self.cached_bytes -= self._cache.popitem(last=False)[1].size

    def _keep(self, by_text: dict[str, Analysis], recoded: dict[str, Analysis]) -> None:
        for text, analysis in by_text.items():
            if not analysis.size or text in recoded:
                size = _ENTRY_BYTES + len(analysis.votes) + len(analysis.codes) + len(analysis.facts)
                size += sum(map(sys.getsizeof, analysis.sentences), sys.getsizeof(text))
                self.cached_bytes += size - analysis.size
                analysis.size = size
                self._cache[text] = analysis
            self._cache.move_to_end(text)
        self.limit(self._budget)


def code_words(words: list[str], lexicon: Lexicon) -> Integers:
    """The code of each word. Words with the same stem have the same code above the lowest byte."""
    if not words:
        return np.empty(0, np.int64)
    data = np.frombuffer(" ".join([*lexicon.stems(words), ""]).encode(), np.uint8)
    stems = Rows(np.append(0, np.flatnonzero(data == ord(" ")) + 1), data.astype(np.int64), 256)
    initials = data[stems.starts[:-1]]
    stop = np.fromiter(map(lexicon.is_stop_word, words), np.bool_, len(words))
    cues = np.fromiter(map(cue_words(lexicon.language).get, words, repeat(0)), np.int64, len(words))
    cues |= (
        stop * Cue.STOP.value
        | (initials == ord("@")) * Cue.NAME.value
        | (initials <= ord("9")) * Cue.NUMBER.value
    )
    # A stop word is never the same as a content word, even if their stems are.
    codes: Integers = (stems.fingerprints() << 1 | stop) << 8 | cues
    return codes


def _code(analyses: list[Analysis], lexicon: Lexicon, scanned: dict[str, int], known: Words) -> None:
    """Fill in the codes and facts of many posts at once. `scanned` sentences have a line in `known`."""
    groups = [analysis.sentences for analysis in analyses]
    sentences = list(chain.from_iterable(groups))
    lines = np.fromiter(map(scanned.get, sentences, repeat(-1)), np.int64, len(sentences))
    # A post in a script with spaces may still have a few Chinese words to cut.
    if is_unspaced("".join(filterfalse(str.isascii, known.vocabulary))):
        han = known.rows.sums(np.fromiter(map(is_unspaced, known.vocabulary), np.float64))
        lines[np.append(han, 0)[lines] > 0] = -1
    rest = lexicon.words_of_all(list(compress(sentences, (lines < 0).tolist())))
    words = known.take(lines[lines >= 0]).interleaved(rest, lines >= 0)
    codes = code_words(words.vocabulary, lexicon)[words.rows.items].tobytes()
    facts = _facts(sentences, words, lexicon.language).tobytes()
    starts = offsets(np.fromiter(map(len, groups), np.int64, len(groups)))
    code_spans = pairwise((8 * words.rows.starts[starts]).tolist())
    fact_spans = pairwise((FACTS.itemsize * starts).tolist())
    for analysis, (start, end), (first, last) in zip(analyses, code_spans, fact_spans, strict=True):
        analysis.coded_as, analysis.codes, analysis.facts = (
            lexicon.language,
            codes[start:end],
            facts[first:last],
        )


def _facts(sentences: list[str], words: Words, language: str) -> NDArray[np.void]:
    points = np.frombuffer("".join(sentences).encode("utf-32-le", "surrogatepass"), np.uint32)
    starts = offsets(np.fromiter(map(len, sentences), np.int64, len(sentences)))

    def among(found: NDArray[np.uint32], marks: str) -> Mask:
        return np.asarray(reduce(np.logical_or, (found == ord(mark) for mark in marks)))

    def counted(marks: str) -> Integers:
        return np.diff(np.searchsorted(np.flatnonzero(among(points, marks)), starts))

    facts = np.empty(len(sentences), FACTS)
    facts["words"], facts["blanks"], facts["loud"] = words.rows.lengths, counted(" "), counted("?!？！")
    facts["cut"], facts["closed"] = among(points[starts[1:] - 1], CUT), among(points[starts[1:] - 1], ".。")
    facts["tolls"] = tolls_of_all(sentences, words, language)
    return facts
