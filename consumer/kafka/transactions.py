"""Commits records and offsets in one Kafka transaction. No other module orders a commit's steps."""

import contextlib
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple

from kafka.errors import KafkaError, KafkaTimeoutError

from consumer.kafka import compression
from consumer.kafka.clients import close_producer, producer_client
from consumer.settings import KafkaSettings


class Outgoing(NamedTuple):
    """A record to produce. A value of None is a tombstone."""

    topic: str
    value: bytes | None
    key: bytes | None = None
    partition: int | None = None


class Transactions:
    """A transactional producer. Call `start` once, and then `commit` from one thread.

    After any error, close it and make another with the same id: kafka-python lets an aborted transaction's
    offsets leak into the next.
    """

    def __init__(self, settings: KafkaSettings, transactional_id: str) -> None:
        self._settings = settings
        # Below the session timeout, so that a dead owner's transaction is over when its partitions move.
        self._timeout_seconds = settings.session_seconds * 2 / 3
        self._producer = producer_client(
            settings,
            transactional_id=transactional_id,
            transaction_timeout_ms=int(self._timeout_seconds * 1000),
            linger_ms=1000,  # The commit's flush sends sooner.
            # A transaction that follows another closely is told to retry, after this wait.
            retry_backoff_ms=5,
        )

    def start(self) -> None:
        """Fence this process's earlier producer, and end whatever transaction it left open."""
        self._producer.init_transactions()

    def commit(self, records: Sequence[Outgoing], offsets: dict[Any, Any], group: Any) -> None:
        """Publish the records and advance the offsets, atomically. After an error the outcome is unknown."""
        _with_timeout(lambda: self._commit(records, offsets, group), self._timeout_seconds + 5)

    def close(self) -> None:
        with contextlib.suppress(Exception):
            close_producer(self._producer)

    def _commit(self, records: Sequence[Outgoing], offsets: dict[Any, Any], group: Any) -> None:
        producer = self._producer
        producer.begin_transaction()
        sends = []
        try:
            for topic, value, key, partition in records:
                sends.append(producer.send(topic, value, key, partition=partition))
            producer.flush()
            # Neither flush() nor commit_transaction() raises for a failed send.
            for send in sends:
                send.get()
        except KafkaError:
            compression.fall_back(self._settings, producer, sends)
            raise
        # Kafka refuses these from a member that has left the group. Nothing else fences a former owner.
        producer.send_offsets_to_transaction(offsets, group)
        producer.commit_transaction()


def _with_timeout(work: Callable[[], None], seconds: float) -> None:
    """kafka-python's transaction calls have no timeout, so run them in a thread that can be abandoned."""
    outcome: Future[None] = Future()

    def run() -> None:
        try:
            work()
            outcome.set_result(None)
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="commit", daemon=True).start()
    try:
        outcome.result(seconds)
    except TimeoutError:
        raise KafkaTimeoutError(f"a commit took more than {seconds:.0f} s") from None
