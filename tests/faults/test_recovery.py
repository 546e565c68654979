"""Restarts and outages: what a new owner finds, and what the service does while Kafka is away."""

import json
import logging
import os
import signal
import threading
from dataclasses import replace
from pathlib import Path

import msgspec
from kafka import KafkaProducer
from kafka.admin import ConfigResource

from consumer.kafka.clients import admin_client
from consumer.kafka.local_broker.broker import Broker
from consumer.kafka.restore import read_changelog
from consumer.kafka.subscribe import follow
from consumer.kafka.topics import create_missing
from tests.conftest import QUICK_BROKER
from tests.faults.rig import QUICK, Rig
from tests.faults.verifier import verify_when_quiet
from tests.faults.workload import Feeder, post, posts
from tests.service import records
from tests.tools import require, wait_for


def size_is(count):
    return lambda record: record["window"]["posts"] == count


def compact_now(rig):
    quick = {"segment.ms": "100", "max.compaction.lag.ms": "100", "delete.retention.ms": "100"}
    rig.admin.alter_configs([ConfigResource("topic", rig.kafka.windows_topic, quick)])


def test_restarts_with_empty_partitions_a_compacted_changelog_and_another_window_size(rig):
    first = rig.start().ready()
    for start in range(0, 120, 10):
        rig.send(posts(range(start, start + 10), "long"), partition=0)
        rig.drained()
    before = rig.summary("long", size_is(40))
    first.stop()

    written = len(rig.read(rig.kafka.windows_topic))
    compact_now(rig)
    second = rig.start(window_posts=25).ready()
    wait_for(lambda: len(rig.read(rig.kafka.windows_topic)) < written / 2, what="compaction")
    rig.send([post(120, "long")])
    after = rig.summary("long", size_is(25))
    assert (after["window"]["id"], after["window"]["new_posts"]) == (before["window"]["id"], 1)
    assert not all(line["new"] for line in after["sentences"])
    second.kill()

    rig.start(window_posts=100)
    rig.send(posts([119, 121], "long"))
    assert rig.summary("long", size_is(26))["revision"] == after["revision"] + 1


def test_retention_that_overtook_the_offset_is_reported(rig):
    first = rig.start().ready()
    rig.send(posts(range(10), "gap"), partition=0)
    rig.summary("gap")
    first.stop()
    rig.send(posts(range(10, 30), "gap"), partition=0)
    rig.admin.delete_records({each: 17 for each in rig.ends(rig.kafka.posts_topic) if each.partition == 0})
    second = rig.start()
    rig.summary("gap", size_is(23))
    assert second.metric("trlda_records_lost_total") == 7
    assert "ERROR RECORDS LOST" in second.log


def test_a_restore_waits_for_what_an_open_transaction_hides(rig):
    first = rig.start().ready()
    stranger = KafkaProducer(bootstrap_servers=rig.address, transactional_id=rig.name)
    stranger.init_transactions()
    stranger.begin_transaction()
    for number in range(rig.kafka.partitions):
        stranger.send(rig.kafka.windows_topic, b"never committed", b"key", partition=number).get(30)
    rig.send(posts(range(10), "hidden"))
    rig.summary("hidden")
    first.stop()
    second = rig.start()
    wait_for(lambda: second.get("/readyz") == (503, "restoring windows\n"))
    rig.send([post(10, "hidden")])
    assert second.get("/readyz")[0] == 503
    stranger.abort_transaction()
    stranger.close()
    assert rig.summary("hidden", size_is(11))["revision"] == 2


def test_deletes_hold_across_restarts_and_expiry_and_leave_the_changelog(rig):
    def stored():
        latest = {record.key: record.value for record in rig.read(rig.kafka.windows_topic)}
        return {json.loads(key)[0]: value for key, value in latest.items() if value}

    first = rig.start(window_hours=0.001).ready()
    rig.send([{"id": "late", "deleted": True}, *posts(range(10), "brief")], partition=0)
    quoted = rig.summary("brief")["sentences"][0]["post_id"]
    wait_for(lambda: first.metric("trlda_windows_expired_total") == 1)
    assert set(stored()) == {"quotes", "deletes", "partitions"}
    first.kill()

    second = rig.start()
    rig.send([post(99, "brief") | {"id": "late"}, {"id": quoted, "deleted": True}], partition=0)
    after = rig.summary("brief", lambda record: record["trigger"] == "retraction")
    assert (after["retracted"], after["sentences"], after["revision"]) == ([quoted], [], 1)
    assert second.metric("trlda_posts_passed_over_total", reason="retracted") == 1


def children(instance):
    tasks = Path(f"/proc/{instance.process.pid}/task").glob("*/children")
    pids = [pid for task in tasks for pid in task.read_text().split()]
    return [int(pid) for pid in pids if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def test_a_stopped_worker_of_two_is_replaced_and_its_summaries_are_made(rig):
    instance = rig.start(workers=2).ready()
    stopped = children(instance)[1]
    os.kill(stopped, signal.SIGSTOP)
    try:
        hashtags = {f"topic{number}" for number in range(20)}
        rig.send(posts(range(10), *hashtags))
        wait_for(lambda: instance.metric("trlda_summaries_total") == len(hashtags), 60)
    finally:
        if stopped in children(instance):
            os.kill(stopped, signal.SIGKILL)
    assert {record["hashtag"] for record in rig.summaries()} == hashtags
    assert instance.log.count("A worker is stuck") == 1
    assert instance.metric("trlda_refresh_failures_total") == 0


def test_an_instance_is_not_ready_while_its_only_worker_is_stopped(rig):
    instance = rig.start().ready()
    [worker] = children(instance)
    os.kill(worker, signal.SIGSTOP)
    try:
        rig.send(posts(range(10), "stalled"))
        wait_for(lambda: instance.get("/readyz") == (503, "waiting for a worker\n"), 30)
        assert instance.get("/healthz")[0] == 200
    finally:
        if worker in children(instance):
            os.kill(worker, signal.SIGCONT)
    rig.summary("stalled")
    instance.ready()


def test_a_killed_worker_is_replaced_and_none_outlives_the_service(rig):
    def is_running(pid):
        status = Path(f"/proc/{pid}/stat")
        return status.exists() and status.read_text().split()[2] != "Z"

    instance = rig.start().ready()
    [worker] = children(instance)
    os.kill(worker, signal.SIGSTOP)
    rig.send(posts(range(10), "tough"))
    wait_for(lambda: instance.metric("trlda_windows_due") == 1)
    os.kill(worker, signal.SIGKILL)
    assert rig.summary("tough")["revision"] == 1
    [worker] = children(instance)
    instance.kill()
    wait_for(lambda: not is_running(worker), 10)


def open_files_at_next_attempt(instance):
    attempts = instance.metric("trlda_reconnects_total")
    wait_for(lambda: instance.metric("trlda_reconnects_total") > attempts)
    return instance.metric("process_open_fds")


def test_the_service_waits_out_a_frozen_and_a_restarted_broker(tmp_path):
    require("java", "mvn")
    with (
        Broker(tmp_path / "broker", properties=QUICK_BROKER) as broker,
        Rig(broker.address, tmp_path, **QUICK) as rig,
    ):
        instance = rig.create_topics().start().ready()

        def says_so():
            return instance.get("/readyz")[0] == 503 and instance.metric("trlda_broker_up") == 0

        stop, reached = threading.Event(), []
        subscriber = follow(rig.kafka, True, stop, reached.append)
        threading.Thread(target=list, args=[subscriber], daemon=True).start()
        with Feeder(rig, seed=3):
            wait_for(lambda: instance.metric("trlda_summaries_total"))
            broker.process.send_signal(signal.SIGSTOP)
            try:
                wait_for(says_so)
            finally:
                broker.process.send_signal(signal.SIGCONT)
            instance.ready()
            broker.stop()
            wait_for(says_so)
            assert instance.get("/healthz")[0] == 200
            wait_for(lambda: reached[-1:] == [False])
            first, second = (open_files_at_next_attempt(instance) for _ in range(2))
            assert second <= first + 2
            broker.start()
            instance.ready()
            wait_for(lambda: reached[-1])
        stop.set()
        assert verify_when_quiet(rig, QUICK["threshold"], QUICK["window_posts"])["summaries"] > 5


def test_a_restart_with_mutes_replaces_a_muted_line_and_says_that_partitions_stay(rig):
    first = rig.start().ready()
    rig.send([*posts(range(9), "flood"), post(9, "flood", "spam")], partition=0)
    line = next(each for each in rig.summary("flood")["sentences"] if each["post_id"] not in ("8", "9"))
    first.stop()
    mutes = {"mute_author": line["author"], "mute_word": "gate 8", "mute_hashtag": "spam"}
    second = rig.start(partitions=5, **mutes).ready()
    record = rig.summary("flood", size_is(7))
    assert (record["revision"], record["trigger"]) == (2, "retraction")
    assert line["post_id"] in record["retracted"]
    assert {line["post_id"], "8", "9"}.isdisjoint(each["post_id"] for each in record["sentences"])
    assert "no effect" not in first.log
    assert second.log.count("--partitions 5 has no effect") == 1


def test_a_subscriber_follows_a_topic_that_is_made_anew(rig, caplog):
    caplog.set_level(logging.INFO, "consumer")
    topic, stop, seen, reached = rig.kafka.summaries_topic, threading.Event(), [], []

    def passes(hashtag):
        with KafkaProducer(bootstrap_servers=rig.address) as producer:
            producer.send(topic, msgspec.json.encode(records.record(hashtag, 1, [])), b"key").get(30)
        wait_for(lambda: hashtag in seen)

    hashtags = (record.hashtag for record in follow(rig.kafka, True, stop, reached.append))
    threading.Thread(target=seen.extend, args=[hashtags], daemon=True).start()
    try:
        passes("first")
        rig.admin.delete_topics([topic])
        wait_for(lambda: "Waiting for topic" in caplog.text)
        create_missing(rig.admin, rig.kafka, [topic])
        passes("second")
        rig.admin.delete_topics([topic])
        wait_for(lambda: topic not in rig.admin.list_topics())
        create_missing(rig.admin, replace(rig.kafka, partitions=1), [topic])
        wait_for(lambda: caplog.text.count("Following") == 3)
        passes("third")
    finally:
        stop.set()
    assert (seen, reached) == (["first", "second", "third"], [])


def test_a_killed_broker_ends_the_transaction_that_was_open(tmp_path):
    require("java", "mvn")
    with (
        Broker(tmp_path / "broker", properties=QUICK_BROKER) as broker,
        Rig(broker.address, tmp_path, **QUICK) as rig,
    ):
        topic = rig.create_topics().kafka.windows_topic
        producer = KafkaProducer(
            bootstrap_servers=rig.address, transactional_id="t", transaction_timeout_ms=2000
        )
        producer.init_transactions()
        producer.begin_transaction()
        producer.send(topic, b"never committed", b"window", partition=0).get()
        broker.process.kill()
        broker.process.wait()
        producer.close(timeout=0)
        broker.start()
        with admin_client(rig.kafka) as admin:
            assert read_changelog(rig.kafka, admin, [0], bool) == {0: {}}
