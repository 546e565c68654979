"""What each statement would add to a summary, as lines are chosen."""

import numpy as np

from trlda.arrays.ragged import Floats, Integers, Rows
from trlda.claims.claims import Claims
from trlda.corpus.corpus import pair_up
from trlda.methods.coverage import tuning
from trlda.methods.coverage.coverage import SUMMARY_WORDS, Coverage, chances
from trlda.methods.selection import SelectionInput
from trlda.text.cues import Cue

_WORD_FADING, _PAIR_FADING = 0.9, 0.8
"""Readers tire of a repeated word, and more of a repeated pair, sooner than chance would have it."""
_VOTES_POWER = 0.9
_EXPIRY_SECONDS = 24 * 3600


class Worth:
    """A statement is worth the unsaid concepts, words, pairs and key-bigrams that it has, for its length.

    Each of those is worth more the more statements have it, counted by their authors and by how much they
    read as fact.
    """

    def __init__(self, given: SelectionInput, votes: Floats, keys: Integers) -> None:
        claims = given.claims
        corpus, wording, concepts = claims.corpus, claims.wording, claims.groups.concepts
        self._tuning = mix = tuning.tuning_for(wording.news)
        is_key = np.zeros(corpus.bigrams.size, np.bool_)
        is_key[keys] = True
        held = corpus.distinct_bigrams.keep(is_key[corpus.distinct_bigrams.items])
        content, pairs, voiced = concepts.content, pair_up(corpus.words).distinct(), np.minimum(votes, 1)

        places = np.bincount(corpus.statement_of, corpus.post_of / len(corpus.posts), len(corpus))
        factual = wording.factual + mix.key_bigrams * np.log1p(held.lengths)
        factual += mix.lateness * places / np.maximum(corpus.sentence_counts, 1)
        expired = mix.expiry * _dried_up(claims) * corpus.having(Cue.HEDGE | Cue.PROVISIONAL)
        evidence = votes**_VOTES_POWER * np.exp(
            mix.factual_evidence * (factual + wording.whole)
            + mix.typical_evidence * _typicality(pairs, voiced)
        )
        evidence *= SUMMARY_WORDS / max(float((evidence * corpus.words.lengths).sum()), 1e-9)

        def shared(units: Rows) -> Floats:
            return np.where(units.totals(np.maximum(votes, 1)) >= 2, 1, mix.lone_worth)

        words, phrases = chances(corpus.words.totals(evidence)), chances(pairs.totals(evidence))
        self._phrasing = [
            Coverage(corpus.distinct_words, mix.word_worth * words, _WORD_FADING * words),
            Coverage(pairs, mix.pair_worth * shared(pairs) * phrases, _PAIR_FADING * phrases),
            Coverage(held, mix.key_worth * chances(held.totals(evidence)), 0),
        ]
        worth = shared(content)
        worth *= np.where(
            concepts.is_number, tuning.NUMBER_WORTH, np.where(concepts.is_event, tuning.EVENT_WORTH, 1)
        )
        expected = content.totals(evidence)
        self._concepts = Coverage(content, worth * chances(expected, tuning.CONCEPT_FLATTENING), 0)
        self._lead_concepts = Coverage(
            content, tuning.LEAD_WORTH * worth * expected**tuning.LEAD_FLATTENING, 0
        )
        self._whole_worth = np.maximum(self._concepts.gains, 1e-9)

        self._typical = _typicality(content, voiced)
        self._log_authors = np.log(np.maximum(claims.backing.authors, 1))[claims.groups.of_statement]
        self._appeal = (
            np.exp(mix.factual_line * factual + mix.whole_line * wording.whole - expired)
            * np.maximum(votes, 1) ** mix.copies_power
        )
        self._appeal /= (corpus.words.lengths + mix.overhead) ** mix.length_power
        self._bigrams = corpus.distinct_bigrams
        # Reports all name the same time and place.
        self._may_chant = ~corpus.having(Cue.EVENT | Cue.NUMBER)
        self.chanted = np.zeros(len(corpus), np.bool_)
        """The statements that repeat a line's slogan."""
        self._lines = 0

    def now(self) -> Floats:
        """Of each statement, as the next line."""
        mix, lead = self._tuning, tuning.LEAD_FADING**self._lines
        gains = mix.concept_worth * (lead * self._lead_concepts.gains + (1 - lead) * self._concepts.gains)
        gains = np.maximum(sum((coverage.gains for coverage in self._phrasing), start=gains), 1e-9)
        unsaid = np.maximum(self._concepts.gains / self._whole_worth, 0.01)
        support_power = mix.support_power + lead**4 * (mix.lead_support_power - mix.support_power)
        standing_out = mix.typical_line * (1 + lead**4) * self._typical + support_power * self._log_authors
        worth: Floats = (
            gains * self._appeal * np.exp(standing_out + mix.unsaid_power * (1 - lead) * np.log(unsaid))
        )
        return worth

    def is_spent(self, statement: int, *, repeats_a_toll: bool) -> bool:
        """Whether the lines so far have, between them, nearly all that is worth saying in a statement."""
        least = tuning.UNSAID_BESIDE_A_TOLL if repeats_a_toll else self._tuning.least_unsaid
        least *= min(1, tuning.USUAL_LINES / max(self._lines, 1))
        return bool(self._concepts.gains[statement] < least * self._whole_worth[statement])

    def say(self, statement: int) -> None:
        for coverage in (*self._phrasing, self._concepts, self._lead_concepts):
            coverage.cover(statement)
        shared = self._bigrams.shared_with(self._bigrams[statement])
        self.chanted |= self._may_chant & (
            shared >= np.maximum(tuning.SLOGAN_BIGRAMS, tuning.SLOGAN_SHARE * self._bigrams.lengths)
        )
        self._lines += 1


def _dried_up(claims: Claims) -> Floats:
    """For each statement, from 0 while people make its claim to 1 a day after most of them did."""
    posts, backing = claims.corpus.posts, claims.backing.posts
    times = np.array([post.created_at.timestamp() for post in posts if post.created_at])
    if not len(times):
        return np.zeros(len(claims.corpus))
    # A few late reposts do not keep it alive.
    nearly_last = backing.starts[:-1] + (backing.lengths - 1) * 3 // 4
    last = np.append(backing.items, len(posts))[np.where(backing.lengths > 0, nearly_last, -1)]
    # Nor do a few stray posts, long after the rest, make everything old.
    silence = times[len(times) * 9 // 10] - times[np.minimum(last, len(times) - 1)]
    return np.asarray(np.clip(silence / _EXPIRY_SECONDS, 0, 1), np.float64)[claims.groups.of_statement]


def _typicality(rows: Rows, voiced: Floats) -> Floats:
    """The mean log frequency of each row's items, in standard deviations from that of the usual row."""
    means = rows.sums(np.log(np.maximum(rows.totals(voiced), 1))) / np.maximum(rows.lengths, 1)
    deviations: Floats = means - np.average(means, weights=voiced)
    return deviations / max(float(np.average(deviations**2, weights=voiced)) ** 0.5, 0.1)
