"""Reads saved dumps and piped feeds as events."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from trlda.errors import UsageError
from trlda.files import DamagedFile, Opened, open_bytes, require_file
from trlda.formats.containers.detect import read_container
from trlda.formats.events import Event, Unreadable
from trlda.formats.options import ReadOptions
from trlda.formats.reposts import Originals
from trlda.formats.row_ids import RowIds

_MAX_LEADING_BAD = 1_000
"""A file is refused when this many records at its start have no text."""
_REMEDIES = {"no_text": "; name the text with --text-field", "encoding": "; check --encoding"}


def read_dumps(
    paths: Iterable[str | Path], options: ReadOptions, on_bytes: Callable[[int], None] | None = None
) -> Iterator[Event]:
    """The events of each file in turn, in the file's order. `-` is standard input.

    A bad row is an `Unreadable` event. A missing file, or one with only bad rows, raises UsageError.
    `on_bytes` is told the size of each piece read from disk.
    """
    paths = list(paths)
    for path in paths:
        require_file(path)
    ids, originals = RowIds(), Originals()
    for path in paths:
        with open_bytes(path, on_bytes) as opened:
            events = _located(opened, options, originals)
            yield from ids.assign(events if opened.live else _unless_all_bad(events), live=opened.live)


def _located(opened: Opened, options: ReadOptions, originals: Originals) -> Iterator[Event]:
    place = "its start"
    try:
        for place, event in read_container(opened, options):
            if isinstance(event, Unreadable):
                detail = event.detail + _REMEDIES.get(event.reason, "")
                yield replace(event, detail=detail, origin=f"{opened.name}, {place}")
            else:
                yield originals.resolve(event)
    except DamagedFile as damage:
        yield Unreadable("damaged", str(damage), f"{opened.name}, after {place}")
    except UnicodeError as error:
        raise UsageError(f"{opened.name} cannot be decoded ({error}); check --encoding") from None


def _unless_all_bad(events: Iterator[Event]) -> Iterator[Event]:
    bad: list[Unreadable] = []
    for event in events:
        if not isinstance(event, Unreadable):
            yield from bad
            yield event
            yield from events
            return
        bad.append(event)
        if len(bad) == _MAX_LEADING_BAD and all(each.reason == "no_text" for each in bad):
            break
        if len(bad) == _MAX_LEADING_BAD:
            yield from bad
            yield from events
            return
    if bad:
        raise UsageError(f"no post could be read: {bad[0].origin}: {bad[0].detail}")
