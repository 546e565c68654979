"""Decodes a message of the posts topic into events, and encodes an event as a message."""

import json
import re

import msgspec
from msgspec.structs import replace

from trlda.formats.checks import checked, too_large
from trlda.formats.events import (
    NO_ORIGINAL,
    THIS_FILE,
    BareRepost,
    Event,
    Reading,
    Record,
    Retraction,
    Unreadable,
)
from trlda.formats.framing import read_tombstone, unframed
from trlda.formats.limits import (
    MAX_COPIED_CHARACTERS,
    MAX_MESSAGE_BYTES,
    MAX_MESSAGE_EVENTS,
    MAX_RECORD_EVENTS,
    MAX_RECORD_MARKS,
)
from trlda.formats.options import ReadOptions
from trlda.formats.platforms.detect import read_value
from trlda.formats.platforms.native import read_exact
from trlda.post import Post

LENIENT_JSON = json.JSONDecoder(strict=False)
"""Also takes NaN, a raw tab or line break in a string, and a lone surrogate in an unused field."""
TOO_DEEP = Unreadable("too_deep", "the JSON is nested too deeply")
TOO_MANY_MARKS = too_large("the JSON value", MAX_RECORD_MARKS, "commas and brackets")

_DEFAULTS = ReadOptions()
# In UTF-8: DEL, the C1 controls, the line separators, and the codes that reorder text. JSON escapes the rest.
_CONTROLS = re.compile(rb"\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8-\xae]|\xe2\x81[\xa6-\xa9]")


def decode(message: bytes | None, key: bytes | None = None) -> list[Event]:
    """The events of a message in our own record or any platform's JSON. It never raises.

    `key` is the Kafka record's. It matters only beside a null value, which deletes the post with that id.
    """
    if message is None and key:
        return [_standalone(checked(read_tombstone(key, _DEFAULTS)))]
    if not message:
        return [Unreadable("empty", "the message has no value")]
    if len(message) > MAX_MESSAGE_BYTES:
        return [too_large("the message", MAX_MESSAGE_BYTES, "bytes")]
    if post := read_exact(message):
        return [_standalone(checked(post))]
    body = unframed(message)
    if isinstance(body, Unreadable):
        return [body]
    try:
        text = body.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        return [Unreadable("encoding", f"the message is not UTF-8 at byte {error.start}")]
    events = [_standalone(event) for event in read_json(text, _DEFAULTS, MAX_MESSAGE_EVENTS)]
    # However many of a page's posts are bad, the message is one dead letter.
    first_bad = next((index for index, event in enumerate(events) if isinstance(event, Unreadable)), None)
    return [
        event for index, event in enumerate(events) if index == first_bad or not isinstance(event, Unreadable)
    ]


def encode(event: Record) -> bytes:
    """Our own JSON record, which `decode` reads back to the same event."""
    return msgspec.json.encode(event)


def escape_controls(line: bytes) -> bytes:
    """The same JSON, with `\\u` escapes for the characters that a terminal would act on."""
    if 0xE2 not in line and 0xC2 not in line and 0x7F not in line:
        return line
    return _CONTROLS.sub(lambda found: b"\\u%04x" % ord(found[0].decode()), line)


def count_marks(text: str) -> int:
    """At least as many as the JSON text has values, and known without parsing it."""
    return text.count(",") + text.count("[") + text.count("{")


def read_json(text: str, options: ReadOptions, most: int = MAX_RECORD_EVENTS) -> list[Reading]:
    """The events of one JSON text, or its refusal if there are more than `most`."""
    if len(text) > MAX_RECORD_MARKS and count_marks(text) > MAX_RECORD_MARKS:
        return [TOO_MANY_MARKS]
    try:
        try:
            value = msgspec.json.decode(text)
        except ValueError:
            value = LENIENT_JSON.decode(text)
    except RecursionError:
        return [TOO_DEEP]
    except ValueError as error:
        column = f" at column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        return [broken_json(error, column)]
    return read_parsed(value, len(text), options, most)


def read_parsed(
    value: object, size: int, options: ReadOptions, most: int = MAX_RECORD_EVENTS
) -> list[Reading]:
    """The events of one parsed JSON value, which was `size` characters long."""
    events = []
    room = size + MAX_COPIED_CHARACTERS
    try:
        for event in read_value(value, options):
            events.append(checked(event))
            if len(events) > most:
                return [too_large("the JSON value", most, "posts and other records")]
            room -= len(event.text) if isinstance(event, Post) else 0
            if room < 0:
                return [too_large("the text that the page's reposts copy", MAX_COPIED_CHARACTERS)]
    except RecursionError:
        return [TOO_DEEP]
    except Exception as error:
        # A message that raised would stop its partition at every restart.
        events.append(Unreadable("invalid", f"the record's shape is unexpected ({type(error).__name__})"))
    return events


def broken_json(error: ValueError, where: str = "") -> Unreadable:
    """The refusal of a text that is not JSON."""
    cause = (
        error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else "a number is too long"
    )
    return Unreadable("json", f"broken JSON: {cause}{where}")


def _standalone(event: Reading) -> Event:
    """The event as a lone message gives it: with no file for a source, and no originals to look up."""
    if isinstance(event, BareRepost):
        return NO_ORIGINAL
    if isinstance(event, Post | Retraction) and event.source == THIS_FILE:
        return replace(event, source=None)
    return event
