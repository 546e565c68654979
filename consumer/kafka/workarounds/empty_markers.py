"""Lets kafka-python read past a transaction marker that compaction has emptied.

Kafka keeps a dead producer's last marker as a batch without a record. The client raises on one, so a
changelog that holds it could never be restored. Like the Java client, we treat it as not an abort.
"""

from typing import Any

from kafka.consumer.fetcher import Fetcher

_unpatched = Fetcher.PartitionRecords._contains_abort_marker


def tolerate_empty_markers() -> None:
    Fetcher.PartitionRecords._contains_abort_marker = _is_abort


def _is_abort(records: Any, batch: Any) -> bool:
    try:
        return bool(_unpatched(records, batch))
    except StopIteration:
        return False
