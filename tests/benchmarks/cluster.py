"""What the Kafka benchmarks share: a real broker, and a backlog that appears at one instant."""

import shutil
import sysconfig
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from kafka import KafkaProducer
from kafka.errors import KafkaError

from consumer.kafka.local_broker.broker import Broker
from tests.faults.rig import Rig
from tests.tools import wait_for
from trlda.formats.decode import encode

TRLDA = Path(sysconfig.get_path("scripts"), "trlda")


@contextmanager
def rigs():
    """Yield a function that makes a rig on topics of its own, on one broker. A failure keeps the logs."""
    scratch = Path(tempfile.mkdtemp(prefix="trlda-benchmark-"))
    with Broker(scratch / "broker") as broker:
        yield partial(Rig, broker.address, scratch)
    shutil.rmtree(scratch)


def start_instances(rig, count, **settings):
    """Return once they share the partitions."""
    instances = [rig.start(**settings) for _ in range(count)]
    for instance in instances:
        instance.ready()
    share = rig.kafka.partitions // count
    wait_for(lambda: all(each.metric("trlda_partitions") == share for each in instances), what="a rebalance")
    return instances


def release(rig, posts):
    """Send the posts in one transaction, so that sending takes no time from reading. Return when it ended."""
    with KafkaProducer(
        bootstrap_servers=rig.address,
        transactional_id=f"{rig.name}-posts",
        transaction_timeout_ms=300_000,
        compression_type="lz4",
        batch_size=256 << 10,
        linger_ms=50,
    ) as producer:
        producer.init_transactions()
        producer.begin_transaction()
        for number, post in enumerate(posts):
            producer.send(rig.kafka.posts_topic, encode(post), partition=number % rig.kafka.partitions)
        producer.flush()
        start = time.monotonic()
        producer.commit_transaction()
    return start


def committed(rig, keyed_topic):
    """Wait until the group has committed every record of the posts and the re-keyed topic, and say when.

    The marker that ends a transaction takes an offset, which a reader need not commit.
    """

    def caught_up():
        try:
            offsets = rig.admin.list_group_offsets(rig.name)[rig.name]
        except KafkaError as error:
            if error.retriable:  # A new broker is still making its topic of offsets.
                return False
            raise
        ends = rig.ends(rig.kafka.posts_topic) | rig.ends(keyed_topic)
        return all(end - (offsets[each].offset if each in offsets else 0) <= 1 for each, end in ends.items())

    def confirmed():
        # A second look allows for a marker that was still on its way.
        return caught_up() and (now := time.monotonic()) and caught_up() and now

    return wait_for(confirmed, 600, "the backlog to be committed")
