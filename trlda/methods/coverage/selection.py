"""The default method: one line for each of the claims that together cover most, each in its best wording."""

import numpy as np

from trlda.arrays.ragged import Floats, Integers, Mask, Rows, best_first, number
from trlda.claims.novelty import Told
from trlda.claims.support import count_votes
from trlda.keybigrams.cascade import find_key_bigrams
from trlda.methods.coverage import tuning
from trlda.methods.coverage.worth import Worth
from trlda.methods.length_budget import LengthBudget
from trlda.methods.selection import Selection, SelectionInput

_AS_GOOD = 0.92


def select_by_coverage(given: SelectionInput) -> Selection:
    """Choose statements one by one, each time the one that adds most and repeats no line."""
    claims = given.claims
    corpus, claim_of = claims.corpus, claims.groups.of_statement
    votes = count_votes(corpus, claim_of) * ~claims.spam
    keys, key_votes = _key_bigrams(given, votes)
    worth, told = Worth(given, votes, keys), Told(claims)
    budget = LengthBudget(corpus.word_counts, given.settings)
    candidates = _candidates(given, budget.fitting())
    mix = tuning.tuning_for(claims.wording.news)
    advantage = np.where(np.isin(claim_of, claim_of[given.previous]), mix.same_claim, 1)
    advantage[given.previous] *= mix.same_wording
    answers = claims.standing.answers
    lines: list[tuple[int, float]] = []

    while (candidates := candidates & budget.fitting()).any():
        values = worth.now()
        favoured = np.where(candidates, values * advantage * _owed(answers if lines else [], len(corpus)), 0)
        favoured[[line for line in given.previous if candidates[line]][:1]] *= tuning.NEXT_IN_LINE
        while candidates[best := int(favoured.argmax())] and _repeats(best, told, worth):
            candidates[best], favoured[best] = False, 0
        if not candidates[best]:
            break
        # Of near-copies that would do as well, the earliest has the credit.
        best = next(each for each in claims.near_copies(best) if favoured[each] >= _AS_GOOD * favoured[best])
        lines.append((best, float(values[best])))
        worth.say(best)
        told.add(best, len(corpus.posts))
        budget.take(best)
        candidates &= (claim_of != claim_of[best]) & ~_lone_sequels(given, best)
        answers = [answer for answer in answers if best not in answer[0]]
    # "120 people" must not be shown as a key phrase once the count is 900.
    current = corpus.distinct_bigrams.totals(votes * ~claims.standing.outdated)[keys] > key_votes / 10
    return Selection(lines, keys[current], key_votes[current])


def _owed(answers: list[tuple[set[int], int]], statements: int) -> Floats:
    """The advantage of each statement for giving a current toll, count or correction that no line has yet."""
    reports = np.ones(statements)
    for current, count in answers:
        np.maximum.at(reports, list(current), count)
    return reports**tuning.ANSWER_POWER


def _repeats(statement: int, told: Told, worth: Worth) -> bool:
    """Whether one line has said it, or the lines have between them."""
    if told.covering(statement) is not None:
        return True
    is_spent = worth.is_spent(statement, repeats_a_toll=told.has_tolls_of(statement))
    if worth.chanted[statement] or (is_spent and not told.is_unsaid(statement)):
        return not told.is_contrary(statement)
    return False


def _key_bigrams(given: SelectionInput, votes: Floats) -> tuple[Integers, Floats]:
    """Run the cascade on each statement once, and on the bigrams that are said more than once.

    The keys come with their votes, by which they are ordered.
    """
    corpus = given.claims.corpus
    bigrams, distinct = corpus.bigrams, corpus.distinct_bigrams
    repeated = distinct.totals(np.maximum(votes, votes > 0)) > 1 + 1e-9
    shared = bigrams.keep(repeated[bigrams.items] & (votes > 0)[bigrams.owners])
    items, firsts = number(shared.items)
    rows = Rows(shared.starts, items, len(firsts)).take(np.flatnonzero(shared.lengths))
    given.watch.lap("corpus")
    keys = shared.items[firsts[find_key_bigrams(rows, given.settings, given.watch)[0]]]
    support = distinct.totals(votes)
    keys = keys[best_first(support[keys])]
    return keys, support[keys]


def _candidates(given: SelectionInput, fitting: Mask) -> Mask:
    """What is true, whole and no spam. Poor lines give way too, unless there is nothing else."""
    claims = given.claims
    content = claims.groups.concepts.content
    candidates: Mask = (
        given.allowed & fitting & claims.corpus.quotable & ~claims.spam & ~claims.standing.outdated
    )
    candidates &= content.lengths > 0
    for wanted in (~claims.wording.broken, ~(claims.wording.filler & claims.wording.is_news)):
        if (candidates & wanted).any():
            candidates &= wanted
    return candidates


def _lone_sequels(given: SelectionInput, line: int) -> Mask:
    """The rest of what only a line's post says. Among many posts, one long post gets one such line."""
    claims = given.claims
    lone: Mask = claims.backing.posts.lengths[claims.groups.of_statement] == 1
    if not lone[line] or len(claims.corpus.posts) < 3 * given.settings.sentence_limit:
        return np.zeros_like(lone)
    post_of = np.append(claims.corpus.post_of, -1)[
        np.minimum(claims.corpus.firsts, len(claims.corpus.post_of))
    ]
    sequels: Mask = lone & (post_of == post_of[line])
    return sequels
