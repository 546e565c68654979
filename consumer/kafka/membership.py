"""This instance's membership of the consumer group: its partitions, offsets and lag."""

import contextlib
import logging
import secrets
import time
from collections import deque
from typing import Any

from kafka import ConsumerRebalanceListener, OffsetAndMetadata, TopicPartition
from kafka.admin import OffsetSpec
from kafka.coordinator.assignors.range import RangePartitionAssignor
from kafka.errors import KafkaError

from consumer.kafka.clients import consumer_client
from consumer.kafka.restore import OFFSETS_TIMEOUT_MS, offsets_at
from consumer.monitoring.metrics import Metrics
from consumer.settings import KafkaSettings

log = logging.getLogger(__name__)

_STABLE = "<stable>"
_POLL_RECORDS = 10_000
_SILENCE_SECONDS = 5


class _Listener(ConsumerRebalanceListener):  # type: ignore[misc]
    """Pauses new partitions until `Membership.settle`. It runs on the IO thread, so it must not block."""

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

    Whenever `is_settled` is false, call `join` until `is_joined`, and then `settle`. Otherwise `fetch` fills
    `backlog`, and the caller advances `offsets` as it takes records. Pass the result of `to_commit` to
    `Transactions.commit`, and then call `note_committed`. After a KafkaError, close it and make another.
    """

    def __init__(self, settings: KafkaSettings, admin: Any, metrics: Metrics) -> None:
        self._settings = settings
        self._admin = admin
        self._metrics = metrics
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
        self.backlog: dict[Any, deque[Any]] = {}
        """Records fetched and not yet handled."""
        self.offsets: dict[Any, int] = {}
        """The next offset to handle on each partition."""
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
        """Resume from the committed offsets.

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
        firsts = offsets_at(self._admin, assigned, OffsetSpec.EARLIEST)
        ends = offsets_at(self._admin, assigned, OffsetSpec.LATEST)
        self._committed, self.backlog, self.offsets = committed, {}, {}
        for each in assigned:
            offset = committed[each].offset if committed[each] else firsts[each]
            if not firsts[each] <= offset <= ends[each]:
                self._report_loss(each, offset, firsts[each])
                offset = firsts[each]
            self.offsets[each] = offset
            self._consumer.seek(each, offset)
        self._consumer.resume(*assigned)
        keyed = {each for each in assigned if each.topic == self._settings.by_hashtag_topic}
        return {each.partition for each in keyed}, {each.partition for each in keyed & unchanged}

    def fetch(self, timeout_ms: int) -> None:
        """Poll only when the backlog is empty, so that it never holds more than one poll."""
        if not any(self.backlog.values()):
            fetched = self._consumer.poll(timeout_ms, max_records=_POLL_RECORDS)
            self.backlog = {partition: deque(records) for partition, records in fetched.items()}

    def catch_up(self) -> None:
        """Step over transaction markers, so that lag tools see zero, and check that Kafka still answers."""
        for partition in self.offsets:
            if not self.backlog.get(partition):
                self.offsets[partition] = self._consumer.position(partition, 1000) or self.offsets[partition]
        self._check_kafka()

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
        ends = offsets_at(self._admin, self.offsets or [TopicPartition(topics[0], 0)], OffsetSpec.LATEST)
        for topic in topics:
            behind = (max(0, ends[each] - at) for each, at in self.offsets.items() if each.topic == topic)
            self._metrics.lag.labels(topic).set(sum(behind))

    def to_commit(self, written_for: set[int]) -> tuple[dict[Any, Any], Any]:
        """Return the offsets to commit, and the group metadata by which Kafka fences a former member.

        They are the offsets that moved, and those of each window partition in `written_for`.
        """
        token = secrets.token_hex(8)
        offsets = {
            each: OffsetAndMetadata(offset, token, -1)
            for each, offset in self.offsets.items()
            if not self._committed[each]
            or self._committed[each].offset != offset
            or (each.topic == self._settings.by_hashtag_topic and each.partition in written_for)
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
