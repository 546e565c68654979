"""Everything that is learnt from the text of one post, done once and kept compactly."""

import sys
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain, compress, count, filterfalse, pairwise, repeat

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from trlda.arrays.ragged import Integers, Mask, Rows, offsets
from trlda.post import Post
from trlda.settings import Settings, language_code
from trlda.text.cleaning import post_sentences, writers
from trlda.text.cues import Cue, cues_of
from trlda.text.detect_language import assign_languages, language_votes
from trlda.text.markup import CUT
from trlda.text.scanner import Words
from trlda.text.scripts import is_unspaced
from trlda.text.tolls import Toll, tolls_of_all
from trlda.text.wordlists import read_words
from trlda.text.words import Lexicon, spaced_words

FACTS = np.dtype([("words", "i2"), ("blanks", "i2"), ("cut", "?"), ("asks", "?"), ("exclaims", "?")])
"""One record for each sentence."""

_ENTRY_BYTES = 400  # The analysis, its tuple, four bytes objects and a place in the cache, when empty.
_TOLL_BYTES = 250


class Analysis(Struct, gc=False):
    """One post. Its words are coded only once it is summarized, as stems depend on the language."""

    sentences: tuple[str, ...]
    writers: tuple[str | None, ...]
    """Empty, or for each sentence whose words it relays: see `trlda.text.cleaning.writers`."""
    votes: bytes
    """The evidence for each language."""
    coded_as: str | None = None
    """The language that the fields below are for."""
    codes: bytes = b""
    """An int64 for each word: a hash of its stem."""
    cues: bytes = b""
    """A uint32 for each word."""
    facts: bytes = b""
    tolls: tuple[tuple[int, tuple[Toll, ...]], ...] = ()
    """The sentences that give any, by their place in the post."""
    size: int = 0
    """The bytes that it is counted at in the cache."""


@dataclass(frozen=True)
class AnalysedPosts:
    """The posts of a topic that are in the language to summarize, oldest first."""

    posts: list[Post]
    analyses: list[Analysis]
    known: Analysis
    """Its sentences are what the reader knows already."""
    lexicon: Lexicon
    languages: list[tuple[Post, str]]
    """All the topic's posts, each with its language."""

    @property
    def language(self) -> str:
        return self.lexicon.language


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

    def analyse(self, posts: Sequence[Post], known: Sequence[str]) -> AnalysedPosts:
        """Choose the language, and analyse its posts and some `known` texts of one sentence each."""
        texts = [post.text for post in posts]
        by_text = {text: self._cache[text] for text in texts if text in self._cache}
        unread = [text for text in dict.fromkeys(texts) if text not in by_text]
        cleaned = [tuple(post_sentences(text)) for text in unread]
        votes, spaced, words = language_votes(cleaned)
        by_text.update(zip(unread, map(Analysis, cleaned, map(writers, unread), votes), strict=True))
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
        told = Analysis(tuple(" ".join(text.split()) or "-" for text in known), (), b"")
        _code([told], self.lexicon(language), {}, spaced_words([]))
        kept = [own == language for own in languages]
        return AnalysedPosts(
            list(compress(posts, kept)),
            list(compress(analyses, kept)),
            told,
            self.lexicon(language),
            list(zip(posts, languages, strict=True)),
        )

    def limit(self, cache_bytes: int) -> None:
        """Set the budget, and drop the least recently used analyses that exceed it."""
        self._budget = cache_bytes
        while self.cached_bytes > cache_bytes:
            self.cached_bytes -= self._cache.popitem(last=False)[1].size

    def _keep(self, by_text: dict[str, Analysis], recoded: dict[str, Analysis]) -> None:
        for text, analysis in by_text.items():
            if not analysis.size or text in recoded:
                size = _ENTRY_BYTES + _TOLL_BYTES * len(analysis.tolls)
                size += sum(map(len, (analysis.votes, analysis.codes, analysis.cues, analysis.facts)))
                size += sum(map(sys.getsizeof, analysis.sentences), sys.getsizeof(text))
                self.cached_bytes += size - analysis.size
                analysis.size = size
                self._cache[text] = analysis
            self._cache.move_to_end(text)
        self.limit(self._budget)


def _hash_stems(words: list[str], cues: Integers, lexicon: Lexicon) -> Integers:
    """A hash of each word's stem. A stop word never has that of a content word."""
    if not words:
        return np.empty(0, np.int64)
    data = np.frombuffer(" ".join([*lexicon.stems(words), ""]).encode(), np.uint8)
    stems = Rows(np.append(0, np.flatnonzero(data == ord(" ")) + 1), data.astype(np.int64), 256)
    codes: Integers = stems.fingerprints() << 1 | cues & Cue.STOP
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
    cues = cues_of(words, lexicon)
    codes = _hash_stems(words.vocabulary, cues, lexicon)[words.rows.items].tobytes()
    all_cues, facts = cues[words.rows.items].astype(np.uint32).tobytes(), _facts(sentences, words).tobytes()
    starts = offsets(np.fromiter(map(len, groups), np.int64, len(groups)))
    word_spans = pairwise(words.rows.starts[starts].tolist())
    fact_spans = pairwise((FACTS.itemsize * starts).tolist())
    for analysis, (start, end), (first, last) in zip(analyses, word_spans, fact_spans, strict=True):
        analysis.coded_as, analysis.facts, analysis.tolls = lexicon.language, facts[first:last], ()
        analysis.codes, analysis.cues = codes[8 * start : 8 * end], all_cues[4 * start : 4 * end]
    tolls = tolls_of_all(sentences, words, lexicon)
    for (line, found), post in zip(
        tolls.items(), np.searchsorted(starts, list(tolls), "right") - 1, strict=True
    ):
        analyses[post].tolls += ((line - int(starts[post]), found),)


def _facts(sentences: list[str], words: Words) -> NDArray[np.void]:
    points = np.frombuffer("".join(sentences).encode("utf-32-le", "surrogatepass"), np.uint32)
    starts = offsets(np.fromiter(map(len, sentences), np.int64, len(sentences)))

    def among(found: NDArray[np.uint32], marks: str) -> Mask:
        return np.asarray(reduce(np.logical_or, (found == ord(mark) for mark in marks)))

    def counted(marks: str) -> Integers:
        return np.diff(np.searchsorted(np.flatnonzero(among(points, marks)), starts))

    facts = np.empty(len(sentences), FACTS)
    facts["words"], facts["blanks"] = words.rows.lengths, counted(" ")
    facts["asks"], facts["exclaims"] = counted("?？"), counted("!！")
    facts["cut"] = among(points[starts[1:] - 1], CUT)
    return facts
