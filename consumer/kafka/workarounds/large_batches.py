"""Bounds what kafka-python unpacks at a time.

It expands a compressed batch whole, and limits a poll by records and not by bytes. A megabyte of zstd can
hold gigabytes, so one fetch could end the process at every restart. Here a large batch is read as a stream,
and a poll ends after about a megabyte of any one partition.
"""

import gzip
import io
from collections.abc import Callable, Iterator
from typing import Any

from kafka import codec
from kafka.consumer.fetcher import Fetcher
from kafka.errors import CorruptRecordError
from kafka.record.default_records import DefaultRecord, DefaultRecordBatch
from kafka.record.util import decode_varint

from consumer.kafka.workarounds.bad_headers import BAD_HEADER
from trlda.formats.limits import MAX_MESSAGE_BYTES

_CHUNK_BYTES = 1 << 20
_LARGEST_RECORD_BYTES = MAX_MESSAGE_BYTES + _CHUNK_BYTES
_SMALL_LZ4_BYTES = _LARGEST_RECORD_BYTES // 255
"""It cannot expand past the largest record, and a stream would take ten times as long."""
_STREAMS: dict[int, Callable[[io.BytesIO], Any]] = {
    DefaultRecordBatch.CODEC_GZIP: gzip.open,
    DefaultRecordBatch.CODEC_LZ4: codec.lz4.open,
    DefaultRecordBatch.CODEC_ZSTD: lambda packed: io.BufferedReader(
        codec.zstd.ZstdDecompressor().stream_reader(packed, read_across_frames=True)
    ),
}
"""Snappy is not among them, as it expands no more than about twentyfold."""

_unpatched_iter = DefaultRecordBatch.__iter__
_unpatched_append = Fetcher._append


def bound_fetches() -> None:
    DefaultRecordBatch.__iter__ = _records
    Fetcher._append = _append


def size_before_cut(record: Any) -> int | None:
    """The true size of a record that was too large, and so holds only the start of its value."""
    return record.value.size if isinstance(record.value, _Start) else None


class _Start(bytes):
    size: int


def _append(fetcher: Any, drained: Any, part: Any, most: int, update_offsets: bool) -> int:
    records, limit = part.record_iterator, part.bytes_read + _CHUNK_BYTES

    def until_limit() -> Iterator[Any]:
        for record in records:
            yield record
            if part.bytes_read >= limit:
                return

    part.record_iterator = records and until_limit()
    try:
        taken: int = _unpatched_append(fetcher, drained, part, most, update_offsets)
    finally:
        part.record_iterator = part.record_iterator and records
    return most if part.bytes_read >= limit else taken


def _records(batch: Any) -> Iterator[Any]:
    is_small_lz4 = batch.compression_type == batch.CODEC_LZ4 and len(batch._buffer) < _SMALL_LZ4_BYTES
    if batch._decompressed or is_small_lz4 or batch.compression_type not in _STREAMS:
        return _unpatched_iter(batch)  # type: ignore[no-any-return]
    open_stream, packed = _STREAMS[batch.compression_type], bytes(batch._buffer[batch._pos :])
    start = open_stream(io.BytesIO(packed)).read(_CHUNK_BYTES)
    if len(start) == _CHUNK_BYTES:
        return _streamed(batch, open_stream(io.BytesIO(packed)))
    batch._buffer, batch._pos, batch._decompressed = bytearray(start), 0, True
    return batch  # type: ignore[no-any-return]


def _streamed(batch: Any, stream: Any) -> Iterator[Any]:
    for _ in range(batch._num_records):
        try:
            record = _read_record(batch, stream)
        except (ValueError, IndexError) as error:
            raise CorruptRecordError("a record's structure is invalid") from error
        yield record


def _read_record(batch: Any, stream: Any) -> Any:
    prefix = bytearray(stream.read(1))
    while prefix[-1] & 0x80:
        prefix.append(stream.read(1)[0])
    length, _ = decode_varint(prefix, 0)
    if length > _LARGEST_RECORD_BYTES:
        start = bytearray(stream.read(_CHUNK_BYTES))
        for left in range(length - _CHUNK_BYTES, 0, -_CHUNK_BYTES):
            stream.read(min(left, _CHUNK_BYTES))
        return _cut(batch, start, length)
    batch._buffer, batch._pos = prefix + stream.read(length), 0
    record = batch._read_msg()
    if record.headers != BAD_HEADER:
        record.headers.clear()  # We read none, and millions would take a hundred times their size.
    return record


def _cut(batch: Any, start: bytearray, length: int) -> Any:
    place, numbers = 0, []
    for _ in ("attributes", "time", "offset", "key size"):
        number, place = decode_varint(start, place)
        numbers.append(number)
    _, time_delta, offset_delta, key_size = numbers
    size = 0
    if key_size < _CHUNK_BYTES // 4:
        size, place = decode_varint(start, place + max(key_size, 0))
    value = _Start(start[place : place + max(size, 0)])
    value.size = max(size, 0)
    offset, time = batch.base_offset + offset_delta, batch.first_timestamp + time_delta
    return DefaultRecord(length, offset, time, batch.timestamp_type, None, value, [])
