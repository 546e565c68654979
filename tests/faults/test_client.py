"""Behaviour of kafka-python that the service guards against, shown on the real broker."""

import threading
from contextlib import closing

import pytest
from kafka import KafkaConsumer, KafkaProducer, OffsetAndMetadata, TopicPartition
from kafka.errors import KafkaError
from prometheus_client import CollectorRegistry

from consumer.kafka import clients
from consumer.kafka.local_broker.broker import free_port
from consumer.kafka.membership import Membership
from consumer.kafka.transactions import Outgoing, Transactions
from consumer.kafka.workarounds.connect_errors import UnreachableError
from consumer.monitoring.metrics import Metrics
from consumer.settings import KafkaSettings
from tests.faults.workload import posts
from tests.tools import wait_for


def join(rig):
    member = Membership(rig.kafka, rig.admin, Metrics(CollectorRegistry()))
    settle(member)
    return closing(member)


def settle(member):
    wait_for(lambda: member.join() or member.is_joined())
    settled = member.settle()
    member.resume({})
    return settled


def started(rig, name="one"):
    transactions = Transactions(rig.kafka, f"{rig.name}-{name}")
    transactions.start()
    return closing(transactions)


def committed(rig):
    with KafkaConsumer(bootstrap_servers=rig.address, group_id=rig.name, enable_auto_commit=False) as reader:
        return reader.committed(TopicPartition(rig.kafka.posts_topic, 0))


def offset_five(rig):
    return {TopicPartition(rig.kafka.posts_topic, 0): OffsetAndMetadata(5, "", -1)}


def test_a_failed_send_commits_nothing_although_flush_does_not_raise(rig):
    # The broker refuses a record without a key on a compacted topic.
    records = [Outgoing(rig.kafka.dead_letters_topic, b"fine"), Outgoing(rig.kafka.windows_topic, b"no key")]
    with closing(KafkaProducer(bootstrap_servers=rig.address)) as plain:
        send = plain.send(rig.kafka.windows_topic, b"no key")
        plain.flush()
        assert send.failed()
    with join(rig) as member:
        with started(rig) as transactions, pytest.raises(KafkaError):
            transactions.commit(records, offset_five(rig), member.to_commit(set())[1])
        with started(rig) as again:
            elsewhere = {TopicPartition(rig.kafka.posts_topic, 1): OffsetAndMetadata(0, "", -1)}
            again.commit([], elsewhere, member.to_commit(set())[1])
    assert committed(rig) is None
    assert rig.read(rig.kafka.dead_letters_topic) == []


def test_a_fenced_producer_raises(rig):
    with join(rig) as member, started(rig) as old, started(rig), pytest.raises(KafkaError):
        old.commit(
            [Outgoing(rig.kafka.dead_letters_topic, b"x")], offset_five(rig), member.to_commit(set())[1]
        )
    assert committed(rig) is None


def test_a_member_that_left_cannot_commit(rig):
    with join(rig) as old:
        proof = old.to_commit(set())[1]
    with join(rig), started(rig) as transactions, pytest.raises(KafkaError):
        transactions.commit([Outgoing(rig.kafka.dead_letters_topic, b"x")], offset_five(rig), proof)
    assert committed(rig) is None


def test_settling_again_rewinds_to_the_committed_offset(rig):
    def fetched(member):
        member.fetch(200)
        return [record.offset for queue in member.queues.values() for record in queue.records]

    rig.send(posts(range(3), "again"), partition=0)
    with join(rig) as member:
        assert wait_for(lambda: fetched(member)) == [0, 1, 2]
        settle(member)
        assert wait_for(lambda: fetched(member)) == [0, 1, 2]


def test_state_is_kept_only_where_nobody_else_has_committed(rig):
    with join(rig) as member, started(rig) as transactions:
        offsets, proof = member.to_commit(set())
        transactions.commit([], offsets, proof)
        member.note_committed(offsets)
        other = {TopicPartition(rig.kafka.by_hashtag_topic, 1): OffsetAndMetadata(0, "another's mark", -1)}
        transactions.commit([], other, proof)
        assert settle(member) == ({0, 1, 2}, {0, 2})


@pytest.mark.parametrize("build", [clients.admin_client, clients.consumer_client, clients.producer_client])
def test_a_client_that_cannot_connect_leaves_no_thread(build):
    nobody = KafkaSettings(
        bootstrap_servers=f"127.0.0.1:{free_port()}", client_option=("bootstrap_timeout_ms=100",)
    )
    before = set(threading.enumerate())
    with pytest.raises(UnreachableError, match="trlda broker"):
        build(nobody)
    assert set(threading.enumerate()) <= before
