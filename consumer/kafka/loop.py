"""The service on Kafka. After any fault it drops its clients and its state, and rebuilds both."""

import contextlib
import gc
import logging
import threading
import time
import uuid

from kafka import errors

from consumer.kafka import topics
from consumer.kafka.clients import admin_client
from consumer.kafka.membership import Membership
from consumer.kafka.restore import oldest_record, read_changelog
from consumer.kafka.routing_log import RoutingLog
from consumer.kafka.transactions import Transactions
from consumer.kafka.turn import Turn
from consumer.kafka.workarounds.connect_errors import UnreachableError
from consumer.monitoring.health import Health
from consumer.settings import KafkaSettings
from consumer.stream.processor import Processor
from consumer.windows import changelog
from trlda.errors import UsageError

log = logging.getLogger(__name__)

_CATCH_UP_SECONDS = 1
_LAYOUT_SECONDS = 60
_YOUNG_COLLECTIONS_PER_FULL = 100
_DENIED = (
    errors.TopicAuthorizationFailedError,
    errors.GroupAuthorizationFailedError,
    errors.TransactionalIdAuthorizationFailedError,
    errors.ClusterAuthorizationFailedError,
)


class _StoppedError(Exception):
    """Ends a wait when the service is told to stop."""


def check_cluster(settings: KafkaSettings) -> None:
    """Prepare the topics. At the start, a broker that does not answer is an error, and is not retried."""
    try:
        with admin_client(settings) as admin:
            partitions = topics.prepare(admin, settings)
    except errors.KafkaError as error:
        raise UsageError(f"Cannot prepare the topics: {_describe(error)}. Check the cluster.") from None
    # The default cannot be told from no flag at all, so it gives no warning.
    if settings.partitions not in (partitions, KafkaSettings.partitions):
        log.warning(
            "--partitions %d has no effect: topic %s already has %d. For another number, start afresh with "
            "another --application-id.",
            settings.partitions,
            settings.by_hashtag_topic,
            partitions,
        )


def run_service(settings: KafkaSettings, processor: Processor, health: Health, stop: threading.Event) -> None:
    """Run until `stop` is set. What is due but unpublished by then is the next owner's to publish."""
    # Fetched records live long enough to set off full collections. The young ones must stay frequent:
    # each poll that times out leaves a cycle, which may hold megabytes.
    gc.set_threshold(*gc.get_threshold()[:2], _YOUNG_COLLECTIONS_PER_FULL)
    transactional_id = f"{settings.application_id}-{uuid.uuid4()}"
    while not stop.is_set():
        try:
            with contextlib.ExitStack() as clients:
                _Connection(settings, transactional_id, processor, health, stop, clients).run()
        except _StoppedError:
            return
        except (errors.KafkaError, UnreachableError, OSError) as error:
            _raise_if_permanent(error, settings)
            log.warning("Starting over after a Kafka fault: %s.", _describe(error))
            processor.assign({}, time.time())
            processor.metrics.reconnects.inc()
            processor.metrics.broker_up.set(0)
            health.set_not_ready("waiting for Kafka")
            health.beat()
            stop.wait(0.5)
        # kafka-python leaves each refused socket to the collector, which an idle process seldom runs.
        gc.collect()


class _Connection:
    """One set of Kafka clients. `run` takes turns until a fault or a stop raises."""

    def __init__(
        self,
        settings: KafkaSettings,
        transactional_id: str,
        processor: Processor,
        health: Health,
        stop: threading.Event,
        clients: contextlib.ExitStack,
    ) -> None:
        self._settings = settings
        self._processor = processor
        self._health = health
        self._stop = stop
        self._admin = clients.enter_context(admin_client(settings))
        self._partitions = topics.prepare(self._admin, settings)
        processor.metrics.broker_up.set(1)
        self._transactions = clients.enter_context(
            contextlib.closing(Transactions(settings, transactional_id))
        )
        self._transactions.start()
        self._group = clients.enter_context(
            contextlib.closing(Membership(settings, self._admin, processor.metrics))
        )
        self._routing = RoutingLog({}, (), {}, processor.deleted)
        self._next_catch_up = self._next_layout = 0.0
        processor.oldest_summary = 0

    def run(self) -> None:
        while True:
            self._keep_alive()
            if not self._group.is_settled():
                self._rebalance()
            self._group.fetch(5 if self._processor.is_working() else 100)
            if self._group.is_settled():
                self._take_turn()

    def _take_turn(self) -> None:
        processor, now = self._processor, time.time()
        turn = Turn(self._settings, self._partitions, processor, self._group, self._routing)
        full = processor.is_full()
        if not full:
            turn.route_posts()
            turn.fill_windows()
        turn.publish_summaries()
        is_layout_due = time.monotonic() >= self._next_layout
        if is_layout_due:
            self._next_layout = time.monotonic() + _LAYOUT_SECONDS
            self._find_oldest_summary()
        processor.advance_time(now)
        processor.evict(now)
        processor.start_jobs()
        turn.store_windows(with_layout=is_layout_due)
        if time.monotonic() >= self._next_catch_up:
            self._group.catch_up()
            self._next_catch_up = time.monotonic() + _CATCH_UP_SECONDS
        turn.store_routing(with_clocks=is_layout_due)
        offsets, proof = self._group.to_commit(turn.written_for)
        if offsets:
            with processor.metrics.stage_seconds.labels("commit").time():
                self._transactions.commit(turn.records, offsets, proof)
            self._group.note_committed(offsets)
        elif full:
            self._stop.wait(0.005)
        processor.committed(time.time())
        self._health.set_not_ready("waiting for a worker" if processor.is_stalled(now) else "")

    def _find_oldest_summary(self) -> None:
        # The last answer stands if this one fails: an earlier time only keeps quotes for longer.
        with contextlib.suppress(errors.KafkaError):
            self._processor.oldest_summary = oldest_record(self._admin, self._settings.summaries_topic)

    def _rebalance(self) -> None:
        self._health.set_not_ready("joining the consumer group")
        self._group.join()
        while not self._group.is_joined():
            self._keep_alive()
            self._group.join()
        self._health.set_not_ready("restoring windows")
        started = time.monotonic()
        self._partitions = topics.prepare(self._admin, self._settings)
        owned, unchanged = self._group.settle()
        kept = {n: each for n, each in self._processor.pipeline.partitions.items() if n in unchanged}
        self._processor.assign(kept, time.time())
        self._routing = self._read_routing_log()
        self._group.resume(self._routing.bookmarks)
        stored = read_changelog(self._settings, self._admin, owned - kept.keys(), self._keep_alive)
        restored = {}
        while stored:
            number, records = stored.popitem()
            restored[number] = changelog.restore(
                records, self._partitions, self._processor.settings, self._processor.deleted, time.time()
            )
            self._keep_alive()
        self._processor.assign(kept | restored, time.time())
        seconds = time.monotonic() - started
        self._processor.metrics.stage_seconds.labels("restore").observe(seconds)
        self._processor.metrics.rebalances.inc()
        self._next_layout = 0.0
        self._health.set_ready()
        log.info("Ready with %d partitions; restored %d in %.2f s.", len(owned), len(restored), seconds)

    def _read_routing_log(self) -> RoutingLog:
        settings = self._settings
        records = read_changelog(settings, self._admin, [0], self._keep_alive, settings.routing_topic)[0]
        described = self._admin.describe_topics([settings.posts_topic, settings.by_hashtag_topic])
        topic_ids = {topic["name"]: str(topic.get("topic_id")) for topic in described}
        streams = self._group.partitions_of(settings.posts_topic)
        return RoutingLog(records, streams, topic_ids, self._processor.deleted)

    def _keep_alive(self) -> None:
        self._health.beat()
        if self._stop.is_set():
            raise _StoppedError


def _raise_if_permanent(error: Exception, settings: KafkaSettings) -> None:
    if isinstance(error, _DENIED):
        raise UsageError(
            f"Kafka denies access: {_describe(error)}. docs/clusters.md lists the ACLs."
        ) from None
    if isinstance(error, errors.InvalidSessionTimeoutError):
        raise UsageError(
            f"Kafka refuses --session-seconds {settings.session_seconds:g}. Keep it between the brokers' "
            "group.min.session.timeout.ms and group.max.session.timeout.ms."
        ) from None


def _describe(error: Exception) -> str:
    return (str(error) or type(error).__name__)[:300].rstrip(".")
