"""Slows a dump down to a rate, or to a multiple of the speed at which it was posted."""

import threading
import time
from collections.abc import Iterable, Iterator

from consumer.settings import check_range
from trlda.errors import UsageError
from trlda.formats.events import Event
from trlda.post import Post

_LONGEST_WAIT_SECONDS = 10
"""A dump often holds a few posts from months before the rest, and nobody waits for those gaps."""


def paced(
    events: Iterable[Event], stop: threading.Event, *, speed: float | None = None, rate: float | None = None
) -> Iterator[Event]:
    if speed is not None and rate is not None:
        raise UsageError("Give --speed or --rate, not both.")
    check_range("speed", speed, 0.001)
    check_range("rate", rate, 0.001)
    return _paced(events, stop, speed, rate)


def _paced(
    events: Iterable[Event], stop: threading.Event, speed: float | None, rate: float | None
) -> Iterator[Event]:
    due: float | None = None
    latest: float | None = None
    for event in events:
        if isinstance(event, Post) and (speed or rate):
            gap = 1 / rate if rate else 0.0
            if speed and event.created_at:
                posted = event.created_at.timestamp()
                gap = 0 if latest is None else min(max(0, posted - latest) / speed, _LONGEST_WAIT_SECONDS)
                latest = posted if latest is None else max(latest, posted)
            due = time.monotonic() if due is None else due + gap
            if (wait := due - time.monotonic()) > 0.001:
                stop.wait(wait)
        if stop.is_set():
            return
        yield event
