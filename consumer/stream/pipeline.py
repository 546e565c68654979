"""From events to windows, the same for `summarize`, `run --input` and Kafka."""

from collections.abc import Callable

from consumer.monitoring.metrics import TurnCounts
from consumer.stream.routing import Router
from consumer.windows.changes import Arrival, Change, Removal
from consumer.windows.partition import Partition
from consumer.windows.versions import apply_change
from trlda.formats.events import Event, PassedOver, Unreadable


class Pipeline:
    """Routes events, applies the changes to the partitions' windows, and counts both.

    On Kafka a topic lies between `route` and `apply`. A driver with one partition calls `feed`.
    `on_retraction` is called with the id of each post whose earlier text has become void.
    """

    def __init__(
        self,
        router: Router,
        partitions: dict[int, Partition],
        on_retraction: Callable[[str], None] | None = None,
    ) -> None:
        self.partitions = partitions
        self.counts = TurnCounts()
        self._router = router
        self._on_retraction = on_retraction

    def route(self, event: Event, position: str, now: float) -> Change | PassedOver | Unreadable:
        routed = self._router.route(event, position, now)
        if isinstance(routed, Arrival):
            self.counts.posts += bool(routed.hashtags)
        elif isinstance(routed, Removal):
            self.counts.retractions += 1
        elif isinstance(routed, PassedOver):
            self.counts.passed_over[routed.reason] += 1
        else:
            self.counts.unreadable[routed.reason] += 1
        return routed

    def apply(self, number: int, change: Change, now: float) -> None:
        partition = self.partitions[number]
        voided = apply_change(partition, change, self._router.keys, now, self.counts.passed_over)
        if voided and self._on_retraction:
            self._on_retraction(change.id)

    def feed(self, event: Event, position: int, now: float) -> Change | PassedOver | Unreadable:
        """Route the event at this position of an input, and apply it to partition 0."""
        routed = self.route(event, f"input-{position}", now)
        if isinstance(routed, Arrival | Removal):
            self.apply(0, routed, now)
        return routed
