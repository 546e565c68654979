"""What the dashboard serves as JSON."""

from datetime import datetime

from msgspec import Struct

from consumer.records import SummaryRecord
from consumer.trends.volume import Series


class RankedHashtag(Struct, frozen=True, kw_only=True):
    """One hashtag of the ranking."""

    hashtag: str
    """Its key."""
    spelling: str
    """How its posts write it."""
    language: str
    """The language of its summary."""
    posts: int
    """Posts in its window."""
    lead: str
    """The first sentence of its summary."""
    disputed: bool
    """Whether that sentence is disputed."""
    volume: Series | None
    """Its recent volume."""
    score: float = 0.0
    """Its trend score, decayed to the board's clock."""


class Ranking(Struct, frozen=True, kw_only=True):
    """The hashtags that match a search, rising ones first."""

    live: bool
    """False while Kafka does not answer."""
    clock: datetime | None
    """The present in post time, to the minute. It is in the past during a replay."""
    total: int
    """Hashtags on the board."""
    matches: int
    """Hashtags that match."""
    hashtags: list[RankedHashtag]
    """The first of them."""


class Revision(Struct, frozen=True, kw_only=True):
    """One line of a hashtag's history."""

    revision: int
    """Its number."""
    at: datetime
    """The time of its latest post, or else when it was made."""
    posts: int
    """Posts in its window."""
    new_sentences: int
    """How many of its sentences were new."""
    lead: str
    """The first of those."""
    disputed: bool
    """Whether that sentence is disputed."""


class Detail(Struct, frozen=True, kw_only=True):
    """One revision of a hashtag's summary, and its history."""

    summary: SummaryRecord
    """The record, less whatever has been retracted since."""
    score: float
    """The hashtag's trend score, decayed to the board's clock."""
    revisions: list[Revision]
    """Newest first."""
