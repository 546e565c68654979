"""Mastodon: statuses, the events of its streaming API, and the outbox of an account's archive."""

import re

import msgspec
from msgspec.structs import replace

from trlda.formats import values
from trlda.formats.events import NOT_A_POST, NOT_PUBLIC, Event, Unreadable, repost, retraction, withheld
from trlda.formats.html import from_html
from trlda.formats.platforms.platform import Platform, TableRules
from trlda.formats.times import parse_time
from trlda.formats.values import Fields, dig, fields, items, name, plain, string
from trlda.post import Post

SOURCE = "mastodon"

_STATUS_EVENTS = ("update", "status.update", "delete")
_EVERYONE = ("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public")


def read(record: Fields) -> list[Event] | None:
    """The event of one status, stream message or activity. None if the record is not Mastodon's."""
    if "content" in record and (isinstance(record.get("account"), dict) or "reblog" in record):
        return [_status(record, edited=False)]
    kind = "" if "text" in record else string(record.get("event"))
    # Clients of the server-sent stream save its payload as `data`.
    if kind and ("payload" in record or "stream" in record or ("data" in record and kind in _STATUS_EVENTS)):
        return [_stream_event(kind, record.get("payload", record.get("data")))]
    if "actor" in record and "object" in record and "type" in record:
        return [_note(fields(record["object"])) if record["type"] == "Create" else NOT_A_POST]
    return [_note(record)] if "attributedTo" in record else None


def _stream_event(kind: str, payload: object) -> Event:
    """The event of one message of the streaming API."""
    if kind == "delete":
        return retraction(name(payload), SOURCE)
    if kind not in _STATUS_EVENTS:
        return NOT_A_POST
    try:
        status = msgspec.json.decode(payload) if isinstance(payload, str) else payload
    except ValueError:
        status = None
    if not isinstance(status, dict):
        return Unreadable("invalid", f"the payload of a Mastodon {kind} event is not a status")
    return _status(status, edited=kind == "status.update")


def _status(status: Fields, *, edited: bool) -> Event:
    post = _post(status)
    original = fields(status.get("reblog"))
    if any(plain(string(each.get("visibility", "public"))) != "public" for each in (status, original)):
        return withheld(post.id, SOURCE, edited=edited or post.edited_at is not None)
    return repost(post, _post(original)) if original else replace(post, edited=edited)


def _post(status: Fields) -> Post:
    tags = status.get("tags")
    return Post(
        from_html(string(status.get("content"))),
        name(status.get("id")),
        parse_time(status.get("created_at")),
        name(*(dig(status, "account", key) for key in ("acct", "username", "id"))),
        values.hashtags(tags) if isinstance(tags, list) else None,
        values.language(status.get("language")),
        values.link(status.get("url"), status.get("uri")),
        SOURCE,
        edited_at=parse_time(status.get("edited_at")),
    )


def _note(note: Fields) -> Event:
    # An unlisted post has the public in `cc` instead.
    if not any(audience in _EVERYONE for audience in items(note.get("to")) or [note.get("to")]):
        return NOT_PUBLIC
    return _post(
        {
            "content": note.get("content"),
            "id": note.get("id"),
            "created_at": note.get("published"),
            "account": {"acct": note.get("attributedTo")},
            "tags": [tag for tag in items(note.get("tag")) if dig(tag, "type") == "Hashtag"],
            "language": next(iter(fields(note.get("contentMap"))), None),
            "url": note.get("url"),
            "edited_at": note.get("updated"),
        }
    )


PLATFORM = Platform(
    source=SOURCE,
    read=read,
    page_keys=("orderedItems",),
    archive_files=re.compile(r"outbox\.json"),
    tables=TableRules(telltale_column=re.compile("reblogscount|spoilertext")),
)
