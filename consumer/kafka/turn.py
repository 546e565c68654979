"""One turn of the loop: a bounded share of the backlog, turned into the records of one transaction."""

import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import json

from consumer.kafka.dead_letters import dead_letter
from consumer.kafka.membership import Membership
from consumer.kafka.transactions import Outgoing
from consumer.kafka.workarounds.bad_headers import BAD_HEADER
from consumer.settings import KafkaSettings
from consumer.stream.processor import Processor
from consumer.windows import changelog
from consumer.windows.changes import Arrival, Change, Removal, pack, spread, unpack
from consumer.windows.envelope import ForeignRecordError
from trlda.formats.decode import decode
from trlda.formats.events import Event, Unreadable

_STAGE_SECONDS = 0.25
_STAGE_BYTES = 8 << 20
_CHANGE_BYTES = 100
_BAD_HEADER = Unreadable("bad_header", "the name of a header is not UTF-8")


class Turn:
    """Collects the `records` of one transaction, and the partitions that they are `written_for`."""

    def __init__(
        self, settings: KafkaSettings, partitions: int, processor: Processor, group: Membership
    ) -> None:
        self.records: list[Outgoing] = []
        self.written_for: set[int] = set()
        self._settings = settings
        self._partitions = partitions
        self._processor = processor
        self._pipeline = processor.pipeline
        self._group = group
        self._bytes = 0

    def route_posts(self) -> None:
        now, route = time.time(), self._pipeline.route
        shares: defaultdict[int, list[Change]] = defaultdict(list)
        for record in self._take(self._settings.posts_topic, "route"):
            events: list[Event] = [_BAD_HEADER] if record.headers == BAD_HEADER else decode(record.value)
            position = f"{record.topic}-{record.partition}-{record.offset}"
            fault = None
            for index, event in enumerate(events):
                routed = route(event, f"{position}-{index}" if index else position, now)
                if isinstance(routed, Arrival | Removal):
                    size = _CHANGE_BYTES + (len(routed.body) if isinstance(routed, Arrival) else 0)
                    for number, change in spread(routed, self._partitions):
                        shares[number].append(change)
                        self._bytes += size
                elif isinstance(routed, Unreadable):
                    fault = fault or routed
            if fault:
                self._dead_letter(record, fault)
        for number, changes in shares.items():
            self.records += [
                Outgoing(self._settings.by_hashtag_topic, each, None, number) for each in pack(changes)
            ]

    def fill_windows(self) -> None:
        now, apply = time.time(), self._pipeline.apply
        for record in self._take(self._settings.by_hashtag_topic, "window"):
            try:
                changes = unpack(record.value or b"")
            except ForeignRecordError as error:
                self._pipeline.counts.unreadable["foreign_record"] += 1
                self._dead_letter(record, Unreadable("foreign_record", str(error)))
                continue
            for change in changes:
                apply(record.partition, change, now)
                self._bytes += _CHANGE_BYTES
                if isinstance(change, Arrival):
                    self._bytes += len(change.body) * len(change.hashtags)

    def publish_summaries(self) -> None:
        """Each one changes its window's header, so `store_windows` puts its partition in `written_for`."""
        for record in self._processor.finish_jobs(time.time()):
            self.records.append(
                Outgoing(self._settings.summaries_topic, json.encode(record), record.hashtag.encode())
            )

    def store_windows(self, *, with_layout: bool) -> None:
        for number, partition in self._pipeline.partitions.items():
            changes = list(changelog.changes(partition))
            if with_layout:
                changes.append(changelog.layout_record(self._partitions))
            if changes:
                self.records += [
                    Outgoing(self._settings.windows_topic, value, key, number) for key, value in changes
                ]
                self.written_for.add(number)

    def _take(self, topic: str, stage: str) -> Iterator[Any]:
        """Yield a topic's backlog until the stage's time or bytes are spent."""
        backlog = [
            (each, records)
            for each, records in self._group.backlog.items()
            if each.topic == topic and records
        ]
        if not backlog:
            return
        self._bytes = 0
        with self._processor.metrics.stage_seconds.labels(stage).time():
            deadline = time.monotonic() + _STAGE_SECONDS
            for partition, records in backlog:
                while records and self._bytes < _STAGE_BYTES and time.monotonic() < deadline:
                    record = records.popleft()
                    self._group.offsets[partition] = record.offset + 1
                    yield record

    def _dead_letter(self, record: Any, fault: Unreadable) -> None:
        letter = dead_letter(record, fault)
        self._bytes += len(letter)
        self.records.append(Outgoing(self._settings.dead_letters_topic, letter))
