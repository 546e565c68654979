"""One broker of three is frozen or dead."""

import json
import threading
import time
from dataclasses import replace

import pytest

from consumer.kafka.clients import admin_client, consumer_client, producer_client
from consumer.kafka.loop import check_cluster
from consumer.kafka.publish import publish
from consumer.kafka.subscribe import follow
from tests.faults.cluster import Cluster
from tests.faults.rig import QUICK, Rig
from tests.faults.verifier import verify_when_quiet
from tests.faults.workload import Feeder, posts
from tests.tools import require, wait_for


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    require("java", "mvn")
    with Cluster(tmp_path_factory.mktemp("cluster")) as started:
        yield started


@pytest.fixture
def rig(cluster, tmp_path):
    wait_for(cluster.is_in_sync)
    with Rig(cluster.nodes[0].address, tmp_path, **QUICK | {"session_seconds": 6}) as made:
        yield made


@pytest.fixture
def victim(cluster, rig):
    """Neither the node that the rig starts from, nor the controller, whose loss takes Kafka longer."""
    return next(node for node in cluster.nodes[1:] if node is not cluster.active_controller())


def test_three_nodes_get_three_replicas_and_one_may_die(rig, victim):
    instance = rig.start().ready()
    [windows] = rig.admin.describe_topics([rig.kafka.windows_topic])
    assert {len(partition["replica_nodes"]) for partition in windows["partitions"]} == {3}
    with Feeder(rig, seed=4):
        wait_for(lambda: instance.metric("trlda_summaries_total") > 3)
        victim.kill()
        before = instance.metric("trlda_summaries_total")
        wait_for(lambda: instance.metric("trlda_summaries_total") > before + 20, 120)
        victim.start()
    assert verify_when_quiet(rig, QUICK["threshold"], QUICK["window_posts"])["summaries"] > 20


def test_every_client_starts_beside_a_frozen_broker(cluster, rig, victim):
    settings = replace(rig.kafka, bootstrap_servers=cluster.address)
    victim.freeze()
    try:
        # The cluster still lists the frozen node. A client picks among them by chance, so try each often.
        for client in (admin_client, consumer_client, producer_client) * 4:
            started = time.monotonic()
            with client(settings) as connected:
                ask = {admin_client: "list_topics", consumer_client: "topics", producer_client: "flush"}
                getattr(connected, ask[client])()
            assert time.monotonic() - started < 2.5, client.__name__

        check_cluster(settings)
        publish(settings, (json.dumps(post).encode() for post in posts(range(10), "frozen")))
        instance = rig.start(bootstrap_servers=cluster.address).ready()
        assert instance.metric("trlda_reconnects_total") == 0, instance.log
        wait_for(lambda: instance.metric("trlda_summaries_total"))
        assert next(follow(settings, True, threading.Event())).hashtag == "frozen"
    finally:
        victim.thaw()
