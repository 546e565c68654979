"""Who says each statement. Support is counted in voices, so that repetition buys none."""

from dataclasses import dataclass

import numpy as np

from trlda.arrays.ragged import Floats, Integers, Mask, Rows, number
from trlda.corpus.corpus import Corpus
from trlda.text.cues import Cue

FLOODING_POSTS = 3
"""An author floods a hashtag with this many times the posts of its median author."""
CORROBORATED_SHARE = 0.6
"""What only flooding authors say is quoted if this share of its bigrams is in other people's posts."""
CAMPAIGN_SHARE, LOYALTY = 0.1, 0.8
"""A campaign is a tenth of the window from a few authors, in posts that nearly all have terms of theirs."""

_FEWEST_ORDINARY = 5
_SUSPECT_VOTE = 0.05


@dataclass(frozen=True)
class Voices:
    """A voice is an author, or a distinct text where the author is unknown."""

    of_post: Integers
    """The voice of each post."""
    post_votes: Floats
    """Each voice has one vote, shared among its posts. Floods and adverts have next to none."""
    votes: Floats
    """The votes for each statement."""
    credible: Mask
    """The statements that are neither adverts nor the uncorroborated words of flooding authors."""

    def echoed(self, units: Rows) -> Mask:
        """The units, such as bigrams, that are in several credible statements or have several votes."""
        return units.totals(np.maximum(self.votes, self.credible)) > 1 + 1e-9


def count_voices(corpus: Corpus) -> Voices:
    """Weigh the posts and statements of a corpus."""
    names: dict[str, int] = {}
    of_post = np.array([names.setdefault(post.author or post.text, len(names)) for post in corpus.posts])
    posts_of_voice = np.bincount(of_post)
    named = np.zeros(len(names), np.bool_)
    named[of_post] = [bool(post.author) for post in corpus.posts]
    flooding = named & (posts_of_voice >= FLOODING_POSTS * np.median(posts_of_voice))
    flooding |= _campaigning(corpus, of_post, posts_of_voice, named & (posts_of_voice >= FLOODING_POSTS))
    # Where hardly anyone else speaks, the frequent authors are the conversation.
    flood, advert = flooding[of_post] & ((~flooding).sum() >= _FEWEST_ORDINARY), _adverts(corpus)
    post_votes = np.where(flood | advert, _SUSPECT_VOTE, 1) / posts_of_voice[of_post]

    def tally(by_post: Floats | Mask) -> Floats:
        return np.asarray(np.bincount(corpus.statement_of, by_post[corpus.post_of], len(corpus)), np.float64)

    credible = tally(~flood & ~advert) > 0
    if flood.any():
        echoed = corpus.bigrams.sums(np.minimum(corpus.bigrams.totals(credible.astype(np.float64)), 1))
        credible |= (tally(~advert) > 0) & (
            echoed >= CORROBORATED_SHARE * np.maximum(corpus.bigrams.lengths, 1)
        )
    return Voices(of_post, post_votes, tally(post_votes), credible)


def _campaigning(corpus: Corpus, of_post: Integers, posts_of_voice: Integers, frequent: Mask) -> Mask:
    """The frequent authors who push terms of their own, such as a brand."""
    least = CAMPAIGN_SHARE * len(of_post)
    if posts_of_voice[frequent].sum() < least:
        return np.zeros_like(frequent)
    said = corpus.distinct_terms.take(corpus.statement_of)
    first_sentences = np.searchsorted(corpus.post_of, np.arange(len(of_post) + 1))
    terms = Rows(said.starts[first_sentences], said.items, said.size).distinct()
    uses = terms.totals()
    terms = terms.keep((uses >= least / 2)[terms.items])
    speakers = np.bincount(
        terms.items[number(of_post[terms.owners] * terms.size + terms.items)[1]], minlength=terms.size
    )
    pushed = (uses >= 2 * speakers) & (speakers <= len(frequent) / 4)
    pushing = np.bincount(of_post, terms.sums(pushed.astype(np.float64)) > 0)
    campaigning: Mask = frequent & (pushing >= LOYALTY * posts_of_voice)
    return campaigning if posts_of_voice[campaigning].sum() >= least else np.zeros_like(frequent)


def _adverts(corpus: Corpus) -> Mask:
    """The posts with several words of selling, unless selling is what the hashtag is about."""
    selling = corpus.words.keep(corpus.cues.items & Cue.SELLING.value > 0).distinct()
    length = np.bincount(corpus.post_of, corpus.words.lengths[corpus.statement_of], len(corpus.posts))
    cues = np.bincount(corpus.post_of, selling.lengths[corpus.statement_of], len(corpus.posts))
    adverts: Mask = cues >= np.maximum(2, length / 30)
    return adverts if adverts.mean() < 0.5 else np.zeros_like(adverts)
