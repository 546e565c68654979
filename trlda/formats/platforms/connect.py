"""What Kafka Connect wraps a record in: the JSON converter's envelope, and Debezium's change events."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from trlda.formats.events import NOT_A_POST, NOT_PUBLIC, Reading, Retraction, retraction
from trlda.formats.options import ReadOptions
from trlda.formats.tables.cells import Row, exact_id
from trlda.formats.tables.columns import layout_of
from trlda.formats.times import parse_time
from trlda.formats.values import Fields, fields, is_true, string
from trlda.post import Post

Read = Callable[[object], Iterable[Reading]]

# Create, read in a snapshot, update, delete, truncate, and a message in the database's log.
_OPERATIONS = ("c", "r", "u", "d", "t", "m")
KEYS = frozenset(("payload", "op", "__deleted", "__op"))
"""A record without any of these is not wrapped."""


def read(record: Fields, options: ReadOptions, read_inner: Read) -> list[Reading] | None:
    """The events of a wrapped record. None if it is not wrapped."""
    if is_envelope(record):
        return list(read_inner(_parsed(record["payload"])))
    if record.get("op") in _OPERATIONS and ("before" in record or "after" in record):
        operation, time = record["op"], record.get("ts_ms")
        before, after = _parsed(record.get("before")), _parsed(record.get("after"))
    elif "__deleted" in record or "__op" in record:  # Flattened by ExtractNewRecordState.
        operation = "d" if is_true(record.get("__deleted")) else record.get("__op", "c")
        time, after = record.get("__ts_ms"), {key: record[key] for key in record if key[:2] != "__"}
        before = after if operation == "d" else None
    else:
        return None
    if operation == "d":
        return _retractions(fields(before), options, read_inner)
    if operation not in ("c", "r", "u"):
        return [NOT_A_POST]
    events = list(read_inner(after))
    # Most updates of a row change only a count, such as its likes.
    if operation != "u" or (before and events == list(read_inner(before))):
        return events
    if NOT_PUBLIC in events:
        return _retractions(fields(after), options, read_inner)
    return [_as_edit(event, time) if isinstance(event, Post) else event for event in events]


def is_envelope(record: Fields) -> bool:
    """Whether this is what the JSON converter writes with `schemas.enable`."""
    return record.keys() == {"schema", "payload"}


def retraction_of(row: Fields, options: ReadOptions) -> Reading:
    """The deletion of a row of which only the key may be known."""
    id = exact_id(Row(row, layout_of(tuple(row), options).columns).first("id"))
    return retraction(id, string(row.get("source")) or None)


def _retractions(row: Fields, options: ReadOptions, read_inner: Read) -> list[Reading]:
    """Reads the row as a post if it can, so that the id and the source are those that the post was given."""
    known = [event for event in read_inner(row) if isinstance(event, Post | Retraction) and event.id]
    return [retraction(event.id, event.source) for event in known] or [retraction_of(row, options)]


def _as_edit(post: Post, time: object) -> Post:
    """A row may change and keep its `edited_at`, which would then lose to the version before it."""
    edited_at = post.edited_at and max(post.edited_at, parse_time(time) or post.edited_at)
    return replace(post, edited=True, edited_at=edited_at)


def _parsed(value: object) -> object:
    """Some connectors hand on a document as a string of JSON."""
    if isinstance(value, str):
        with suppress(ValueError):
            return msgspec.json.decode(value)
    return value
