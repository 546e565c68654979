"""A small compressed batch may expand to more than the service's memory."""

import json
import resource
from pathlib import Path

import pytest
from kafka import KafkaProducer

from tests.faults.rig import QUICK, Rig
from tests.faults.workload import posts

CAP_BYTES = 2_500_000_000
pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")


@pytest.fixture(scope="module")
def rig(broker, tmp_path_factory):
    with Rig(broker.address, tmp_path_factory.mktemp("large"), **QUICK | {"partitions": 12}) as made:
        instance = made.create_topics().start(session_seconds=15).ready()
        resource.prlimit(instance.process.pid, resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
        yield made


def send_compressed(rig, messages, codec, batch_bytes):
    """In one transaction, so that one fetch finds them all."""
    options = {"max_request_size": 1 << 30, "batch_size": batch_bytes, "transactional_id": f"{rig.name}-feed"}
    with KafkaProducer(
        bootstrap_servers=rig.address, compression_type=codec, linger_ms=9000, **options
    ) as producer:
        producer.init_transactions()
        producer.begin_transaction()
        sends = [producer.send(rig.kafka.posts_topic, message, partition=0) for message in messages]
        producer.flush()
        producer.commit_transaction()
        return [send.get(60).offset for send in sends]


def survives(rig, hashtag):
    """Return the dead letters by offset, once the posts that follow are summarized."""
    rig.send(posts(range(10), hashtag), partition=0)
    rig.summary(hashtag)
    [instance] = rig.instances
    status = Path(f"/proc/{instance.process.pid}/status").read_text()
    assert int(status.partition("VmHWM:")[2].split()[0]) < 500_000, "kilobytes at the peak"
    assert instance.metric("trlda_reconnects_total") == 0
    letters = (json.loads(record.value) for record in rig.read(rig.kafka.dead_letters_topic))
    return {letter["offset"]: letter for letter in letters}


def edits(count):
    return json.dumps([{"id": f"e{n}", "text": "x" * 95_000, "edited": True} for n in range(count)]).encode()


def test_a_message_of_1300_long_edits_is_a_dead_letter(rig):
    [offset] = send_compressed(rig, [message := edits(1300)], "zstd", 1 << 20)
    letter = survives(rig, "after_edits")[offset]
    assert (letter["reason"], letter["value_bytes"], letter["truncated"]) == ("too_large", len(message), True)


def test_the_largest_message_of_edits_that_is_read_reaches_every_partition(rig):
    [offset] = send_compressed(rig, [edits(80)], "zstd", 1 << 20)
    assert offset not in survives(rig, "after_fewer_edits")


@pytest.mark.parametrize(
    ("codec", "batch_posts", "count"), [("zstd", 1, 120), ("gzip", 20, 20), ("lz4", 9, 9)]
)
def test_a_fetch_of_large_messages_is_read_a_few_at_a_time(rig, codec, batch_posts, count):
    padded = [json.dumps(each).encode() + b" " * 6_000_000 for each in posts(range(count), f"in_{codec}")]
    offsets = send_compressed(rig, padded, codec, batch_posts * 6_100_000)
    assert survives(rig, f"after_{codec}").keys().isdisjoint(offsets)
    assert rig.instances[0].metric("trlda_posts_total") >= count
