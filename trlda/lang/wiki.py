"""The fields that Wikipedia background needs. `language.py` gives the conventions."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from trlda.lang.lists import NO_WORDS, WordSet


@dataclass(frozen=True, kw_only=True)
class Templates:
    """What an edition's commonest templates show, by their lower-case names. All are pooled."""

    disambiguation: str = ""
    """Pattern for those that mark a disambiguation page."""
    silent: str = ""
    """Pattern for those that add no words to a sentence, such as footnotes."""
    fixed: Mapping[str, str] = field(default_factory=dict)
    """Those that always show the same text."""
    verbatim: str = ""
    """Pattern for those that show their own name: `{{XIXe siècle}}`. Case counts."""
    first_argument: str = ""
    """Pattern for those that show their first argument."""
    last_argument: str = ""
    """Pattern for those that show their last argument."""
    all_arguments: WordSet = NO_WORDS
    two_arguments: Mapping[str, str] = field(default_factory=dict)
    """Those that put two arguments into a format string."""
    dates: str = ""
    """Pattern for those whose arguments are a day, a month and a year."""
    quantities: WordSet = NO_WORDS
    """Those whose arguments are an amount and a unit."""
    conversions: WordSet = NO_WORDS
    """Those that convert an amount or a range to another unit. Only the first unit is shown."""
    range_words: WordSet = NO_WORDS
    """The arguments that make a conversion a range: `{{convert|3|to|5|km}}`."""


@dataclass(frozen=True, kw_only=True)
class WikiConventions:
    """How a language's Wikipedia is written. The fields are pooled, except the last four."""

    templates: Templates = field(default_factory=Templates)
    namespaces: WordSet = NO_WORDS
    """The namespaces of files and categories, whose links show no words."""
    list_title: str = ""
    """Pattern for the title of a list: `List of ports`."""
    disambiguation_qualifiers: WordSet = NO_WORDS
    """In brackets, they end the title of a disambiguation page."""
    refers_to: str = ""
    """Pattern for the opening of a disambiguation page: `may refer to:`."""
    editors_tags: str = ""
    """Pattern for the first words of an editor's note in square brackets: `[citation needed]`."""
    pronounced: str = ""
    """Pattern for the word before a pronunciation."""
    between_pronunciations: WordSet = NO_WORDS
    """The word between two pronunciations: `or`."""
    copulas: WordSet = NO_WORDS
    """The verb of a page's first sentence: `is`."""
    name_links: WordSet = NO_WORDS
    """They join the parts of a name: `University of Tarnwick`."""
    elided_articles: str = ""
    """Letters that take an apostrophe, which may then touch the marks of bold type: `l''''Arc'''`."""
    damage: str = ""
    """Pattern for what a stripped template leaves, such as a preposition before a comma: `an area of,`."""
    lost_apostrophe: str = ""
    """Pattern for the opening of a page, up to where stripping bold marks took an apostrophe: `LArc`."""
    also_called: str = ""
    """Pattern for a lead's other name for its subject, which is its one group."""
    name_endings: tuple[str, ...] = ()
    """A name with one of these endings is also looked up less its last letter: `Obamas`, `Korean`."""


@dataclass(frozen=True)
class Apertium:
    """How Apertium translates a language to and from Spanish, through which all its pairs here go."""

    to_pivot: str = ""
    """The mode, such as `eng-spa`. Spanish itself has none."""
    from_pivot: str = ""
    package: str = ""
    """Debian's package with both modes."""
