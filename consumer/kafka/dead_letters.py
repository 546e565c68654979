"""What the dead-letter topic says about a record that could not be read."""

from typing import Any

from msgspec import Struct, json

from trlda.formats.events import Unreadable

_KEPT_BYTES = 512 * 1024


class DeadLetter(Struct, frozen=True, kw_only=True):
    """A record that could not be read, as the dead-letter topic holds it: why, and where it came from."""

    schema: int = 1
    """The version of this format."""
    reason: str
    """The same word as in `trlda_dead_letters_total`."""
    detail: str
    """What was wrong."""
    topic: str
    """The topic that the record is in."""
    partition: int
    """Its partition."""
    offset: int
    """Its offset."""
    value_bytes: int
    """The size of its value."""
    truncated: bool
    """Whether `value` holds only the first 512 KiB."""
    value: bytes | None
    """Its value, in base64."""


def dead_letter(record: Any, fault: Unreadable) -> bytes:
    size = len(record.value or b"")
    letter = DeadLetter(
        reason=fault.reason,
        detail=fault.detail[:1000].encode(errors="replace").decode(),
        topic=record.topic,
        partition=record.partition,
        offset=record.offset,
        value_bytes=size,
        truncated=size > _KEPT_BYTES,
        value=record.value and record.value[:_KEPT_BYTES],
    )
    return json.encode(letter)
