"""Shorter variants of a sentence. In the graph, they let a path end early or skip an aside."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from trlda.context.compression.tokens import Token, is_reservation
from trlda.context.compression.word_classes import is_participle
from trlda.lang import Language

_SHORTEST_PREDICATE = 3


def shorter_variants(sentence: Sequence[Token], language: Language) -> Iterator[Sequence[Token]]:
    """The sentence less an aside between its subject and verb, and less what follows its main clause.

    Nothing is cut that negates, hedges, contrasts or attributes, nor anything that such words may govern.
    """
    grammar = language.grammar
    verb = next((at for at, token in enumerate(sentence) if token.verb), None)
    if verb is None:
        return
    plain = len(list(takewhile(lambda t: not t.scope and not is_reservation(t, language), sentence)))
    commas = [at for at, token in enumerate(sentence[:verb]) if token.form == ","]
    if len(commas) == 2 and verb - 2 <= commas[1] < plain and not grammar.chains_clauses:
        yield [*sentence[: commas[0]], *sentence[commas[1] + 1 :]]
    if plain < len(sentence):
        return
    opener = next((at for at, token in enumerate(sentence) if token.form in grammar.openers), len(sentence))
    for end in range(verb + _SHORTEST_PREDICATE, min(opener, len(sentence) - 1)):
        if sentence[end - 1].content and _is_optional(sentence[end:], sentence[verb:end], language):
            yield sentence[:end]
            return


def _is_optional(tail: Sequence[Token], predicate: Sequence[Token], language: Language) -> bool:
    """`, which opened in May`, `, closing two roads` and `; it is old` can go. `, police said` cannot."""
    mark, first = tail[:2]
    grammar = language.grammar
    if mark.form in (";", "；") or (mark.form == "，" and grammar.chains_clauses):
        return any(token.verb for token in tail)
    if mark.form != "," or grammar.chains_clauses:
        return False
    if first.form in grammar.conjunctions:
        ends_list = any(token.form == "," for token in predicate)
        return not ends_list and any(token.verb for token in takewhile(lambda t: t.form != ",", tail[1:]))
    return first.form in grammar.phrase_starters or is_participle(first.form, language)
