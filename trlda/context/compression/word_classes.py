"""Tells negations, adverbials and verbs, by a language's Grammar and a dictionary of lemmas."""

from functools import lru_cache

from trlda.context.morphology import in_dictionary, lemma, match_key, term
from trlda.context.patterns import compile_pattern
from trlda.lang import Language, pooled

BREAKS = frozenset(",，:：;；-–—|")
"""The marks between phrases."""

_NEGATED_VERB_ENDINGS = tuple(pooled(lambda language: language.grammar.negated_verb_endings))


def negates(form: str, language: Language) -> bool:
    """Whether a lower-case word negates or hedges the words after it."""
    grammar = language.grammar
    return (
        form in grammar.negations
        or form.endswith(_NEGATED_VERB_ENDINGS)
        or any(character in form for character in grammar.negation_characters)
    )


def is_adverbial(form: str, language: Language) -> bool:
    """Whether a lower-case word may stand almost anywhere in a clause: `Monday`, `personally`."""
    return form in language.grammar.days or form.endswith(language.grammar.adverb_endings)


@lru_cache(maxsize=50_000)
def is_finite_verb(form: str, language: Language) -> bool:
    """Whether a lower-case word is certainly a verb with a tense: `said`, `dévoile`."""
    grammar = language.grammar
    if form in grammar.auxiliaries or form.endswith(_NEGATED_VERB_ENDINGS):
        return True
    if not form.isalpha() or compile_pattern(grammar.participle).search(form):
        return False
    base = lemma(form, language)
    # `ministres` and `floods` may be plurals, and `première` is a feminine.
    if match_key(form).removeprefix(match_key(base)) in ("", *grammar.inflections):
        return False
    endings = grammar.infinitive_endings
    return base.endswith(endings) if endings else may_be_verb(base, language)


@lru_cache(maxsize=50_000)
def may_be_verb(form: str, language: Language) -> bool:
    """Whether a lower-case word is spelt like a verb in the present: `floods`, `annonce`."""
    grammar = language.grammar
    if grammar.participles_of:
        base = lemma(form, language)
        return any(lemma(word, language) == base for word in grammar.participles_of(form, base))
    # Stop words such as `entre` and `para` are spelt like verbs too.
    return bool(term(form, language)) and any(
        form.endswith(present) and in_dictionary(form.removesuffix(present) + infinitive, language)
        for present, infinitive in grammar.present_endings.items()
    )


def is_participle(form: str, language: Language) -> bool:
    """Whether a lower-case word is a verb without a tense: `closing`, `fermé`."""
    if not compile_pattern(language.grammar.participle).search(form):
        return False
    base, endings = lemma(form, language), language.grammar.infinitive_endings
    return base != form and (not endings or base.endswith(endings))
