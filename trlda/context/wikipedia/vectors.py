"""Word vectors for the cosines of equation 3, made when the index is built and kept beside it."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from trlda.context.morphology import term
from trlda.errors import UsageError
from trlda.files import open_bytes
from trlda.lang import Language

_MOST_VECTORS = 200_000
"""Of a user's file, only this many of the first, and so commonest, words are read."""

_SAMPLE_PAGES = 10_000
_SAMPLE_TERMS = 100
_DIMENSIONS = 64
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


class Sample:
    """A seeded reservoir sample of pages, on which vectors are trained."""

    def __init__(self) -> None:
        self.pages: list[Sequence[str]] = []
        self._seen = 0
        self._random = random.Random(0)

    def add(self, terms: Sequence[str]) -> None:
        """Offer the terms of one page."""
        self._seen += 1
        if len(self.pages) < _SAMPLE_PAGES:
            self.pages.append(terms[:_SAMPLE_TERMS])
        elif (at := self._random.randrange(self._seen)) < _SAMPLE_PAGES:
            self.pages[at] = terms[:_SAMPLE_TERMS]


class Vectors:
    """Word vectors by term. A term without one counts as zeros."""

    def __init__(self, terms: Sequence[str], matrix: NDArray[np.float32]) -> None:
        self._rows = {term: row for row, term in enumerate(terms)}
        self._matrix = matrix

    @classmethod
    def train(cls, sample: Sample) -> Self:
        """Word2vec on one thread, so that the same dump gives the same vectors."""
        from gensim.models import Word2Vec

        model = Word2Vec(vector_size=_DIMENSIONS, min_count=3, sg=1, epochs=3, workers=1, seed=0)
        model.build_vocab(sample.pages)
        if len(model.wv) < 2:
            return cls([], np.zeros((0, _DIMENSIONS), np.float32))
        model.train(sample.pages, total_examples=model.corpus_count, epochs=model.epochs)
        # Without their common direction, unrelated words have a cosine near 0.
        return cls(model.wv.index_to_key, model.wv.vectors - model.wv.vectors.mean(axis=0))

    @classmethod
    def read(cls, path: Path, language: Language) -> Self:
        """A fastText or word2vec file, text or binary. A stem takes the vector of its commonest word."""
        from gensim.models import KeyedVectors
        from gensim.models.fasttext import load_facebook_vectors

        with open_bytes(path) as opened:
            head = opened.head[:4096]
        try:
            if head.startswith(_FASTTEXT_MAGIC):
                loaded = load_facebook_vectors(str(path.resolve()))
            else:
                binary = any(byte < 9 or 13 < byte < 32 for byte in head)
                loaded = KeyedVectors.load_word2vec_format(
                    str(path.resolve()), binary=binary, limit=_MOST_VECTORS, unicode_errors="replace"
                )
        except (ValueError, EOFError, NotImplementedError, AssertionError) as error:
            raise UsageError(
                f"{path} is not a fastText or word2vec file ({str(error)[:80]}). Give a .vec or .bin file."
            ) from None
        rows: dict[str, int] = {}
        for row, word in enumerate(loaded.index_to_key[:_MOST_VECTORS]):
            if word and word.strip() and (stem := term(word, language)):
                rows.setdefault(stem, row)
        return cls(list(rows), loaded.vectors[list(rows.values())])

    @classmethod
    def load(cls, folder: Path) -> Self:
        """What `save` wrote. The matrix stays on disk."""
        terms = msgspec.json.decode((folder / "terms.json").read_bytes(), type=list[str])
        return cls(terms, np.asarray(np.load(folder / "vectors.npy", mmap_mode="r")))

    def save(self, folder: Path) -> None:
        """Write two files into `folder`."""
        (folder / "terms.json").write_bytes(msgspec.json.encode(list(self._rows)))
        np.save(folder / "vectors.npy", self._matrix)

    def direction(self, terms: Iterable[str]) -> NDArray[np.float32]:
        """The sum of the terms' vectors at unit length, or zeros. The product of two is their cosine."""
        total: NDArray[np.float32] = self._matrix[[self._rows[t] for t in terms if t in self._rows]].sum(
            axis=0
        )
        return total / np.float32(np.linalg.norm(total) or 1)
