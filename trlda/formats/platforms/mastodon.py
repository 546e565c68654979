"""Mastodon: statuses, the events of its streaming API, and ActivityPub, as in an account's archive."""

import re

import msgspec
from msgspec.structs import replace

from trlda.formats import values
from trlda.formats.events import NOT_A_POST, Event, Unreadable, account_removal, repost, retraction, withheld
from trlda.formats.html import from_html
from trlda.formats.platforms.platform import Platform, TableRules
from trlda.formats.times import parse_time
from trlda.formats.values import Fields, dig, fields, is_true, items, name, plain, string
from trlda.post import Post

SOURCE = "mastodon"

_STATUS_EVENTS = ("update", "status.update", "delete")
_ACTORS = ("Person", "Service", "Application", "Group", "Organization")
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
        return [_activity(record)]
    if record.get("type") == "Tombstone":
        return [retraction(name(record.get("id")), SOURCE)]
    return [_note(record, edited=False)] if "attributedTo" in record else None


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
    if not (_is_public(status) and _is_public(original)):
        return withheld(post.id, SOURCE, edited=edited or post.edited_at is not None)
    return repost(post, _post(original)) if original else replace(post, edited=edited)


def _is_public(status: Fields) -> bool:
    """Forks of Mastodon mark with `local_only` a post that must not leave its server."""
    visibility = status.get("visibility", "public")
    is_local = is_true(status.get("local_only"))
    return not is_local and (visibility == "public" or plain(string(visibility)) == "public")


def _may_trend(status: Fields, account: Fields) -> bool:
    """The conditions of Mastodon's trending posts, and `noindex`. A null `discoverable` is a no."""
    return is_true(account.get("discoverable", True)) and not (
        string(status.get("spoiler_text")).strip()
        or status.get("sensitive")
        or status.get("in_reply_to_id")
        or account.get("limited")
        or account.get("suspended")
        or account.get("noindex")
    )


def _post(status: Fields) -> Post:
    tags, account = status.get("tags"), fields(status.get("account"))
    id, uri = name(status.get("id")), name(status.get("uri"))
    # Older servers give no account's URI, but a status's begins with it.
    actor = name(account.get("uri"), uri and uri.rpartition("/statuses/")[0])
    author = name(account.get("acct"), account.get("username"), account.get("id"), actor)
    return Post(
        from_html(string(status.get("content"))),
        id,
        parse_time(status.get("created_at")),
        author,
        values.hashtags(tags) if isinstance(tags, list) else None,
        values.language(status.get("language")),
        values.link(status.get("url"), status.get("uri")),
        SOURCE,
        edited_at=parse_time(status.get("edited_at")),
        quotable=_may_trend(status, account),
        author_id=values.unless_same(actor, author),
        canonical_id=values.unless_same(uri, id),
    )


def _activity(activity: Fields) -> Event:
    """The event of one ActivityPub activity. Its object may be given whole, or by its id alone."""
    kind, target = activity["type"], fields(activity["object"])
    id = name(target.get("id"), activity["object"])
    is_account = target.get("type") in _ACTORS or target.get("formerType") in _ACTORS
    if kind == "Delete":
        is_account = is_account or id == name(activity["actor"], dig(activity, "actor", "id"))
        return account_removal(id, SOURCE) if is_account else retraction(id, SOURCE)
    if kind == "Update" and is_account:
        # A note does not say whether its author is discoverable, so this is the only word of it.
        is_hidden = is_true(target.get("suspended")) or target.get("discoverable") is False
        return account_removal(id, SOURCE, deleted=is_hidden)
    if kind == "Undo" and target.get("type") == "Announce":
        return retraction(id, SOURCE)
    return _note(target, edited=kind == "Update") if kind in ("Create", "Update") else NOT_A_POST


def _note(note: Fields, *, edited: bool) -> Event:
    # An unlisted post has the public in `cc` instead.
    is_public = any(audience in _EVERYONE for audience in items(note.get("to")) or [note.get("to")])
    status = {
        "content": note.get("content"),
        "id": note.get("id"),
        "created_at": note.get("published"),
        "account": {"acct": note.get("attributedTo")},
        "tags": [tag for tag in items(note.get("tag")) if dig(tag, "type") == "Hashtag"]
        if "tag" in note
        else None,
        "language": next(iter(fields(note.get("contentMap"))), None),
        "url": note.get("url"),
        "edited_at": note.get("updated"),
        "visibility": "public" if is_public else "private",
        "local_only": note.get("localOnly"),
        "spoiler_text": note.get("summary"),
        "sensitive": note.get("sensitive"),
        "in_reply_to_id": note.get("inReplyTo"),
    }
    return _status(status, edited=edited)


PLATFORM = Platform(
    source=SOURCE,
    read=read,
    page_keys=("orderedItems",),
    archive_files=re.compile(r"outbox\.json"),
    tables=TableRules(
        telltale_column=re.compile("reblogscount|spoilertext"),
        column_names={
            "private": "localonly",
            "warning": "spoilertext sensitive accountlimited accountnoindex",
            "quotable": "accountdiscoverable",
        },
    ),
)
