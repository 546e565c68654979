"""The envelope of every value on the internal topics: a version byte, then MessagePack."""

from typing import TypeVar

from msgspec import DecodeError, msgpack

from trlda.errors import UsageError

FORMAT = 2
"""It adds kinds of record, and trailing fields with defaults, so the same types read format 1."""
RECORD_BYTES = 128 * 1024
"""What a record is filled to. A single larger post goes alone, still within Kafka's default 1 MiB."""

_MARK = bytes([FORMAT])
_encoder = msgpack.Encoder()
T = TypeVar("T")


class LaterFormatError(UsageError):
    """Passing over such a record would lose posts, so the service stops."""


class ForeignRecordError(ValueError):
    """No release of trlda wrote this record."""


def encode_value(value: object) -> bytes:
    return _MARK + _encoder.encode(value)


def decode_value(record: bytes, decoder: "msgpack.Decoder[T]") -> T:
    version = record[0] if record else 0
    # Versions stay below the tab, the lowest byte that starts a text.
    if FORMAT < version < ord("\t"):
        raise LaterFormatError(
            f"The internal topics hold format {version}, and this release reads {FORMAT}. Upgrade trlda."
        )
    if not 1 <= version <= FORMAT:
        raise ForeignRecordError("not in trlda's internal format")
    try:
        return decoder.decode(memoryview(record)[1:])
    except (DecodeError, UnicodeError) as error:
        raise ForeignRecordError("not in trlda's internal format") from error
