"""The fields of a language file. Only `code` and `name` are required.

Words are in lower case unless a field says otherwise. A field whose description starts with "Pattern" is
a regular expression, and matches nothing when it is empty.

A *pooled* field is applied to the text of every language, because it is used before a post's language is
known or because posts mix languages. Leave out a word that would mislead in another language.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from trlda.lang.grammar import Grammar
from trlda.lang.lists import NO_WORDS, WordSet
from trlda.lang.wiki import Apertium, WikiConventions


@dataclass(frozen=True)
class Script:
    """A writing system."""

    name: str
    """Its name in Unicode, such as `Cyrillic`, by which the detector finds its letters."""
    spaced: bool = True
    """False for Chinese and Japanese, whose sentences are split and trimmed by rules of their own."""
    full_stop: str = "."


LATIN_SCRIPT = Script("Latin")
HAN_SCRIPT = Script("Han", spaced=False, full_stop="。")
JAPANESE_SCRIPT = Script("Japanese", spaced=False, full_stop="。")
"""Han characters mixed with kana."""


@dataclass(frozen=True, kw_only=True)
class CueWords:
    """Words that show what kind of sentence they are in."""

    personal: WordSet = NO_WORDS
    """The writer speaks of themselves, or chats: `my`, `lol`."""
    address: WordSet = NO_WORDS
    """The writer speaks to the reader, as chatter does and warnings do too: `your`."""
    selling: WordSet = NO_WORDS
    """Adverts, giveaways and requests for clicks: `coupon`."""
    sympathy: WordSet = NO_WORDS
    """Feeling in place of news: `prayers`."""
    pointer: WordSet = NO_WORDS
    """The news is somewhere else: `watch`, `photo`."""
    label: WordSet = NO_WORDS
    """They announce a report and add nothing to it: `breaking`."""
    hedge: WordSet = NO_WORDS
    """An early or doubtful report: `unconfirmed`."""
    provisional: WordSet = NO_WORDS
    """What holds only for a while, and loses weight once nobody repeats it: `warning`, `record`."""
    event: WordSet = NO_WORDS
    """Harm, warnings, and what follows them: `evacuated`, `charged`. The words of `senses` count too."""
    negation: WordSet = NO_WORDS
    """They negate the next word with content: `not`."""
    denial: WordSet = NO_WORDS
    """They call the rest of the sentence false: `hoax`."""
    correction: WordSet = NO_WORDS
    """A figure beside one may be lower than the last: `revised`."""
    running: WordSet = NO_WORDS
    """A figure beside one is the count so far: `already`, `rises`."""
    dependent: WordSet = NO_WORDS
    """A sentence that starts with one needs the sentence before it: `but`, `she`."""
    unit: WordSet = NO_WORDS
    """A figure before one is a measure or a label, and not a count: `km`, `pm`."""


@dataclass(frozen=True)
class Sense:
    """Words that claims take to mean the same, and those that mean the opposite."""

    words: WordSet
    opposites: WordSet = NO_WORDS
    is_stance: bool = False
    """Whether the two are sides of a debate. Otherwise they are states, and one may replace the other."""


@dataclass(frozen=True, kw_only=True)
class TrimmingWords:
    """What tells a sentence's own words from the hashtags, names and links around it. All are pooled."""

    dangling: WordSet = NO_WORDS
    """They cannot end a sentence, so a hashtag or name after one is part of it: `in #Paris`."""
    credits: WordSet = NO_WORDS
    """They credit the name after them, and are dropped with it: `via @desk`. Case counts."""
    bracketed_credits: WordSet = NO_WORDS
    """The same, but only in brackets: `(by @desk)`."""
    link_labels: WordSet = NO_WORDS
    """They start a link's label after the last sentence: `Read more:`."""
    headline_verb_endings: tuple[str, ...] = ()
    """In a headline, a hashtag or name before such a word is the subject: `#Storm Closes Roads`."""
    possessive_endings: tuple[str, ...] = ()
    """A hashtag or name with one of these endings is part of the sentence: `#Paris's`."""
    after_tag: str = ""
    """Pattern, in a script without spaces, for text that continues the hashtag or name before it."""
    question_characters: str = ""
    """In a script without spaces, a final `?` is sure to be a question mark only after one of these."""


@dataclass(frozen=True, kw_only=True)
class MarkupWords:
    """Words beside which something that looks like markup is part of the text. All are pooled."""

    warning_labels: WordSet = NO_WORDS
    """Hashtags that call a post false, and so are never dropped: `#hoax`."""
    before_emoji_verb: WordSet = NO_WORDS
    """An emoji after one is a verb: `I ❤ it`. Case counts."""


@dataclass(frozen=True, kw_only=True)
class TollWords:
    """The words around a count of casualties, in a script with spaces. text2num reads the numbers."""

    dead: WordSet = NO_WORDS
    """After a figure: `12 dead`."""
    injured: WordSet = NO_WORDS
    missing: WordSet = NO_WORDS
    kills: WordSet = NO_WORDS
    """Before a figure: `kills 12`."""
    injures: WordSet = NO_WORDS
    death_toll: WordSet = NO_WORDS
    """A total that is of the dead unless the sentence says otherwise: `toll`."""
    totals: WordSet = NO_WORDS
    """Other words that announce a total: `number`."""
    reaching: WordSet = NO_WORDS
    """Between a total and its figure: `toll reaches 12`."""
    victims: WordSet = NO_WORDS
    """They may be dead or only hurt: `victims`."""
    fillers: WordSet = NO_WORDS
    """Between a figure and `dead`: `12 people are now confirmed dead`."""
    approximations: WordSet = NO_WORDS
    """Between `kills` and a figure: `kills at least 12`."""
    estimates: WordSet = NO_WORDS
    """Beside one, a figure is an upper bound: `nearly 12`, `12 feared dead`."""
    vague: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """Words that stand for a range of figures: `dozens`."""
    none: WordSet = NO_WORDS
    """They stand for zero: `no deaths`."""
    increments: WordSet = NO_WORDS
    """Beside one, a figure is an addition to the toll: `two more dead`."""
    articles: WordSet = NO_WORDS
    """Before one, `killed` is what somebody did: `two men killed a guard`."""
    before_other_figure: WordSet = NO_WORDS
    """A figure after one does not count casualties: `aged 12`."""
    before_year: WordSet = NO_WORDS
    """Nor do four digits after one of these: `in 1953`."""


@dataclass(frozen=True, kw_only=True)
class TollPatterns:
    """Counts of casualties as regular expressions, which a language may give in place of TollWords."""

    hint: str
    """Found in every sentence that has a count. Other sentences are not read."""
    figure_first: str
    """Its groups are `figure`, which cn2an reads, `dead`, `injured`, `missing` and optionally `victims`."""
    figure_last: str
    """The same, for what is left of the sentence."""
    none: str
    """The same without `figure`, for a count of zero."""
    recalled: str
    """Found in a sentence that dates its count to some year, as one of another disaster is."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Language:
    """All that trlda knows of one language, as immutable data.

    A field that is left out turns its rule off, so any language can be summarized with the defaults.
    Stems come from Snowball and stop words from stopwordsiso, by `code`, where they have the language.
    """

    code: str
    """Its ISO 639-1 code."""
    name: str
    """Its name in English, for messages."""
    script: Script = LATIN_SCRIPT
    segmented: bool = False
    """Whether jieba cuts its words. jieba's tags then mark names and verbs, in place of capitals and
    dictionary forms."""
    content_words: WordSet = NO_WORDS
    """stopwordsiso lists these, but in news they carry meaning: `fire`."""
    stop_word_pattern: str = ""
    """Pattern for further stop words."""
    short_stop_words: WordSet | None = None
    """If given, the detector uses these in place of stopwordsiso's words of one or two letters."""
    abbreviations: WordSet = NO_WORDS
    """A full stop after one does not end a sentence. Pooled."""
    numeral_pattern: str = ""
    """Pattern for a number word that text2num does not know."""
    place_pattern: str = ""
    """Pattern for the name of a place that jieba does not know."""
    senses: tuple[Sense, ...] = ()
    cues: CueWords = CueWords()
    markup: MarkupWords = MarkupWords()
    trimming: TrimmingWords = TrimmingWords()
    tolls: TollWords = TollWords()
    toll_patterns: TollPatterns | None = None
    grammar: Grammar = field(default_factory=Grammar)
    wiki: WikiConventions = field(default_factory=WikiConventions)
    apertium: Apertium | None = None
    """Without it, background is not translated to or from the language."""

    @property
    def has_context(self) -> bool:
        """Whether background and compression accept it. Without negations, a compression could drop one."""
        return bool(self.grammar.negations)
