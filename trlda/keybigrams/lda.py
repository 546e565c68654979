"""LDA over bigrams (section III-D of the paper). Each sentence is a document."""

from dataclasses import dataclass

import numpy as np

from trlda.arrays.ragged import Floats, Integers, Rows
from trlda.keybigrams.gibbs import sample_topics
from trlda.settings import Settings


@dataclass(frozen=True)
class Topics:
    """Φ for some bigrams: bigram `i` has probability `(counts[i, k] + beta) / sizes[k]` in topic `k`."""

    counts: Floats
    sizes: Floats
    beta: float

    def distributions(self) -> Floats:
        """Each bigram's column of Φ, normalized to a distribution over the topics."""
        columns = (self.counts + self.beta) / self.sizes
        columns /= columns.sum(axis=1, keepdims=True)
        return columns


def fit_topics(sentences: Rows, bigrams: Integers, settings: Settings) -> Topics:
    """Model all the sentences, and return the part of the model that concerns the given bigrams."""
    alpha = settings.alpha or 50 / settings.topics
    fit = _variational if settings.lda == "gensim" else _gibbs
    counts, totals = fit(sentences, bigrams, alpha, settings)
    return Topics(counts, totals + sentences.size * settings.beta, settings.beta)


def _gibbs(sentences: Rows, bigrams: Integers, alpha: float, settings: Settings) -> tuple[Floats, Floats]:
    topics = settings.topics
    assigned = sample_topics(sentences, topics, alpha, settings.beta, settings.sweeps, settings.seed)
    row_of = np.full(sentences.size, len(bigrams))
    row_of[bigrams] = np.arange(len(bigrams))
    cells = np.bincount(row_of[sentences.items] * topics + assigned, minlength=(len(bigrams) + 1) * topics)
    counts = cells.reshape(-1, topics).astype(np.float64)
    return counts[:-1], counts.sum(axis=0)


def _variational(
    sentences: Rows, bigrams: Integers, alpha: float, settings: Settings
) -> tuple[Floats, Floats]:
    from gensim.models import LdaModel
    from gensim.utils import FakeDict

    documents = [
        list(zip(*(part.tolist() for part in np.unique(sentences[row], return_counts=True)), strict=True))
        for row in np.flatnonzero(sentences.lengths).tolist()
    ]
    model = LdaModel(
        num_topics=settings.topics,
        id2word=FakeDict(sentences.size),
        alpha=alpha,
        eta=settings.beta,
        random_state=settings.seed,
        eval_every=None,
        dtype=np.float64,
    )
    model.update(documents)
    expected = model.state.sstats
    return np.ascontiguousarray(expected[:, bigrams].T), expected.sum(axis=1)
