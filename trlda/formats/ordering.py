"""Sorts events by time in bounded memory: sorted runs on disk, then a merge."""

import heapq
import math
import struct
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import IO, TypeAlias

import msgspec

from trlda.formats.events import AccountRemoval, Event, Record, Retraction
from trlda.post import Post

RUN_BYTES = 48 << 20
"""About how much memory the events that wait to be sorted may take."""

_Entry: TypeAlias = tuple[float, int, bytes]
_FRAME = struct.Struct("<dQI")
_ENTRY_OVERHEAD = 160
_WIDEST_MERGE = 64
_DECODERS: dict[bytes, msgspec.json.Decoder[Record]] = {
    b"p": msgspec.json.Decoder(Post),
    b"r": msgspec.json.Decoder(Retraction),
    b"a": msgspec.json.Decoder(AccountRemoval),
}


def oldest_first(events: Iterable[Event], run_bytes: int = RUN_BYTES) -> Iterator[Event]:
    """The events by time, and in their own order where times are equal.

    An undated post stays behind the dated one that it followed. A removal or an edit comes after
    every post that preceded it. What is passed over or unreadable is handed on at once.
    """
    with ExitStack() as files:
        runs: list[IO[bytes]] = []
        entries: list[_Entry] = []
        size = 0
        previous = latest = -math.inf
        for position, event in enumerate(events):
            if isinstance(event, Post):
                if event.edited:
                    time = max(latest, event.created_at.timestamp()) if event.created_at else latest
                else:
                    time = previous = event.created_at.timestamp() if event.created_at else previous
                latest = max(latest, time)
                record = b"p" + msgspec.json.encode(event)
            elif isinstance(event, Retraction):
                time, record = latest, b"r" + msgspec.json.encode(event)
            elif isinstance(event, AccountRemoval):
                time, record = latest, b"a" + msgspec.json.encode(event)
            else:
                yield event
                continue
            entries.append((time, position, record))
            size += len(record) + _ENTRY_OVERHEAD
            if size > run_bytes:
                runs.append(_write(sorted(entries), files))
                entries, size = [], 0
                if len(runs) == _WIDEST_MERGE:
                    runs = [_write(heapq.merge(*map(_read, runs)), files)]
        entries.sort()
        for _, _, record in heapq.merge(entries, *map(_read, runs)):
            yield _DECODERS[record[:1]].decode(record[1:])


def _write(entries: Iterable[_Entry], files: ExitStack) -> IO[bytes]:
    run = files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    run.writelines(_FRAME.pack(time, position, len(record)) + record for time, position, record in entries)
    run.seek(0)
    return run


def _read(run: IO[bytes]) -> Iterator[_Entry]:
    with run:
        while frame := run.read(_FRAME.size):
            time, position, length = _FRAME.unpack(frame)
            yield time, position, run.read(length)
