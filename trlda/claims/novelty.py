"""What the reader has been told already: the hashtag, and the previous summary."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from trlda.arrays.ragged import Integers, Mask
from trlda.claims.similarity import REPEAT_OVERLAP, Similarity
from trlda.corpus.analysis import code_words
from trlda.corpus.corpus import Corpus
from trlda.summary import Sentence
from trlda.text.cues import Cue
from trlda.text.tolls import read_tolls
from trlda.text.words import Lexicon


@dataclass(frozen=True)
class Incumbent:
    """A previous line that the window still says."""

    statement: int
    """The line itself or, if its posts are gone, the earliest near-copy."""
    copies: Mask


class History:
    """The previous lines, by their words alone: their posts may be gone, and must then not be quoted."""

    def __init__(self, previous: Sequence[Sentence], hashtag: str | None, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._lines = {sentence.text: self._read(sentence.text) for sentence in previous if sentence.text}
        self._hashtag = self._read(hashtag or "")[0]

    def given(self, corpus: Corpus) -> Integers:
        """The terms of the hashtag, which the reader knows before the first line."""
        return np.flatnonzero(np.isin(corpus.codes, np.fromiter(self._hashtag, np.int64)))

    def incumbents(self, corpus: Corpus, similarity: Similarity) -> list[Incumbent]:
        """The previous lines that can be kept, in their order."""
        wanted = np.array([code for terms, _, _ in self._lines.values() for code in terms], np.int64)
        present = np.flatnonzero(np.isin(corpus.codes, wanted))
        number_of = dict(zip(corpus.codes[present].tolist(), present.tolist(), strict=True))
        incumbents = []
        for text, (terms, _, denies) in self._lines.items():
            known = np.array([number_of[code] for code in terms if code in number_of], np.int64)
            copies = similarity.copies_of(known, len(terms), denies)
            if found := np.flatnonzero(copies).tolist():
                same = (statement for statement in found if corpus.text(statement) == text)
                incumbents.append(Incumbent(next(same, found[0]), copies))
        return incumbents

    def said(self, text: str) -> bool:
        """Whether a previous line had most of this sentence's terms, its figures and its sense."""
        if not self._lines or text in self._lines:
            return bool(self._lines)
        terms, figures, denies = self._read(text)
        return any(
            len(terms & old_terms) >= REPEAT_OVERLAP * len(terms)
            and figures <= old_figures
            and denies == denied
            for old_terms, old_figures, denied in self._lines.values()
        )

    def _read(self, text: str) -> tuple[set[int], set[object], bool]:
        words = self._lexicon.words(text)
        codes = code_words(words, self._lexicon).tolist()
        terms = {code >> 8 for code in codes if not code & Cue.STOP.value}
        figures: set[object] = {code for code in codes if code & Cue.NUMBER.value}
        figures.update(toll for toll in enumerate(read_tolls(text, words, self._lexicon.language)) if toll[1])
        return terms, figures, any(code & Cue.NEGATION.value for code in codes)
