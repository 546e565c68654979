"""The fields that compression needs. `language.py` gives the conventions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from trlda.lang.lists import NO_WORDS, WordSet


@dataclass(frozen=True, kw_only=True)
class Grammar:
    """The closed word classes and verb forms of a language, with straight apostrophes."""

    negations: WordSet = NO_WORDS
    """They negate or hedge what follows them: `not`, `may`."""
    negation_characters: str = ""
    """So does any word that has one of these: `没`."""
    negated_verb_endings: tuple[str, ...] = ()
    """So does a word with one of these endings, which is also a finite verb: `n't`. Pooled."""
    denials: WordSet = NO_WORDS
    """They put the whole sentence in doubt, wherever they stand: `hoax`, `claims`."""
    reservations: WordSet = NO_WORDS
    """They contrast or attribute, so that half of the sentence would mislead: `but`, `said`."""
    according_to: str = ""
    """Pattern for the start of a phrase that names a source. Tokens are joined by spaces."""
    reporting_verb: str = ""
    """Pattern for a verb of saying: `said`, `confirms`."""
    number_words: WordSet = NO_WORDS
    """Numbers and dates written as words: `twelve`, `dozens`, `third`."""
    qualifiers: WordSet = NO_WORDS
    """They change the number that follows them: `at least 3`."""
    openers: WordSet = NO_WORDS
    """They open a clause, which needs a verb of its own: `which`."""
    subordinators: WordSet = NO_WORDS
    """Between two verbs they open a clause, and otherwise they are prepositions: `after`."""
    objects: WordSet = NO_WORDS
    """They begin an object, so the word before them is more likely a verb than a noun: `the`."""
    conjunctions: WordSet = NO_WORDS
    """They join the items of a list: `and`."""
    prepositions: WordSet = NO_WORDS
    """They begin a phrase that can be dropped: `on Monday`, but not `of Peru`."""
    place_words: WordSet = NO_WORDS
    """They begin a phrase that may say where, which a headline must keep: `near`."""
    additions: WordSet = NO_WORDS
    """After a comma, they begin a detail that can be dropped: `including`."""
    days: WordSet = NO_WORDS
    """Days and times of day."""
    adverb_endings: tuple[str, ...] = ()
    elisions: WordSet = NO_WORDS
    """Each is a token of its own before an apostrophe: `l'`. Pooled."""
    auxiliaries: WordSet = NO_WORDS
    """Finite verbs that are known without a dictionary: `is`, `has`."""
    passive_auxiliaries: WordSet = NO_WORDS
    """They make the participle after them passive: `were arrested`."""
    participle: str = ""
    """Pattern for the ending of a participle."""
    infinitive_endings: tuple[str, ...] = ()
    """The endings of a verb's dictionary form, if it has its own."""
    present_endings: Mapping[str, str] = field(default_factory=dict)
    """Each ending of the present tense, with the infinitive's: `annonce` is from `annoncer`."""
    participles_of: Callable[[str, str], tuple[str, ...]] | None = None
    """Where endings do not show a verb: from a word and its lemma, the participles that it would have."""
    inflections: tuple[str, ...] = ("s", "es", "e")
    """Endings of plurals and feminines. A word that adds only one to its lemma need not be a verb."""
    verbs_like_nouns: bool = False
    """Whether a clause's only verb is often spelt like a noun: `River floods town`."""
    noun_compounds: bool = False
    """Whether a noun may modify the noun after it: `Ohio plant`."""
    head_final: bool = False
    """Whether a phrase ends with its head, so that it cannot be shortened from the end."""
    chains_clauses: bool = False
    """Whether a comma alone joins main clauses. It is then not taken to set off an aside."""

    @property
    def phrase_starters(self) -> WordSet:
        """The words that begin a clause or a detail."""
        return self.openers | self.additions
