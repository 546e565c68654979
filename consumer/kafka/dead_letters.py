"""What the dead-letter topic says about a record that could not be read."""

from typing import Any

from msgspec import Struct, json

from consumer.kafka.workarounds.large_batches import size_before_cut
from trlda.formats.events import Unreadable

_WHOLE_BYTES = 512 * 1024
_SAMPLE_BYTES = 1024
"""A larger value cannot be sent again from its letter, so only enough is kept to tell what it was."""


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
    """Whether `value` holds only the first 1 KiB, as it does past 512 KiB."""
    value: bytes | None
    """Its value, in base64."""


def dead_letter(record: Any, fault: Unreadable) -> bytes:
    size = size_before_cut(record) or len(record.value or b"")
    truncated = size > _WHOLE_BYTES
    letter = DeadLetter(
        reason=fault.reason,
        detail=fault.detail[:1000].encode(errors="replace").decode(),
        topic=record.topic,
        partition=record.partition,
        offset=record.offset,
        value_bytes=size,
        truncated=truncated,
        value=record.value[:_SAMPLE_BYTES] if truncated else record.value,
    )
    return json.encode(letter)
