"""What comes out."""

from datetime import datetime

from msgspec import Struct


class Example(Struct, frozen=True, kw_only=True):
    """One post that makes a claim."""

    post_id: str | None = None
    """Its `id`."""
    author: str | None = None
    """Who wrote it. For a repost, who wrote the original, if that is known."""
    created_at: datetime | None = None
    """When it was written. For a repost, when the original was, if that is known."""
    url: str | None = None
    """A link to it."""
    source: str | None = None
    """Its platform or file."""


class Support(Struct, frozen=True, kw_only=True):
    """The posts that make a claim, in any wording."""

    posts: int
    """How many there are, reposts included."""
    authors: int
    """How many people wrote or reposted them. A post without an author counts as one."""
    first_at: datetime | None = None
    """The time of the earliest."""
    last_at: datetime | None = None
    """The time of the latest."""
    examples: tuple[Example, ...] = ()
    """Up to three of them, oldest first, by different authors where there are enough."""


class Rival(Struct, frozen=True, kw_only=True):
    """A statement that a line contradicts."""

    text: str
    """Its commonest wording."""
    post_id: str | None = None
    """The `id` of the earliest post with that wording."""
    source: str | None = None
    """That post's platform or file."""
    authors: int = 1
    """How many people say so, in any wording."""


class Sentence(Struct, frozen=True, kw_only=True):
    """One line of a summary: a stretch of one post, less its markup."""

    text: str
    """The sentence."""
    post_id: str | None = None
    """The `id` of the earliest post that says it."""
    author: str | None = None
    """Who wrote it. For a repost, who wrote the original, if that is known."""
    created_at: datetime | None = None
    """When it was written. For a repost, when the original was, if that is known."""
    url: str | None = None
    """A link to that post."""
    source: str | None = None
    """The platform or file of that post."""
    repost_of: str | None = None
    """The id of the original, when that post is a repost."""
    score: float = 0.0
    """Its importance within this summary, from 0 to 1."""
    copies: int = 1
    """How many posts say it in the same or nearly the same words."""
    new: bool = True
    """Whether the previous summary did not make this claim."""
    claim: str | None = None
    """An id of what it says, which stays from one revision to the next however the line is worded."""
    support: Support | None = None
    """The posts that make the same claim. Only records of release 0.1.0 lack it, and `claim`."""
    replaces: Rival | None = None
    """The earlier figure or report that it overtook."""
    disputed: Rival | None = None
    """The commonest denial of it, while the matter is open."""


class Claim(Sentence, frozen=True, kw_only=True):
    """One thing that posts say, in its clearest wording, with every post that says it."""

    outdated: bool = False
    """Whether its figure is not the current one, or a correction overtook it. A summary leaves it out."""
    post_ids: tuple[str, ...] = ()
    """Oldest first. A post with several sentences may be listed under several claims."""


class KeyBigram(Struct, frozen=True):
    """A pair of adjacent words that the TextRank and LDA cascade found central."""

    words: tuple[str, str]
    """The two words, as people wrote them."""
    weight: float
    """Its importance, from 0 to 1."""


class Summary(Struct, frozen=True, kw_only=True):
    """The sentences that best stand for a set of posts."""

    language: str
    """The language summarized, as an ISO 639-1 code, or `und`."""
    languages: dict[str, int] = {}
    """The number of posts in each language, the commonest first."""
    method: str
    """The method that chose the sentences."""
    sentences: tuple[Sentence, ...] = ()
    """Most important first. May be empty."""
    key_bigrams: tuple[KeyBigram, ...] = ()
    """Most important first."""
    lead_wordings: tuple[Sentence, ...] = ()
    """Other wordings of the first line's claim, the clearest first. A headline is compressed from them."""
