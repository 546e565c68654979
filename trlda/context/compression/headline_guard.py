"""The strictest guard, for a sentence that is shown in place of a news report."""

from collections import Counter
from collections.abc import Sequence

from trlda.context.compression.graph import Path, WordGraph
from trlda.context.compression.guard import Guard
from trlda.context.compression.tokens import Token, is_reservation
from trlda.context.patterns import compile_pattern
from trlda.lang import Language

_MOST_KEPT = 0.8
"""A headline that keeps more of the sentence's characters is not worth the risk."""
_PAUSES = frozenset(",，;；")


class HeadlineGuard(Guard):
    """Accepts only the first sentence less its ending, where that ending is a detail.

    The subject and the main verb come before it. It has no figure, name, place, negation, hedge or
    attribution, and no word that most of the other sentences have too.
    """

    def __init__(self, graph: WordGraph, language: Language) -> None:
        super().__init__(graph, language, anchored=True)
        self._whole = graph.spell(graph.paths[0])
        others = graph.terms[1:]
        counts = Counter(term for terms in others for term in set(terms))
        self._agreed = {term for term, count in counts.items() if 2 * count > len(others)}

    def is_faithful(self, path: Path) -> bool:
        kept, ending = self._whole[: len(path)], self._whole[len(path) :]
        return (
            [token.form for token in self._graph.spell(path)] == [token.form for token in kept]
            and _characters(kept) <= _MOST_KEPT * _characters(self._whole)
            and any(token.verb for token in kept)
            # Where the head of a phrase comes last, only whole clauses can go.
            and (not self._head_final or ending[0].form in _PAUSES)
            and not any(map(self._is_needed, ending))
            and super().is_faithful(path)
        )

    def _is_needed(self, token: Token) -> bool:
        grammar = self._language.grammar
        return bool(
            token.number
            or token.name
            or token.scope
            or token.form in grammar.place_words
            or is_reservation(token, self._language)
            or compile_pattern(grammar.reporting_verb).fullmatch(token.form)
            or self._agreed.intersection(token.terms)
        )


def _characters(tokens: Sequence[Token]) -> int:
    return sum(len(token.text) + token.spaced for token in tokens)
