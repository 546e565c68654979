"""JSON in files: a record a line, server-sent events, and arrays of any size."""

import json
import re
from collections.abc import Iterator
from typing import TextIO

from trlda.errors import UsageError
from trlda.formats.checks import checked, too_large
from trlda.formats.containers.lines import Located, numbered_lines
from trlda.formats.decode import (
    LENIENT_JSON,
    TOO_DEEP,
    TOO_MANY_MARKS,
    broken_json,
    count_marks,
    read_json,
    read_parsed,
)
from trlda.formats.events import Reading
from trlda.formats.limits import MAX_RECORD_CHARACTERS, MAX_RECORD_MARKS
from trlda.formats.options import ReadOptions
from trlda.formats.platforms.native import read_exact
from trlda.post import Post

_CHUNK = 1 << 18
_BETWEEN_VALUES = re.compile(r"(?:[\s,;\[\]\ufeff\x1e\x1a]++|window\.YTD\.[\w.]+ *=|Grailbird\.[\w.]+ *=)*+")
_FIRST_KEY = re.compile(r'\{\s*"[^"\n]{0,100}"')


def read_lines(text: TextIO, options: ReadOptions) -> Iterator[Located]:
    """JSON Lines, or server-sent events as curl saves them, which are read like WebSocket messages."""
    fast = not options.named_fields
    kind = None
    for number, line in numbered_lines(text, MAX_RECORD_CHARACTERS):
        place = f"line {number}"
        if line is None:
            yield place, too_large("the line", MAX_RECORD_CHARACTERS)
        elif fast and (post := read_exact(line)):
            yield place, checked(post)
        elif line.startswith("event:"):
            kind = line.removeprefix("event:").strip()
        elif kind and line.startswith("data:"):
            message = {"event": kind, "payload": line.removeprefix("data:").strip()}
            yield from ((place, event) for event in read_parsed(message, len(line), options))
            kind = None
        elif (line := line.removeprefix("data:").strip().strip(",\x1e\x1a\0")) and not line.startswith(":"):
            yield from ((place, event) for event in read_json(line, options))


def read_values(text: TextIO, options: ReadOptions, *, live: bool) -> Iterator[Located]:
    """Arrays, indented objects and `tweets.js`, an element at a time."""
    scanner = _Scanner(text, live)
    number = 0
    while scanner.to_next_value():
        number += 1
        place = f"line {scanner.line}, record {number}"
        events: list[Reading]
        try:
            value, size = scanner.take()
            events = [checked(Post(value))] if isinstance(value, str) else read_parsed(value, size, options)
        except _PastLimit as error:
            events = [error.args[0]]
        except RecursionError:
            events = [TOO_DEEP]
        except (UsageError, UnicodeError):  # The file failed, not this value.
            raise
        except ValueError as error:
            events = [broken_json(error)]
        yield from ((place, event) for event in events)


class _PastLimit(Exception):
    """A value is too large to parse. The argument is its refusal."""


class _Scanner:
    """Parses one value after another out of a sliding buffer, and skips to the next after a broken one."""

    def __init__(self, text: TextIO, live: bool) -> None:
        self._text, self._live = text, live
        self._buffer, self._at = "", 0
        self._gap = ""
        self._resume_at: str | None = None
        self.line = 1

    def to_next_value(self) -> bool:
        if self._resume_at:
            self._skip_to(self._resume_at)
        self._gap = ""
        while True:
            gap = _BETWEEN_VALUES.match(self._buffer, self._at)
            assert gap is not None
            self._gap = (self._gap + gap[0])[-200:]
            self._advance(gap.end())
            if self._at < len(self._buffer):
                return True
            if not self._fill():
                return False

    def take(self) -> tuple[object, int]:
        self._resume_at = self._opening()
        while True:
            try:
                value, end = LENIENT_JSON.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                unfinished = error.msg.startswith("Unterminated") or error.pos > len(self._buffer) - 16
                if len(self._buffer) - self._at > MAX_RECORD_CHARACTERS:
                    raise _PastLimit(too_large("the JSON value", MAX_RECORD_CHARACTERS)) from None
                if unfinished and count_marks(self._buffer[self._at :]) > MAX_RECORD_MARKS:
                    raise _PastLimit(TOO_MANY_MARKS) from None
                if not (unfinished and self._fill()):
                    raise
            else:
                self._resume_at = None
                size = end - self._at
                self._advance(end)
                return value, size

    def _opening(self) -> str:
        """How the next element will most likely begin: with this one's indentation, or else its first key."""
        bracket = '"' if self._buffer.startswith('"', self._at) else "{"
        if "\n" in self._gap or self._buffer.startswith("{\n", self._at):
            return "\n" + self._gap.rpartition("\n")[2].lstrip("[") + bracket
        key = _FIRST_KEY.match(self._buffer, self._at)
        return key[0] if key else bracket

    def _skip_to(self, opening: str) -> None:
        self._advance(self._at + 1)
        while (found := self._buffer.find(opening, self._at)) < 0:
            self._advance(max(self._at, len(self._buffer) - len(opening)))
            if not self._fill():
                found = len(self._buffer)
                break
        self._advance(found)
        self._resume_at = None

    def _advance(self, to: int) -> None:
        self.line += self._buffer.count("\n", self._at, to)
        self._at = to

    def _fill(self) -> bool:
        """Reads as much again as is held, so that a large value is parsed only a few times.

        It stops sooner at the limit on marks, so that no parse builds many more values than that.
        """
        read = self._until_outdent if self._live else self._text.read
        held = self._buffer[self._at :]
        pieces = [read(_CHUNK)]
        marks = count_marks(held) if len(held) > _CHUNK else 0
        while len(pieces[-1]) == _CHUNK and len(pieces) * _CHUNK < len(held) and marks <= MAX_RECORD_MARKS:
            marks += count_marks(pieces[-1])
            pieces.append(read(_CHUNK))
        if pieces[0]:
            self._buffer, self._at = "".join([held, *pieces]), 0
        return bool(pieces[0])

    def _until_outdent(self, size: int) -> str:
        """Stops at a line that is not indented: it may end a value, and a live feed may pause after it."""
        lines = []
        while size > 0 and (line := self._text.readline(size)):
            lines.append(line)
            size -= len(line)
            if not line[0].isspace():
                break
        return "".join(lines)
