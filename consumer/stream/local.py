"""The service in one process, with no broker."""

import queue
import threading
import time
from collections.abc import Iterable, Iterator

from consumer.monitoring.health import Health
from consumer.records import SummaryRecord
from consumer.stream.processor import Processor
from consumer.stream.run_counts import RunCounts
from consumer.windows.partition import Partition
from trlda.formats.events import Event

_TURN_EVENTS = 200
_IDLE_SECONDS = 0.1


def run_local(
    events: Iterable[Event | None], processor: Processor, counts: RunCounts, health: Health, *, live: bool
) -> Iterator[SummaryRecord]:
    """Yield a summary at every crossing of the threshold, and at the end for each hashtag with newer posts.

    The quiet trigger waits for the clock only on a `live` feed, so a file always gives the same summaries.
    A None among the events only lets time pass.
    """
    partition = Partition(processor.settings, processor.deleted)
    processor.assign({0: partition}, time.time())
    health.set_ready()
    position = 0
    for event in events:
        now = time.time()
        if event is not None:
            position += 1
            counts.count(processor.pipeline.feed(event, position, now))
        if event is None or position % _TURN_EVENTS == 0:
            if live:
                processor.advance_time(now)
            processor.evict(now)
            processor.committed(now)
            health.beat()
        if partition.triggers:
            yield from _summarize_due(processor)
    processor.advance_time(time.time(), ending=True)
    yield from _summarize_due(processor)


def with_pauses(events: Iterable[Event], stop: threading.Event) -> Iterator[Event | None]:
    """Read a feed that may block in another thread, and yield None ten times a second."""
    buffer: queue.Queue[Event | BaseException] = queue.Queue(1000)

    def read() -> None:
        try:
            for event in events:
                buffer.put(event)
            buffer.put(StopIteration())
        except Exception as error:
            buffer.put(error)

    threading.Thread(target=read, daemon=True).start()
    next_pause = 0.0
    while not stop.is_set():
        if time.monotonic() >= next_pause:
            yield None
            next_pause = time.monotonic() + _IDLE_SECONDS
        try:
            item = buffer.get(timeout=_IDLE_SECONDS)
        except queue.Empty:
            continue
        if isinstance(item, StopIteration):
            return
        if isinstance(item, BaseException):
            raise item
        yield item


def _summarize_due(processor: Processor) -> Iterator[SummaryRecord]:
    processor.start_jobs()
    while processor.is_working():
        yield from processor.finish_jobs(time.time())
        processor.start_jobs()
    processor.committed(time.time())
