"""Each claim in its clearest wording."""

from itertools import islice

import numpy as np
from msgspec.structs import asdict

from trlda.arrays.ragged import best_first
from trlda.claims.claims import Claims
from trlda.claims.novelty import PreviousSummary
from trlda.claims.quoting import Quoter
from trlda.summary import Claim, Sentence

MOST_WORDINGS = 11


def list_claims(claims: Claims) -> list[Claim]:
    """Every claim that may be quoted, by its authors and then its posts. Spam is left out."""
    corpus, backing, outdated = claims.corpus, claims.backing, claims.standing.outdated
    # A cut-off wording stands for a claim that has no whole one, and shows that it is cut.
    usable = np.flatnonzero(corpus.may_quote_any & ~claims.spam)
    merit = claims.clarity - 100 * corpus.facts["cut"] - 10 * outdated
    ranked = usable[best_first(merit[usable])]
    listed, firsts = np.unique(claims.groups.of_statement[ranked], return_index=True)
    order = np.lexsort((-backing.posts.lengths[listed], -backing.authors[listed]))
    statements, quoter = ranked[firsts[order]].tolist(), Quoter(claims, claims.standing)
    ids, most = (
        PreviousSummary(claims, (), ()).claim_ids(statements),
        int(backing.authors[listed].max(initial=1)),
    )
    return [
        Claim(
            **asdict(quoter.line(statement, claim=claim_id, score=int(backing.authors[claim]) / most)),
            outdated=bool(outdated[statement]),
            post_ids=tuple(
                post.id
                for post in map(corpus.posts.__getitem__, backing.posts[claim].tolist())
                if post.id and post.quotable
            ),
        )
        for statement, claim, claim_id in zip(statements, listed[order].tolist(), ids, strict=True)
    ]


def other_wordings(claims: Claims, quoter: Quoter, statement: int) -> tuple[Sentence, ...]:
    """The clearest other wordings of a statement's claim that are whole and current."""
    others = claims.groups.members[claims.of_statement(statement)]
    unfit = (others == statement) | ~claims.corpus.quotable[others] | claims.spam[others]
    others = others[~unfit & ~quoter.standing.outdated[others]]
    wordings = map(quoter.quotation, others[best_first(claims.clarity[others])].tolist())
    return tuple(islice(filter(None, wordings), MOST_WORDINGS))
