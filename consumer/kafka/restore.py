"""Reads partitions of the changelog to their end."""

import math
import time
from collections.abc import Callable, Collection
from typing import Any

from kafka import TopicPartition
from kafka.admin import OffsetSpec
from kafka.errors import KafkaTimeoutError

from consumer.kafka.clients import consumer_client
from consumer.kafka.topics import partition_counts
from consumer.settings import KafkaSettings

OFFSETS_TIMEOUT_MS = 10_000
_STALLED_SECONDS = 60


def offsets_at(admin: Any, partitions: Collection[Any], spec: Any) -> dict[Any, int]:
    """The first offsets, or the high watermarks, which count open transactions too."""
    if not partitions:
        return {}
    found = admin.list_partition_offsets(dict.fromkeys(partitions, spec), timeout_ms=OFFSETS_TIMEOUT_MS)
    return {partition: at.offset for partition, at in found.items()}


def oldest_record(admin: Any, topic: str) -> float:
    """The time of the oldest record that a topic still holds, or infinity if it is empty."""
    numbers = range(partition_counts(admin, [topic]).get(topic, 0))
    since_epoch = {TopicPartition(topic, number): 0 for number in numbers}
    found = (
        admin.list_partition_offsets(since_epoch, timeout_ms=OFFSETS_TIMEOUT_MS).values() if numbers else ()
    )
    return min((at.timestamp / 1000 for at in found if at.offset >= 0), default=math.inf)


def read_changelog(
    settings: KafkaSettings,
    admin: Any,
    numbers: Collection[int],
    keep_alive: Callable[[], None],
    topic: str | None = None,
) -> dict[int, dict[bytes, bytes]]:
    """Return each partition's latest value of each key, in the order written, by default of the windows.

    It reads up to the high watermark, because a crashed owner's open transaction hides later commits until it
    is aborted. It compares the consumer's position, because the last offset may be a transaction marker.
    """
    latest: dict[int, dict[bytes, bytes]] = {number: {} for number in numbers}
    partitions = [TopicPartition(topic or settings.windows_topic, number) for number in numbers]
    goals = {
        partition: end for partition, end in offsets_at(admin, partitions, OffsetSpec.LATEST).items() if end
    }
    if not goals:
        return latest
    consumer = consumer_client(settings, auto_offset_reset="earliest", max_partition_fetch_bytes=4 << 20)
    try:
        consumer.assign(list(goals))
        reached, progressed = 0, time.monotonic()
        while True:
            keep_alive()
            for partition, records in consumer.poll(20, max_records=10_000).items():
                values = latest[partition.partition]
                for record in records:
                    values.pop(record.key, None)
                    if record.key and record.value is not None:
                        values[record.key] = record.value
            positions = {partition: consumer.position(partition, 1000) or 0 for partition in goals}
            if all(positions[partition] >= goal for partition, goal in goals.items()):
                return latest
            if sum(positions.values()) > reached:
                reached, progressed = sum(positions.values()), time.monotonic()
            elif time.monotonic() - progressed > _STALLED_SECONDS:
                stuck = next(each for each, goal in goals.items() if positions[each] < goal)
                raise KafkaTimeoutError(
                    f"the restore is stuck at offset {positions[stuck]} of {stuck.topic}-{stuck.partition}. "
                    "See Hanging transactions in docs/runbook.md"
                )
    finally:
        consumer.close(timeout_ms=1000)
