"""Background and headlines as records. Importing this needs no extra."""

from msgspec import Struct


class Page(Struct, frozen=True):
    """A Wikipedia page that a background draws on."""

    title: str
    """Its title."""
    url: str
    """Its address, which the licence asks to be shown."""


class Background(Struct, frozen=True, kw_only=True):
    """What Wikipedia says about a subject. It has no pages and no text when none fits."""

    language: str
    """The language of the text."""
    text: str = ""
    """Up to 120 words by default."""
    pages: tuple[Page, ...] = ()
    """The pages used, best first."""
    licence: str = "CC BY-SA 4.0"
    """The licence of Wikipedia's text, and so of this one."""
    translated_from: str | None = None
    """The language of the pages, when a machine translated the text."""
    compressed: int = 0
    """How many of its sentences are compressions, which no page has word for word."""
    note: str | None = None
    """Why there is no text or no translation."""


class Headline(Struct, frozen=True, kw_only=True):
    """A summary's first line, shortened where that is safe."""

    text: str
    """The sentence."""
    generated: bool = True
    """True when no post has it word for word."""
    post_ids: tuple[str, ...] = ()
    """The posts that it came from."""


class Compression(Struct, frozen=True, kw_only=True):
    """One sentence that stands for several."""

    text: str
    """The sentence."""
    generated: bool
    """False when it is one of the given sentences, whole."""
    sources: tuple[int, ...]
    """The positions, from 0, of the given sentences that its words came from."""
