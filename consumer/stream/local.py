"""The pipeline in one process, with no broker."""

import queue
import threading
import time
from collections.abc import Iterable, Iterator

from consumer.monitoring.health import Health
from consumer.records import SummaryRecord
from consumer.stream.pipeline import Pipeline
from consumer.stream.run_counts import RunCounts
from consumer.windows.changes import Arrival, Removal
from consumer.windows.partition import Partition
from trlda.formats.events import Event

_SETTLE_EVENTS = 200
_IDLE_SECONDS = 0.1


def run_local(
    events: Iterable[Event | None], pipeline: Pipeline, counts: RunCounts, health: Health, *, live: bool
) -> Iterator[SummaryRecord]:
    """Yield a summary at every crossing of the threshold, and at the end for each hashtag with newer posts.

    The quiet trigger waits for the clock only on a `live` feed, so a file always gives the same summaries.
    A None among the events only lets time pass.
    """
    partition = Partition(pipeline.settings)
    pipeline.own({0: partition})
    health.set_ready()
    position = 0
    for event in events:
        now = time.time()
        if event is not None:
            position += 1
            routed = pipeline.route(event, f"input-{position}", now)
            counts.count(routed)
            if isinstance(routed, Arrival | Removal):
                pipeline.apply(0, routed, now)
        if event is None or position % _SETTLE_EVENTS == 0:
            if live:
                pipeline.pass_time(now)
            pipeline.keep_to_budget(now)
            pipeline.settle(now)
            health.beat()
        if partition.triggers:
            yield from _all_due(pipeline)
    pipeline.pass_time(time.time(), ending=True)
    yield from _all_due(pipeline)


def with_pauses(events: Iterable[Event], stop: threading.Event) -> Iterator[Event | None]:
    """Read a feed that may block in another thread, and yield None ten times a second."""
    handed: queue.Queue[Event | BaseException] = queue.Queue(1000)

    def read() -> None:
        try:
            for event in events:
                handed.put(event)
            handed.put(StopIteration())
        except Exception as error:
            handed.put(error)

    threading.Thread(target=read, daemon=True).start()
    next_pause = 0.0
    while not stop.is_set():
        if time.monotonic() >= next_pause:
            yield None
            next_pause = time.monotonic() + _IDLE_SECONDS
        try:
            item = handed.get(timeout=_IDLE_SECONDS)
        except queue.Empty:
            continue
        if isinstance(item, StopIteration):
            return
        if isinstance(item, BaseException):
            raise item
        yield item


def _all_due(pipeline: Pipeline) -> Iterator[SummaryRecord]:
    pipeline.start_jobs()
    while pipeline.is_working():
        yield from (record for _, record in pipeline.finish_jobs(time.time()))
        pipeline.start_jobs()
    pipeline.settle(time.time())
