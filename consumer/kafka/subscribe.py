"""Follows the summaries topic."""

import gc
import logging
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from kafka import TopicPartition
from kafka.errors import KafkaError
from msgspec import DecodeError, json

from consumer.kafka.clients import admin_client, consumer_client
from consumer.kafka.topics import partition_counts
from consumer.kafka.workarounds.connect_errors import UnreachableError
from consumer.records import SummaryRecord
from consumer.settings import KafkaSettings
from trlda.errors import UsageError

log = logging.getLogger(__name__)
_decode = json.Decoder(SummaryRecord).decode
_CHECK_SECONDS = 5
_SetReachable: TypeAlias = Callable[[bool], None]


def follow(
    settings: KafkaSettings,
    from_beginning: bool,
    stop: threading.Event,
    on_reach: Callable[[bool], object] = bool,
) -> Iterator[SummaryRecord]:
    """Yield committed summaries until `stop` is set. It joins no consumer group.

    It waits for a missing topic, and through an outage that begins after the start. `on_reach` is called with
    False when Kafka stops answering, and with True when it answers again.
    """
    topic, reachable = settings.summaries_topic, True

    def set_reachable(answers: bool) -> None:
        nonlocal reachable
        if answers != reachable:
            log.warning("Kafka answers again." if answers else "Kafka does not answer. Waiting.")
            on_reach(reachable := answers)

    try:
        with admin_client(settings) as admin:
            count = partition_counts(admin, [topic]).get(topic, 0)
        from_end = bool(count) and not from_beginning
        while count := count or _wait_for_topic(settings, stop, set_reachable):
            yield from _read(settings, count, from_end, stop, set_reachable)
            count, from_end = 0, False
    except UnreachableError:
        if not stop.is_set():
            raise
    except KafkaError as error:
        if not stop.is_set():
            raise UsageError(f"Cannot read topic {topic}: {error}.") from None


def _wait_for_topic(settings: KafkaSettings, stop: threading.Event, set_reachable: _SetReachable) -> int:
    """Return its number of partitions, or 0 once stopped."""
    logged = False
    while not stop.is_set():
        count = _count_partitions(settings)
        set_reachable(count is not None)
        if count:
            return count
        if count == 0 and not logged:
            log.info("Waiting for topic %s, which `trlda run` creates.", settings.summaries_topic)
            logged = True
        stop.wait(1)
    return 0


def _read(
    settings: KafkaSettings, count: int, from_end: bool, stop: threading.Event, set_reachable: _SetReachable
) -> Iterator[SummaryRecord]:
    """Read until stopped, or until the topic is gone or has been made anew with fewer partitions."""
    topic = settings.summaries_topic
    with consumer_client(settings, auto_offset_reset="earliest", fetch_max_wait_ms=200) as consumer:
        consumer.assign([TopicPartition(topic, number) for number in range(count)])
        if from_end:
            for partition, end in consumer.end_offsets(list(consumer.assignment())).items():
                consumer.seek(partition, end)
        log.info("Following %s.", topic)
        next_check = time.monotonic() + _CHECK_SECONDS
        while not stop.is_set():
            for record in [record for records in consumer.poll(200).values() for record in records]:
                try:
                    yield _decode(record.value or b"")
                except (DecodeError, UnicodeError, RecursionError):
                    log.warning(
                        "Offset %d of partition %d is not a summary.", record.offset, record.partition
                    )
            if time.monotonic() > next_check:
                answers = _check_partitions(consumer, topic)
                left = None if answers else _count_partitions(settings)
                if left is not None and left < len(consumer.assignment()):
                    return
                set_reachable(answers)
                next_check = time.monotonic() + _CHECK_SECONDS


def _check_partitions(consumer: Any, topic: str) -> bool:
    """Assign any new partitions, and return whether Kafka answers. poll() raises nothing in an outage."""
    try:
        consumer.end_offsets(list(consumer.assignment()), timeout_ms=3000)
    except (KafkaError, KeyError):  # kafka-python raises the latter for a partition that is gone.
        return False
    if len(numbers := consumer.partitions_for_topic(topic) or ()) > len(consumer.assignment()):
        consumer.assign([TopicPartition(topic, number) for number in numbers])
    return True


def _count_partitions(settings: KafkaSettings) -> int | None:
    """0 when the topic is missing, and None when Kafka does not answer."""
    try:
        with admin_client(settings, bootstrap_timeout_ms=2000) as admin:
            return sum(partition_counts(admin, [settings.summaries_topic]).values())
    except (KafkaError, UnreachableError):
        gc.collect()  # kafka-python leaves refused sockets to the garbage collector.
        return None
