"""From events to windows, the same for `summarize`, `run --input` and Kafka."""

from consumer.monitoring.metrics import TurnCounts
from consumer.stream.routing import Routed, Router
from consumer.windows.changes import AccountChange, Arrival, Change, Removal
from consumer.windows.deleted_ids import DeleteBlocks, DeletedIds
from consumer.windows.partition import Partition
from consumer.windows.versions import apply_change
from trlda.formats.events import Event, PassedOver, Unreadable


class Pipeline:
    """Routes events, applies the changes to the partitions' windows, and counts both.

    On Kafka a topic lies between `route` and `apply`. A driver with one partition calls `feed`.
    """

    def __init__(self, router: Router, partitions: dict[int, Partition], deleted: DeletedIds) -> None:
        self.partitions = partitions
        self.counts = TurnCounts()
        self._router = router
        self._deletes = DeleteBlocks(0, deleted.last_stamp(0))

    def route(self, event: Event, position: str, now: float) -> Routed:
        routed = self._router.route(event, position, now)
        if isinstance(routed, Arrival):
            self.counts.posts += bool(routed.hashtags)
        elif isinstance(routed, Removal):
            self.counts.retractions += 1
        elif isinstance(routed, PassedOver):
            self.counts.passed_over[routed.reason] += 1
        elif isinstance(routed, Unreadable):
            self.counts.unreadable[routed.reason] += 1
        else:
            self.counts.retractions += routed.removed
        return routed

    def apply(self, number: int, change: Change, now: float) -> None:
        apply_change(self.partitions[number], change, self._router.keys, now, self.counts.passed_over)

    def feed(self, event: Event, position: int, now: float) -> Routed:
        """Route the event at this position of an input, and apply it to partition 0."""
        routed = self.route(event, f"input-{position}", now)
        if isinstance(routed, Removal):
            self._deletes.add(routed)
            self.apply(0, self._deletes.take(now)[0], now)
        elif isinstance(routed, (Arrival, AccountChange)):
            self.apply(0, routed, now)
        return routed
