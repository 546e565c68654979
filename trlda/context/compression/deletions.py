"""Whether a shortened sentence lost only whole phrases, and none that the rest depends on."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from trlda.context.compression.tokens import FINAL_MARKS, Role, Token, is_reservation
from trlda.context.compression.word_classes import BREAKS, is_participle
from trlda.lang import Language


def drops_whole_phrases(kept: Sequence[Token], whole: Sequence[Token], language: Language) -> bool:
    """Whether `kept` is `whole` less some phrases.

    The rules are for phrases that start with their head. A head-final language, such as Chinese, need only
    keep its attributions.
    """
    if language.grammar.head_final:
        return {token.form for token in whole if token.role is Role.ATTRIBUTION} <= {t.form for t in kept}
    places = list(_places(kept, whole))
    if len(places) < len(kept):
        return False
    grammar = language.grammar
    dropped = [token for at, token in enumerate(whole) if at not in places]
    gaps = [whole[left + 1 : right] for left, right in pairwise(places) if right > left + 1]
    main_verb = next((at for at, token in enumerate(whole) if token.verb), places[0])
    return (
        main_verb in places
        and not any(is_reservation(token, language) for token in dropped)
        and not any(gap[0].form in grammar.conjunctions or _spans_sentences(gap) for gap in gaps)
        and (places[0] == 0 or whole[places[0] - 1].form in BREAKS)
        and _may_stop(whole[main_verb : places[-1] + 1], whole[places[-1] + 1 :], language)
    )


def _places(kept: Sequence[Token], whole: Sequence[Token]) -> Iterator[int]:
    """Where each kept token stands in the whole, for as long as they come in its order."""
    at = 0
    for token in kept:
        at = next((later for later in range(at, len(whole)) if whole[later].form == token.form), -1) + 1
        if not at:
            return
        yield at - 1


def _spans_sentences(tokens: Sequence[Token]) -> bool:
    return any(token.form in FINAL_MARKS for token in tokens)


def _may_stop(predicate: Sequence[Token], tail: Sequence[Token], language: Language) -> bool:
    """Not inside a phrase, as in `the July [edition]` or `the capital [of Peru]`, and not inside a list."""
    if not tail or tail[0].form[0] in "#@" or tail[0].form in FINAL_MARKS:
        return True
    grammar = language.grammar
    if tail[0].form not in BREAKS:
        return tail[0].form in grammar.prepositions
    marks = {token.form for token in predicate}
    if ":" in marks or ("," in marks and any(token.form in grammar.conjunctions for token in tail[1:2])):
        return False

    def continues_list(token: Token) -> bool:
        return not (
            token.verb or token.form in grammar.phrase_starters or is_participle(token.form, language)
        )

    items = [token.form for token in takewhile(continues_list, tail[1:])]
    # A conjunction right before a verb joins two clauses, not two items.
    return grammar.conjunctions.isdisjoint(items[:-1]) or tail[0].form == ";"
