"""How well each statement would read as a line of a summary."""

from dataclasses import dataclass

import numpy as np

from trlda.arrays.ragged import Floats, Mask, Rows
from trlda.claims.concepts import Concepts
from trlda.corpus.corpus import Corpus
from trlda.text.cues import Cue

CUE_WEIGHTS = {
    Cue.EVENT: 0.55,
    Cue.NUMBER: 0.25,
    Cue.LABEL: 0.2,
    Cue.MENTION: -0.1,
    Cue.SELLING: -0.3,
    Cue.HEDGE: -0.4,
    Cue.ADDRESS: -0.5,
    Cue.POINTER: -0.7,
    Cue.PERSONAL: -0.8,
    Cue.SYMPATHY: -0.9,
}
"""What a word with each cue adds to the log odds that a statement reports a fact. The rest are like these."""
SECOND_EVENT, TOLL, NAME, FULL_STOP = 0.3, 0.3, 0.2, 0.2
EXCLAMATION, QUESTION, LOWER_CASE = -0.2, -0.6, -0.4
ODD_WORDS = -1.0
"""For a statement made wholly of words that no other has."""
COMPANY = 0.35
"""For each standard deviation by which other statements with its words read as fact."""
FRAGMENT = -0.5
"""For each concept under five, the hashtag's aside. Needing the sentence before costs half as much again."""

_FEWEST_WORDS = 4


@dataclass(frozen=True)
class Wording:
    """What the words of each statement show, whoever says it."""

    news: float
    """How much the topic is news. It is 1 while the share of personal statements exceeds that of events by
    up to 0.3, and falls to 0 at 0.5."""
    factual: Floats
    """How much it reads as a report of fact."""
    whole: Floats
    """0 if it stands alone, and less for a fragment."""
    filler: Mask
    """It is only sympathy, a personal remark, or a pointer to a broadcast or picture."""
    broken: Mask
    """It is a scrap, a scream, one word over and over or the bare hashtag, or needs the sentence before."""

    @classmethod
    def of(cls, corpus: Corpus, concepts: Concepts) -> "Wording":
        content, facts = concepts.content, corpus.facts
        texts = [corpus.texts[first] for first in corpus.firsts.tolist()]
        has_toll = np.zeros(len(corpus), np.bool_)
        has_toll[list(corpus.tolls)] = [tolls[0].is_sure for tolls in corpus.tolls.values()]
        factual = (
            sum(weight * corpus.having(cue) for cue, weight in CUE_WEIGHTS.items())
            + SECOND_EVENT * (corpus.count(Cue.EVENT) > 1)
            + TOLL * has_toll
            + NAME * (content.sums(concepts.is_name.astype(np.float64)) > 0)
            + FULL_STOP * np.array([text[-1] in ".。" for text in texts])
            + LOWER_CASE * np.array([text[0].islower() for text in texts])
            + EXCLAMATION * facts["exclaims"]
            + QUESTION * facts["asks"]
            + ODD_WORDS
            * content.sums(
                (content.totals(np.where(corpus.sentence_counts > 2, 2.0, 1)) == 1).astype(np.float64)
            )
            / np.maximum(content.lengths, 1)
        )
        factual += COMPANY * _company(content, concepts.rarity, factual)
        beyond_hashtag = content.lengths - content.shared_with(content[corpus.known[0]])
        dependent = corpus.starts_with(Cue.DEPENDENT)
        whole = FRAGMENT * (
            np.maximum(0, 5 - beyond_hashtag) + 1.5 * (dependent | corpus.starts_with(Cue.MENTION))
        )
        chatter = corpus.having(Cue.PERSONAL | Cue.ADDRESS).mean() - corpus.having(Cue.EVENT).mean()
        news = float(np.clip((0.5 - chatter) / 0.2, 0, 1))
        filler = corpus.having(Cue.SYMPATHY | Cue.PERSONAL) | (corpus.count(Cue.POINTER) > 1)
        filler &= ~corpus.having(Cue.EVENT | Cue.NUMBER)
        broken = (
            dependent
            | (content.lengths < 2)
            | (beyond_hashtag == 0)
            | ((corpus.words.lengths < _FEWEST_WORDS) & ~corpus.having(Cue.EVENT))
            | (corpus.terms.lengths > 2 * content.lengths)
            | _screams(corpus.words)
        )
        return cls(news, factual, whole, filler, broken)

    @property
    def is_news(self) -> bool:
        return self.news > 0.5


def _company(content: Rows, rarity: Floats, factual: Floats) -> Floats:
    """Words that no list has, such as "wreckage", show their kind by the other statements that use them."""
    uses, own = content.totals(), factual - factual.mean()
    weights = rarity * (uses > 1) / (uses + 2)
    others = content.sums(content.totals(own) * weights) - own * content.sums(weights)
    others /= np.maximum(content.lengths, 1)
    deviations: Floats = (others - others.mean()) / max(float(others.std()), 0.1)
    return deviations


def _screams(words: Rows) -> Mask:
    """The statements with one word three times running, which is how a long 啊啊啊 is cut."""
    thrice = (words.items[2:] == words.items[1:-1]) & (words.items[2:] == words.items[:-2])
    thrice &= words.owners[2:] == words.owners[:-2]
    return np.bincount(words.owners[2:][thrice], minlength=len(words)) > 0
