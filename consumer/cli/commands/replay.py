"""`trlda replay`"""

import sys
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import takewhile
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from consumer.cli import options
from consumer.cli.input import is_live, read_events
from consumer.cli.signals import stop_on_signals
from consumer.kafka.publish import publish
from consumer.settings import HashtagSettings, WindowSettings
from consumer.stream.local import with_pauses
from consumer.stream.pacing import paced
from consumer.stream.routing import Router
from consumer.stream.run_counts import RunCounts
from trlda.formats.decode import encode
from trlda.formats.events import Event, Record, Unreadable
from trlda.formats.ordering import oldest_first


def replay(
    *files: Annotated[str, Parameter(allow_leading_hyphen=False)],
    as_hashtag: options.As = None,
    speed: float | None = None,
    rate: float | None = None,
    threshold: int = WindowSettings.threshold,
    kafka: options.Kafka = options.Kafka(),
    reading: options.Reading = options.Reading(),
) -> None:
    """Send saved dumps to the posts topic, oldest first.

    Args:
        files: Dumps in any known format. `-` is standard input.
        speed: Send at this multiple of the speed at which they were posted, waiting out no gap beyond 10 s.
        rate: Send this many posts a second.
        threshold: The service's threshold, for the closing count of hashtags that reached it.
    """
    events = read_events(files, reading, as_hashtag=as_hashtag, progress=True)
    counts, stop = RunCounts(), stop_on_signals()
    with ExitStack() as stack:
        if any(map(is_live, files)):
            events = (event for event in with_pauses(events, stop) if event is not None)
        else:
            until_stopped = takewhile(lambda _: not stop.is_set(), events)
            events = stack.enter_context(closing(_oldest_first_with_progress(until_stopped)))
        publish(kafka, _messages(paced(events, stop, speed=speed, rate=rate), counts))
    if stop.is_set():
        print("Stopped before the end.", file=sys.stderr)
    print(counts.report("Sent", threshold), file=sys.stderr)


def _oldest_first_with_progress(events: Iterable[Event]) -> Generator[Event, None, None]:
    """Sorting reads the dump to its end before the first post is sent, so the total is known by then."""
    total = 0

    def counted() -> Iterator[Event]:
        nonlocal total
        for event in events:
            total += isinstance(event, Record)
            yield event

    ordered = oldest_first(counted())
    for event in ordered:
        yield event
        if isinstance(event, Record):
            break
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        yield from bar.track(ordered, total, completed=1, description="Sending")


def _messages(events: Iterable[Event], counts: RunCounts) -> Iterator[bytes]:
    router, now = Router(HashtagSettings()), time.time()
    for event in events:
        routed = router.route(event, "-", now)
        counts.count(routed)
        if isinstance(event, Record) and not isinstance(routed, Unreadable):
            yield encode(event)
