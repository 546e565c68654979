"""What a dump holds, and which of its pages describe one subject."""

import regex
from msgspec import Struct

from trlda.lang import any_pattern, any_word

LONGEST_PAGE = 100_000
"""Only this much of a page's plain text is kept."""

_NAVIGATION_TITLE = regex.compile(
    any_pattern(lambda language: language.wiki.list_title)
    + f"|[(（]{any_word(lambda language: language.wiki.disambiguation_qualifiers)}[)）]$"
)
_REFERS_TO = regex.compile(
    rf"\b{any_pattern(lambda language: language.wiki.refers_to, spaced=True)}"
    f"|{any_pattern(lambda language: language.wiki.refers_to, spaced=False)}",
    regex.MULTILINE,
)
_DISAMBIGUATION_TEMPLATE = regex.compile(
    any_pattern(lambda language: language.wiki.templates.disambiguation), regex.IGNORECASE
)


class Article(Struct, frozen=True):
    """A page as plain text."""

    title: str
    lead: str
    """The part before the first heading."""
    body: str = ""
    """The rest."""
    other_names: tuple[str, ...] = ()


class Redirect(Struct, frozen=True):
    """Another name for a page."""

    name: str
    target: str


def is_navigation_page(article: Article) -> bool:
    """Whether a page is a list or a disambiguation page, by its title or its opening words."""
    return bool(_NAVIGATION_TITLE.search(article.title) or _REFERS_TO.search(article.lead[:250]))


def is_disambiguation_template(name: str) -> bool:
    """Whether a template marks a disambiguation page."""
    return _DISAMBIGUATION_TEMPLATE.fullmatch(name.strip()) is not None
