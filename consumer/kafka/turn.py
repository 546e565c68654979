"""One turn of the loop: a bounded share of the backlog, turned into the records of one transaction."""

import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import json

from consumer.kafka.dead_letters import dead_letter
from consumer.kafka.membership import Membership
from consumer.kafka.routing_log import RoutingLog
from consumer.kafka.transactions import Outgoing
from consumer.kafka.workarounds.bad_headers import BAD_HEADER
from consumer.kafka.workarounds.large_batches import size_before_cut
from consumer.settings import KafkaSettings
from consumer.stream.processor import Processor
from consumer.windows import changelog
from consumer.windows.changes import (
    AccountChange,
    Arrival,
    Change,
    Removal,
    copied_bytes,
    pack,
    spread,
    unpack,
)
from consumer.windows.envelope import ForeignRecordError
from trlda.formats.checks import too_large
from trlda.formats.decode import decode
from trlda.formats.events import Event, Unreadable
from trlda.formats.limits import MAX_MESSAGE_BYTES

_STAGE_SECONDS = 0.25
_STAGE_BYTES = 8 << 20
_CHANGE_BYTES = 100
_BAD_HEADER = Unreadable("bad_header", "the name of a header is not UTF-8")
_TOO_LARGE = too_large("the message", MAX_MESSAGE_BYTES, "bytes")


class Turn:
    """Collects the `records` of one transaction, and the partitions that they are `written_for`."""

    def __init__(
        self,
        settings: KafkaSettings,
        partitions: int,
        processor: Processor,
        group: Membership,
        routing: RoutingLog,
    ) -> None:
        self.records: list[Outgoing] = []
        self.written_for: set[tuple[str, int]] = set()
        self._settings = settings
        self._partitions = partitions
        self._processor = processor
        self._pipeline = processor.pipeline
        self._group = group
        self._routing = routing
        self._shares: defaultdict[int, list[Change]] = defaultdict(list)
        self._bytes = 0

    def route_posts(self) -> None:
        """Deletes are gathered, and follow the turn's posts. But no post overtakes a delete that is of it."""
        route, blocks = self._pipeline.route, self._routing.blocks
        for record, arrived in self._take(self._settings.posts_topic, "route"):
            position = f"{record.topic}-{record.partition}-{record.offset}"
            fault = None
            for index, event in enumerate(_events(record)):
                routed = route(event, f"{position}-{index}" if index else position, arrived)
                if isinstance(routed, Arrival):
                    if routed.id in blocks.waiting or routed.repost_of in blocks.waiting:
                        self._share_deletes()
                    self._share(routed, len(routed.body))
                elif isinstance(routed, Removal):
                    if blocks.add(routed):
                        self._share_deletes()
                elif isinstance(routed, AccountChange):
                    self._share(routed, len(routed.account))
                elif isinstance(routed, Unreadable):
                    fault = fault or routed
            if fault:
                self._dead_letter(record, fault)
        self._share_deletes()
        for number, changes in self._shares.items():
            self.records += [
                Outgoing(self._settings.by_hashtag_topic, each, None, number) for each in pack(changes)
            ]

    def fill_windows(self) -> None:
        now, apply = time.time(), self._pipeline.apply
        for record, _ in self._take(self._settings.by_hashtag_topic, "window"):
            try:
                changes = unpack(record.value or b"")
            except ForeignRecordError as error:
                self._pipeline.counts.unreadable["foreign_record"] += 1
                self._dead_letter(record, Unreadable("foreign_record", str(error)))
                continue
            for change in changes:
                apply(record.partition, change, now)
            self._bytes += _CHANGE_BYTES * len(changes) + copied_bytes(changes)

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
                self.written_for.add((self._settings.by_hashtag_topic, number))

    def store_routing(self, *, with_clocks: bool) -> None:
        """Store the deletes, and a copy of the offsets that outlasts the group's own."""
        changes = list(self._routing.take_changes())
        if changes or with_clocks:
            self.written_for.add((self._settings.posts_topic, self._routing.blocks.stream))
        if self._group.to_commit(self.written_for)[0]:
            changes.append(self._routing.bookmarks_record(self._group.bookmarks()))
        self.records += [Outgoing(self._settings.routing_topic, value, key, 0) for key, value in changes]

    def _share(self, change: Change, size: int) -> None:
        for number, share in spread(change, self._partitions):
            self._shares[number].append(share)
            self._bytes += _CHANGE_BYTES + size

    def _share_deletes(self) -> None:
        for block in self._routing.take_blocks(time.time()):
            self._share(block, len(block.digests))

    def _take(self, topic: str, stage: str) -> Iterator[tuple[Any, float]]:
        """Yield a topic's backlog until the stage's time or bytes are spent."""
        self._bytes, started = 0, time.monotonic()
        deadline, taken = started + _STAGE_SECONDS, None
        for taken in self._group.take(topic, time.time()):
            yield taken
            if self._bytes >= _STAGE_BYTES or time.monotonic() >= deadline:
                break
        if taken:
            self._processor.metrics.stage_seconds.labels(stage).observe(time.monotonic() - started)

    def _dead_letter(self, record: Any, fault: Unreadable) -> None:
        letter = dead_letter(record, fault)
        self._bytes += len(letter)
        self.records.append(Outgoing(self._settings.dead_letters_topic, letter))


def _events(record: Any) -> list[Event]:
    if record.headers == BAD_HEADER:
        return [_BAD_HEADER]
    if size_before_cut(record) is not None:
        return [_TOO_LARGE]
    return decode(record.value, record.key)
