"""Sends posts to the posts topic."""

import random
from collections.abc import Iterable
from contextlib import closing
from typing import Any

from kafka.errors import KafkaError

from consumer.kafka import topics
from consumer.kafka.clients import admin_client, producer_client
from consumer.settings import KafkaSettings
from trlda.errors import UsageError

_UNCONFIRMED_BYTES = 4 << 20
_RECORD_BYTES = 500


def publish(settings: KafkaSettings, messages: Iterable[bytes]) -> None:
    """Return once Kafka has confirmed every message.

    They all go to one partition, since only that keeps their order. Their Kafka timestamp is the present:
    with the post's own time, retention would delete an old dump at once.
    """
    topic, confirmed = settings.posts_topic, 0
    try:
        with admin_client(settings) as admin:
            partition = random.randrange(topics.create_missing(admin, settings, [topic])[topic])
        producer = producer_client(settings, linger_ms=5, delivery_timeout_ms=60_000)
        with closing(_PendingSends(producer)) as pending:
            for message in messages:
                pending.add(producer.send(topic, message, partition=partition), len(message))
                if pending.bytes > _UNCONFIRMED_BYTES:
                    confirmed += pending.confirm()
            pending.confirm()
    except KafkaError as error:
        raise UsageError(
            f"Kafka stopped taking posts on {topic} after at least {confirmed:,} ({type(error).__name__}). "
            "Check the broker and replay again: a repeated id is counted once."
        ) from None


class _PendingSends:
    """The unconfirmed sends. kafka-python's buffer is unbounded, and its flush() hides a failed send."""

    def __init__(self, producer: Any) -> None:
        self.bytes = 0
        self._producer = producer
        self._sends: list[Any] = []

    def add(self, send: Any, size: int) -> None:
        self._sends.append(send)
        self.bytes += size + _RECORD_BYTES

    def confirm(self) -> int:
        sends, self._sends, self.bytes = self._sends, [], 0
        for send in sends:
            send.get(timeout=90)
        return len(sends)

    def close(self) -> None:
        self._producer.close(timeout=5)
