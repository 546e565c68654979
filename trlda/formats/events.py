"""The events that a message or a row of a dump is read as."""

import re
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from trlda.post import Post


class Retraction(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A post was deleted."""

    id: str
    """The id of the post."""
    deleted: bool
    """Always true."""
    source: str | None = None
    """Its platform or file. Without one, the id is retracted wherever it came from."""


class AccountRemoval(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """An account was deleted, suspended, deactivated or made private, or it came back."""

    account: str
    """Matches a post's `author_id`, or else its `author`; and so for the original of a repost."""
    deleted: bool
    """True retracts the account's posts. False accepts its later posts again, and brings none back."""
    source: str | None = None
    """Its platform. Without one, the account is meant wherever its posts came from."""


class PassedOver(Struct, frozen=True):
    """Something well-formed that is not a public post, such as a like."""

    reason: str
    """One of a few fixed words, fit for a metric's label."""


class Unreadable(Struct, frozen=True):
    """A message or row that could not be read."""

    reason: str
    """One of a few fixed words, fit for a metric's label."""
    detail: str
    """What was wrong, without any of the post's text."""
    origin: str = ""
    """The file and line, for a dump."""


Record: TypeAlias = Post | Retraction | AccountRemoval
"""The events that have a JSON record of our own, and that change windows."""
Event: TypeAlias = Record | PassedOver | Unreadable


class BareRepost(Struct, frozen=True):
    """A repost that names its original without carrying the text. It never leaves this package."""

    post: Post


Reading: TypeAlias = Event | BareRepost
"""What a reader returns, before bare reposts are resolved."""

THIS_FILE = ""
"""The placeholder source of an id that is a row number, until `RowIds` has named the file."""
FILE_PREFIX, FEED_PREFIX = "file-", "feed-"
"""The prefixes of those names, for a file and for a pipe."""

NOT_A_POST = PassedOver("not_a_post")
NOT_PUBLIC = PassedOver("not_public")
NO_TEXT = PassedOver("no_text")
NO_ORIGINAL = PassedOver("no_original")

_REPOST_PREFIXES = re.compile(r"(?:RT @(\w{1,50}): )+")


def retraction(id: str | None, source: str | None) -> Retraction | Unreadable:
    """The event for a deletion. One without an id is unreadable."""
    if id is None:
        return Unreadable("invalid", "a deletion needs the id of its post")
    return Retraction(id=id, deleted=True, source=source)


def account_removal(account: str | None, source: str | None, *, deleted: bool = True) -> Event:
    """The event for an account that went, or came back. One without an id is unreadable."""
    if account is None:
        return Unreadable("invalid", "an account's removal needs the id of the account")
    return AccountRemoval(account=account, deleted=deleted, source=source)


def withheld(id: str | None, source: str | None, *, edited: bool) -> Event:
    """The event for a post that is not public. An edited one is retracted, as it may have been public."""
    return retraction(id, source) if edited and id else NOT_PUBLIC


def repost(copy: Post, original: Post) -> Post:
    """The copy's id, author and time, with the original's text and link, and who wrote it when.

    If the original is itself a repost, its own original is the one named.
    """
    original = with_prefix_author(original)
    is_first = not (original.repost_of or original.original_author)
    return replace(
        original,
        id=copy.id,
        created_at=copy.created_at,
        author=copy.author,
        source=copy.source,
        repost_of=original.repost_of or original.id,
        edited=False,
        edited_at=None,
        original_author=original.author if is_first else original.original_author,
        original_created_at=original.created_at if is_first else original.original_created_at,
        quotable=copy.quotable and original.quotable,
        author_id=copy.author_id,
        original_author_id=original.author_id if is_first else original.original_author_id,
        canonical_id=copy.canonical_id,
    )


def with_prefix_author(post: Post) -> Post:
    """Fills a missing `original_author` from the text: `b` for "RT @b: …", and for "RT @a: RT @b: …"."""
    if post.original_author is None and (prefixes := _REPOST_PREFIXES.match(post.text)):
        return replace(post, original_author=prefixes[1])
    return post
