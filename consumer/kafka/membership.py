"""This instance's membership of the consumer group: its partitions, offsets and lag."""

import contextlib
import logging
import secrets
import time
from collections.abc import Iterator, Mapping
from typing import Any

from kafka import ConsumerRebalanceListener, OffsetAndMetadata, TopicPartition
from kafka.admin import OffsetSpec
from kafka.coordinator.assignors.range import RangePartitionAssignor
from kafka.errors import KafkaError

from consumer.kafka.backlog import PartitionQueue, in_time_order
from consumer.kafka.clients import consumer_client
from consumer.kafka.restore import OFFSETS_TIMEOUT_MS, offsets_at
from consumer.kafka.routing_log import Bookmark
from consumer.kafka.workarounds.large_batches import bound_fetches
from consumer.monitoring.metrics import Metrics
from consumer.settings import KafkaSettings

log = logging.getLogger(__name__)

_STABLE = "<stable>"
_POLL_RECORDS = 10_000
_QUEUED_BYTES = 48 << 20
"""Shared among the partitions. One with more than its share is not fetched."""
_FETCH_SECONDS = 0.25
_SILENCE_SECONDS = 5


class _Listener(ConsumerRebalanceListener):  # type: ignore[misc]
    """Pauses new partitions until `Membership.resume`. It runs on the IO thread, so it must not block."""

    def __init__(self, consumer: Any) -> None:
        self._consumer = consumer
        self.unsettled = True

    def on_partitions_revoked(self, _revoked: object) -> None:
        self.unsettled = True

    def on_partitions_assigned(self, assigned: set[Any]) -> None:
        self.unsettled = True
        self._consumer.pause(*assigned)
        for partition in assigned:
            self._consumer.seek(partition, 0)


class Membership:
    """The consumer of the posts and by-hashtag topics. It never commits: offsets go into the transaction.

    Whenever `is_settled` is false, call `join` until `is_joined`, and then `settle` and `resume`. Otherwise
    `fetch` fills `queues`, and `take` advances their offsets. Pass the result of `to_commit` to
    `Transactions.commit`, and then call `note_committed`. After a KafkaError, close it and make another.
    """

    def __init__(self, settings: KafkaSettings, admin: Any, metrics: Metrics) -> None:
        self._settings = settings
        self._admin = admin
        self._metrics = metrics
        bound_fetches()
        session_ms = int(settings.session_seconds * 1000)
        self._consumer = consumer_client(
            settings,
            group_id=settings.application_id,
            auto_offset_reset="none",
            # It shares out each topic evenly, which the sticky assignor does not.
            partition_assignment_strategy=[RangePartitionAssignor],
            session_timeout_ms=session_ms,
            heartbeat_interval_ms=min(1000, session_ms // 6),
        )
        self._listener = _Listener(self._consumer)
        self._consumer.subscribe([settings.posts_topic, settings.by_hashtag_topic], listener=self._listener)
        self.queues: dict[Any, PartitionQueue] = {}
        self._paused: set[Any] = set()
        self._is_moving = False
        self._committed: dict[Any, Any] = {}
        self._group: Any = None
        self._answered = time.monotonic()

    def is_settled(self) -> bool:
        return not self._listener.unsettled and self.is_joined()

    def is_joined(self) -> bool:
        return bool(self._consumer.group_metadata().state == _STABLE)

    def join(self) -> None:
        """Poll once, and long: kafka-python restarts a join that completes between two polls."""
        self._listener.unsettled = True
        self._consumer.pause(*self._consumer.assignment())
        self._consumer.poll(0 if self.is_joined() else 500)
        if not self.is_joined():
            self._check_kafka()

    def settle(self) -> tuple[set[int], set[int]]:
        """Read the committed offsets.

        Return the window partitions now owned, and those of them that need no restore because this instance
        made their last commit. It knows its own commits by a random token in the offsets' metadata.
        """
        self._group = self._consumer.group_metadata()
        # During a join, the generation may be newer than the assignment, or be one that Kafka does not check.
        self._listener.unsettled = self._group.state != _STABLE
        assigned = sorted(self._consumer.assignment())
        # This waits for any transaction that holds offsets, so a restore that follows sees all its writes.
        committed = {each: self._consumer.committed(each, True, 4 * OFFSETS_TIMEOUT_MS) for each in assigned}
        unchanged = {
            each for each in assigned if committed[each] and committed[each] == self._committed.get(each)
        }
        self._committed, self.queues = committed, {}
        keyed = {each for each in assigned if each.topic == self._settings.by_hashtag_topic}
        return {each.partition for each in keyed}, {each.partition for each in keyed & unchanged}

    def partitions_of(self, topic: str) -> list[int]:
        return [each.partition for each in self._committed if each.topic == topic]

    def resume(self, stored: Mapping[Any, Bookmark]) -> None:
        """Go on from the committed offsets or, where Kafka has expired those, from what the state covers."""
        if not self.is_settled():
            self._listener.unsettled = True
            return
        assigned, now = list(self._committed), time.time()
        firsts = offsets_at(self._admin, assigned, OffsetSpec.EARLIEST)
        ends = offsets_at(self._admin, assigned, OffsetSpec.LATEST)
        for each, committed in self._committed.items():
            bookmark = stored.get(each, Bookmark(firsts[each], None))
            offset = committed.offset if committed else bookmark.offset
            if not firsts[each] <= offset <= ends[each]:
                self._report_loss(each, offset, firsts[each])
                offset = firsts[each]
            # An operator may have moved the offset back, to records from before the clock.
            self.queues[each] = PartitionQueue(offset, bookmark.clock if offset >= bookmark.offset else None)
            self.queues[each].note_end(ends[each], now)
            self._consumer.seek(each, offset)
        self._consumer.resume(*assigned)
        self._paused.clear()

    def fetch(self, timeout_ms: int) -> None:
        """Top up the queues. It waits only if the last turn found nothing to take."""
        deadline = time.monotonic() + _FETCH_SECONDS
        timeout_ms, self._is_moving = 0 if self._is_moving else timeout_ms, False
        while self.is_settled() and time.monotonic() < deadline:
            self._pause_full_queues()
            fetched = self._consumer.poll(timeout_ms, max_records=_POLL_RECORDS)
            if not fetched or not self.is_settled():
                return
            for partition, records in fetched.items():
                self.queues[partition].extend(records)
            timeout_ms = 0

    def take(self, topic: str, now: float) -> Iterator[tuple[Any, float]]:
        """Yield a topic's fetched records, oldest first, each with the time at which it arrived."""
        queues = [queue for each, queue in self.queues.items() if each.topic == topic]
        for taken in in_time_order(queues, now):
            self._is_moving = True
            yield taken

    def catch_up(self) -> None:
        """Step over transaction markers, so that lag tools see zero, and check that Kafka still answers."""
        for partition, queue in self.queues.items():
            if not queue.records:
                queue.offset = self._consumer.position(partition, 1000) or queue.offset
        self._check_kafka()

    def _pause_full_queues(self) -> None:
        share = _QUEUED_BYTES // max(1, len(self.queues))
        full = {each for each, queue in self.queues.items() if queue.memory() >= share}
        if full != self._paused:
            self._consumer.pause(*full - self._paused)
            self._consumer.resume(*self._paused - full)
            self._paused = full

    def _check_kafka(self) -> None:
        try:
            self._measure_lag()
            self._answered = time.monotonic()
        except KafkaError:
            # Tolerate a brief failure, such as a leader election.
            if time.monotonic() - self._answered > _SILENCE_SECONDS:
                raise

    def _measure_lag(self) -> None:
        topics = (self._settings.posts_topic, self._settings.by_hashtag_topic)
        now = time.time()
        ends = offsets_at(self._admin, self.queues or [TopicPartition(topics[0], 0)], OffsetSpec.LATEST)
        lag = dict.fromkeys(topics, 0)
        for each, queue in self.queues.items():
            queue.note_end(ends[each], now)
            lag[each.topic] += max(0, ends[each] - queue.offset)
        for topic, records in lag.items():
            self._metrics.lag.labels(topic).set(records)

    def bookmarks(self) -> dict[Any, Bookmark]:
        return {each: Bookmark(queue.offset, queue.clock) for each, queue in self.queues.items()}

    def to_commit(self, written_for: set[tuple[str, int]]) -> tuple[dict[Any, Any], Any]:
        """Return the offsets to commit, and the group metadata by which Kafka fences a former member.

        They are the offsets that moved, and those of the partitions whose state was `written_for`.
        """
        token = secrets.token_hex(8)
        offsets = {
            each: OffsetAndMetadata(queue.offset, token, -1)
            for each, queue in self.queues.items()
            if not self._committed[each]
            or self._committed[each].offset != queue.offset
            or each in written_for
        }
        return offsets, self._group

    def note_committed(self, offsets: dict[Any, Any]) -> None:
        self._committed.update(offsets)

    def close(self) -> None:
        with contextlib.suppress(Exception):
            self._consumer.close(autocommit=False, timeout_ms=2000)

    def _report_loss(self, partition: Any, offset: int, first: int) -> None:
        if offset < first:
            self._metrics.lost.inc(first - offset)
            cause = f"retention deleted {first - offset:,} offsets before they were read. Raise retention.ms"
        else:
            self._metrics.lost.inc()
            cause = f"the committed offset {offset:,} is past its end. The topic was truncated or made anew"
        log.error("RECORDS LOST on %s-%d: %s. Going on from %d.", *partition, cause, first)
