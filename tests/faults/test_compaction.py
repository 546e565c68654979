"""What the broker's log cleaner leaves behind."""

import time
from contextlib import ExitStack

from kafka import KafkaProducer
from kafka.admin import ConfigResource

from consumer.kafka.restore import read_changelog
from consumer.kafka.workarounds import empty_markers
from tests.tools import wait_for


def test_a_restore_reads_past_the_emptied_marker_of_an_earlier_owner(rig, monkeypatch):
    topic, emptied = rig.kafka.windows_topic, []
    quick = {"segment.ms": "100", "max.compaction.lag.ms": "100", "delete.retention.ms": "100"}
    rig.admin.alter_configs([ConfigResource("topic", topic, quick)])
    ask = empty_markers._unpatched

    def spy(records, batch):
        try:
            return ask(records, batch)
        except StopIteration:
            emptied.append(batch)
            raise

    def started(name):
        producer = producers.enter_context(
            KafkaProducer(bootstrap_servers=rig.address, transactional_id=f"{rig.name}-{name}")
        )
        producer.init_transactions()
        return producer

    def write(producer, value):
        producer.begin_transaction()
        producer.send(topic, value, b"window", partition=0).get()

    def restores_past_one():
        value = str(time.time()).encode()
        write(later, value)
        later.commit_transaction()
        assert read_changelog(rig.kafka, rig.admin, [0], bool) == {0: {b"window": value}}
        return emptied

    monkeypatch.setattr(empty_markers, "_unpatched", spy)
    with ExitStack() as producers:
        write(started("earlier"), b"never committed")
        started("earlier")  # This aborts that transaction, as its timeout would.
        later = started("later")
        wait_for(restores_past_one, what="the cleaner to empty a marker")
