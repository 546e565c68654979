"""The bytes around a Kafka record's JSON: a schema registry's header, and the key beside a null value."""

import re
from contextlib import suppress

import msgspec

from trlda.formats.events import Reading, Unreadable, retraction
from trlda.formats.limits import MAX_KEY_BYTES
from trlda.formats.options import ReadOptions
from trlda.formats.platforms import connect
from trlda.formats.values import name

# Confluent's header is a zero and a schema's number. AWS Glue's is a 3, a compression byte and a UUID.
_HEADER = re.compile(rb"\0\0.{3}|\x03[\0\x05].{16}", re.DOTALL)
_STRUCT = re.compile(r"Struct\{(\w+)=([^,]*)\}")
_BINARY = Unreadable(
    "encoding",
    "the message has a schema registry's header, and then Avro, Protobuf or compressed bytes; "
    "send plain JSON, with the JSON Schema serializer or Kafka Connect's JsonConverter",
)
_NO_ID = Unreadable(
    "empty", "the message has no value, and its key is not a post's id as text or JSON, which would delete it"
)


def unframed(message: bytes) -> bytes | Unreadable:
    """The message without a schema registry's header. JSON is read without its schema."""
    if not (header := _HEADER.match(message)):
        return message
    body = message[header.end() :].strip()
    return body if body[:1] + body[-1:] in (b"{}", b"[]", b'""') else _BINARY


def read_tombstone(key: bytes, options: ReadOptions) -> Reading:
    """The deletion that a null value stands for. Its key is `481`, `{"id": 481}` or `Struct{id=481}`."""
    body = unframed(key)
    if isinstance(body, Unreadable) or len(body) > MAX_KEY_BYTES:
        return _NO_ID
    text = body.decode(errors="surrogateescape")
    value: object = text
    if struct := _STRUCT.fullmatch(text):
        value = {struct[1]: struct[2]}
    elif text.startswith(("{", '"')):
        with suppress(ValueError, RecursionError):
            value = msgspec.json.decode(body)
    elif not text.isprintable():
        return _NO_ID
    if isinstance(value, dict) and connect.is_envelope(value):
        value = value["payload"]
    event = (
        connect.retraction_of(value, options) if isinstance(value, dict) else retraction(name(value), None)
    )
    return _NO_ID if isinstance(event, Unreadable) else event
