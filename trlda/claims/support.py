"""Who stands behind each claim. Support is counted in authors, so that repetition buys none."""

from dataclasses import dataclass

import numpy as np

from trlda.arrays.ragged import Floats, Integers, Rows, members, number
from trlda.corpus.corpus import Corpus


@dataclass(frozen=True)
class Backing:
    """The posts and authors behind each claim."""

    posts: Rows
    """Those of each claim, oldest first."""
    authors: Integers
    """How many wrote or reposted them."""

    @classmethod
    def of(cls, corpus: Corpus, claim_of: Integers, claims: int) -> "Backing":
        """`claim_of` has the claim of each statement."""
        sentences = members(claim_of[corpus.statement_of], claims)
        posts = Rows(sentences.starts, corpus.post_of[sentences.items], len(corpus.posts)).distinct()
        return cls(posts, Rows(posts.starts, corpus.author_of[posts.items], posts.size).distinct().lengths)


def count_votes(corpus: Corpus, claim_of: Integers) -> Floats:
    """The votes for each statement. An author of n posts has √n, and at most one for a claim."""
    authors = corpus.author_of[corpus.post_of]
    pairs, _ = number(claim_of[corpus.statement_of] * len(corpus.posts) + authors)
    shares = 1 / np.maximum(np.sqrt(np.bincount(corpus.author_of))[authors], np.bincount(pairs)[pairs])
    return np.asarray(np.bincount(corpus.statement_of, shares, len(corpus)), np.float64)
