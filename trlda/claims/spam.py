"""Adverts and floods. They are never quoted, and have no say in what is important."""

import re

import numpy as np

from trlda.arrays.ragged import Floats, Integers, Mask, Rows
from trlda.claims.concepts import Concepts
from trlda.corpus.corpus import Corpus
from trlda.text.cues import Cue

SELLING_SIGNS = 3
"""An advert has this many words of selling, and a link or a price counts as one. A long post needs more."""
PUSHED_USES = 6
"""A concept is pushed if it has this many uses, and twice as many as it has authors."""
OWN_SHARE = 0.6
"""A flood has such a concept, and this share of its concepts are repeated by frequent authors alone."""

_WORDS_A_SIGN = 30
_FREQUENT_POSTS = 3
_LINK_OR_PRICE = re.compile(r"http|网页链接|\d ?[%％元折€]|[$£¥￥€]\d")


def find_spam(corpus: Corpus, concepts: Concepts) -> Mask:
    """The statements that only adverts have, and those that a few authors repeat off the topic.

    Posting often is no sign of spam, and a sentence that tells of harm or gives a warning is never a flood.
    """
    genuine = np.bincount(corpus.statement_of, ~_adverts(corpus)[corpus.post_of], len(corpus)) > 0
    spam: Mask = (~genuine & (corpus.sentence_counts > 0)) | _floods(corpus, concepts)
    # Where nearly everything is selling, selling is the topic.
    return spam if spam[corpus.statement_of].mean() < 0.8 else np.zeros_like(spam)


def _adverts(corpus: Corpus) -> Mask:
    def by_post(by_statement: Integers) -> Floats:
        totals = np.bincount(corpus.post_of, by_statement[corpus.statement_of], len(corpus.posts))
        return np.asarray(totals, np.float64)

    signs = by_post(corpus.words.keep(corpus.cues.items & Cue.SELLING > 0).distinct().lengths)
    for post in np.flatnonzero(signs == SELLING_SIGNS - 1).tolist():
        signs[post] += bool(_LINK_OR_PRICE.search(corpus.posts[post].text))
    needed = np.maximum(SELLING_SIGNS, by_post(corpus.words.lengths) / _WORDS_A_SIGN)
    adverts: Mask = signs >= needed + by_post(corpus.count(Cue.EVENT))
    return adverts


def _floods(corpus: Corpus, concepts: Concepts) -> Mask:
    content, author_of = concepts.content, corpus.author_of[corpus.post_of]
    posts_of_author = np.bincount(corpus.author_of)
    frequent = posts_of_author[author_of] >= _FREQUENT_POSTS
    if not frequent.any():
        return np.zeros(len(corpus), np.bool_)
    holders = content.take(corpus.statement_of).transposed
    uses = holders.lengths
    authors = Rows(holders.starts, author_of[holders.items], len(posts_of_author)).distinct().lengths
    own = (holders.sums(frequent.astype(np.float64)) >= 0.9 * uses) & (authors <= len(posts_of_author) / 4)
    pushed = own & (uses >= np.maximum(PUSHED_USES, 2 * authors))
    # One author may well give a warning a few times.
    repeated = own & (uses >= np.where(authors > 1, _FREQUENT_POSTS, PUSHED_USES))
    floods: Mask = content.sums(repeated.astype(np.float64)) >= OWN_SHARE * content.lengths
    floods &= (content.sums(pushed.astype(np.float64)) > 0) & ~corpus.having(Cue.EVENT)
    return floods
