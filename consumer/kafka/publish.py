"""Sends posts to the posts topic."""

import random
from collections.abc import Iterable
from contextlib import closing
from itertools import takewhile
from typing import Any

from kafka.errors import KafkaError

from consumer.kafka import compression, topics
from consumer.kafka.clients import admin_client, close_producer, producer_client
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
        with closing(_PendingSends(settings, partition)) as pending:
            for message in messages:
                pending.send(message)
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

    def __init__(self, settings: KafkaSettings, partition: int) -> None:
        self.bytes = 0
        self._settings = settings
        self._partition = partition
        self._producer = self._connect()
        self._messages: list[bytes] = []
        self._sends: list[Any] = []
        self._settled = 0

    def send(self, message: bytes) -> None:
        self._messages.append(message)
        self.bytes += len(message) + _RECORD_BYTES
        self._send_the_rest(wait=False)

    def confirm(self) -> int:
        self._send_the_rest(wait=True)
        count = len(self._messages)
        self._messages, self._sends, self._settled, self.bytes = [], [], 0, 0
        return count

    def _send_the_rest(self, *, wait: bool) -> None:
        """If Kafka refuses the codec, send again with another, from the first message that failed."""
        topic, sends = self._settings.posts_topic, self._sends
        while True:
            try:
                for message in self._messages[len(sends) :]:
                    sends.append(self._producer.send(topic, message, partition=self._partition))
                while self._settled < len(sends) and (wait or sends[self._settled].is_done):
                    sends[self._settled].get(timeout=90)
                    self._settled += 1
                return
            except KafkaError:
                if not compression.fall_back(self._settings, self._producer, sends):
                    raise
            close_producer(self._producer)
            self._producer = self._connect()
            sends[:] = takewhile(lambda send: send.succeeded(), sends)

    def _connect(self) -> Any:
        return producer_client(self._settings, linger_ms=5, delivery_timeout_ms=60_000)

    def close(self) -> None:
        close_producer(self._producer, 5)
