"""The constants of the default method. docs/quality.md says how they were set, and what each idea adds."""

from dataclasses import astuple, dataclass, fields


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """A topic that is partly news takes a mix of NEWS and CHATTER."""

    factual_evidence: float
    """How much more a statement counts as evidence if it reads as fact."""
    factual_line: float
    """How much likelier it then is to be a line."""
    whole_line: float
    """How much a fragment loses as a line."""
    key_bigrams: float
    """What the log of a statement's key-bigrams adds to how much it reads as fact."""
    lateness: float
    """What the last post adds to that, against the first."""
    expiry: float
    """How much an early report, a warning or a record loses once people have stopped repeating it."""
    typical_evidence: float = 0.2
    """Favours statements made of the phrases that many others use."""
    typical_line: float
    concept_worth: float
    """Of an unsaid concept. A word, a pair of adjacent words and a key-bigram are next."""
    word_worth: float
    pair_worth: float
    key_worth: float
    lone_worth: float
    """The share of its worth that a concept or pair keeps if only one statement has it."""
    overhead: float
    """The words that a line costs beyond its own, so that one full statement beats two scraps."""
    length_power: float
    """A line's worth is divided by its cost to this power."""
    support_power: float
    """It is multiplied by its claim's authors to this power, or for the first line to the next."""
    lead_support_power: float
    copies_power: float
    """And by the votes for that very wording, to this power."""
    unsaid_power: float
    """And by the share of its concepts that are unsaid, to this power."""
    least_unsaid: float
    """With a smaller share it is left out, unless it is contrary to a line."""
    same_claim: float
    """The advantage of a claim of the previous summary, and next the further one of its wording there."""
    same_wording: float


NEWS = Tuning(
    factual_evidence=0.65,
    factual_line=0.32,
    whole_line=0.32,
    key_bigrams=0.8,
    lateness=0.5,
    expiry=0.8,
    typical_line=0.04,
    concept_worth=2.2,
    word_worth=0.35,
    pair_worth=0.8,
    key_worth=0.8,
    lone_worth=0.45,
    overhead=6,
    length_power=0.82,
    support_power=0.03,
    lead_support_power=0.2,
    copies_power=0.01,
    unsaid_power=0.6,
    least_unsaid=0.3,
    same_claim=1.03,
    same_wording=1.25,
)
CHATTER = Tuning(
    factual_evidence=0,
    factual_line=0,
    whole_line=0.08,
    key_bigrams=0,
    lateness=0,
    expiry=0,
    typical_line=0.035,
    concept_worth=0,
    word_worth=1,
    pair_worth=1.2,
    key_worth=0.4,
    lone_worth=0.7,
    overhead=2,
    length_power=1,
    support_power=0.04,
    lead_support_power=0.1,
    copies_power=0,
    unsaid_power=0,
    least_unsaid=0.1,
    same_claim=1.2,
    same_wording=1.2,
)


def tuning_for(news: float) -> Tuning:
    """The mix for a topic that is news to this degree, from 0 to 1."""
    pairs = zip(fields(Tuning), astuple(NEWS), astuple(CHATTER), strict=True)
    return Tuning(**{field.name: news * one + (1 - news) * other for field, one, other in pairs})


LEAD_FADING = 0.74
"""The first lines favour what most people say, and each next line does so by this share of the last."""
LEAD_WORTH, LEAD_FLATTENING = 0.5, 0.6
"""For those lines a concept is worth this much times its evidence, to this power."""
CONCEPT_FLATTENING = 0.5
"""The power of a concept's evidence. A low one lets 19 posts on a charge beat 383 on the shooting."""
NUMBER_WORTH, EVENT_WORTH = 0.45, 1.45
"""Against other concepts."""
SLOGAN_BIGRAMS, SLOGAN_SHARE = 3, 0.3
"""A statement that takes this many of its bigrams, and this share, from a line repeats its slogan."""
UNSAID_BESIDE_A_TOLL = 0.6
"""The share that must be unsaid in a statement whose tolls the summary has given."""
USUAL_LINES = 10
"""Past this many lines most words have been used, and `least_unsaid` falls in proportion."""
ANSWER_POWER = 0.15
"""A line with the current answer to a matter is favoured by the matter's reports, to this power."""
NEXT_IN_LINE = 1.1
"""The advantage of a previous line in keeping its place."""
