"""Lets kafka-python read past a header whose name is not UTF-8.

Brokers accept such a record. The client raises on it and then spins, so one would stop a partition for
good, and it offers no hook. The record is handed on with `BAD_HEADER` in place of its headers.
"""

from typing import Any

from kafka.record.default_records import DefaultRecord, DefaultRecordBatch
from kafka.record.util import decode_varint

BAD_HEADER = [("trlda-bad-header", b"")]
_unpatched = DefaultRecordBatch._read_msg


def tolerate_bad_headers() -> None:
    DefaultRecordBatch._read_msg = _read


def _read(batch: Any) -> Any:
    try:
        return _unpatched(batch)
    except UnicodeDecodeError:
        return _read_without_headers(batch)


def _read_without_headers(batch: Any) -> Any:
    length, start = decode_varint(batch._buffer, batch._pos)
    _attributes, place = decode_varint(batch._buffer, start)
    time_delta, place = decode_varint(batch._buffer, place)
    offset_delta, place = decode_varint(batch._buffer, place)
    key_and_value: list[bytes | None] = []
    for _ in range(2):
        size, place = decode_varint(batch._buffer, place)
        key_and_value.append(bytes(batch._buffer[place : place + size]) if size >= 0 else None)
        place += max(size, 0)
    batch._pos = start + length
    offset, time = batch.base_offset + offset_delta, batch.first_timestamp + time_delta
    return DefaultRecord(length, offset, time, batch.timestamp_type, *key_and_value, BAD_HEADER)
