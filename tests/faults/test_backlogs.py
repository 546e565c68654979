"""What the service makes of records that waited: after an outage, expired offsets, or a flood of deletes."""

import json
import time
from datetime import UTC, datetime, timedelta

import pytest
from kafka.admin import ConfigResource

from consumer.kafka.restore import oldest_record
from consumer.kafka.topics import create_missing
from tests.faults.rig import QUICK, Rig
from tests.faults.workload import post, posts
from tests.tools import wait_for

DAY = 86400


def send_at(rig, messages, times, partitions=1):
    for number, (message, seconds) in enumerate(zip(messages, times, strict=True)):
        value, milliseconds = json.dumps(message).encode(), int(seconds * 1000)
        rig.producer.send(
            rig.kafka.posts_topic, value, partition=number % partitions, timestamp_ms=milliseconds
        )
    rig.producer.flush()


def counted(rig, hashtag, total):
    """The hashtag's last summary, once its summaries account for `total` posts."""
    rig.drained()
    wait_for(lambda: sum(each["window"]["new_posts"] for each in rig.summaries(hashtag)) >= total)
    assert sum(each["window"]["new_posts"] for each in rig.summaries(hashtag)) == total
    return rig.summaries(hashtag)[-1]


def volume(record):
    return sum((record["trend"]["daily"] or record["trend"]["volume"])["posts"])


def expire_offsets(rig):
    """Deleting the group has the same effect."""
    wait_for(
        lambda: rig.admin.delete_groups([rig.name]) and not rig.admin.list_group_offsets(rig.name)[rig.name]
    )


def test_after_its_offsets_expired_the_service_goes_on_from_what_its_state_covers(rig):
    first = rig.start().ready()
    # Without ids, nothing but the offsets could tell these from new posts.
    rig.send([{"text": each["text"]} for each in posts(range(100), "once")] + [b"{broken"])
    before = counted(rig, "once", 100)
    first.stop()
    expire_offsets(rig)
    rig.send(posts(range(100, 105), "once"))
    second = rig.start().ready()
    assert counted(rig, "once", 105)["window"]["id"] == before["window"]["id"]
    assert second.metric("trlda_posts_total") == 5
    assert second.metric("trlda_posts_passed_over_total") == second.metric("trlda_dead_letters_total") == 0


def test_a_posts_topic_that_was_made_anew_is_read_from_its_start(rig):
    first = rig.start().ready()
    rig.send(posts(range(10), "anew"), partition=0)
    counted(rig, "anew", 10)
    first.stop()
    rig.admin.delete_topics([rig.kafka.posts_topic])
    wait_for(lambda: rig.kafka.posts_topic not in rig.admin.list_topics())
    create_missing(rig.admin, rig.kafka, [rig.kafka.posts_topic])
    expire_offsets(rig)
    with Rig(rig.address, rig.folder) as other:
        other.kafka = rig.kafka
        other.send(posts(range(10, 30), "anew"), partition=0)
    rig.start()
    counted(rig, "anew", 30)


@pytest.mark.parametrize("instances", [1, 2])
def test_three_days_on_six_partitions_give_the_windows_that_they_would_have_given_live(
    broker, tmp_path, instances
):
    count, now = 12_960, time.time()
    times = [now - 3 * DAY + 20 * number for number in range(count)]
    messages = [
        post(number, "busy", *["slow"] * (number % 100 == 0)) | {"padding": "x" * 1000}
        for number in range(count)
    ]
    settings = QUICK | {"partitions": 6, "window_posts": 200, "session_seconds": 6}
    with Rig(broker.address, tmp_path, **settings) as rig:
        send_at(rig.create_topics(), messages, times, partitions=6)
        for _ in range(instances):
            rig.start()
        busy, slow = (
            rig.summary(hashtag, lambda record, total=total: volume(record) == total)
            for hashtag, total in (("busy", count), ("slow", 130))
        )
        latest = {record.key: record.value for record in rig.read(rig.kafka.windows_topic)}
    stored = b"".join(
        value for key, value in latest.items() if value and b'"busy"' in key and b"-1]" not in key
    )
    assert all(b"at gate %d." % number in stored for number in range(count - 200, count))
    assert (busy["window"]["posts"], slow["window"]["posts"]) == (200, 44)
    assert busy["trend"]["score"] < 1


def test_an_old_dump_with_its_own_dates_as_timestamps_loses_nothing(rig):
    keep = ConfigResource("topic", rig.kafka.posts_topic, {"retention.ms": "-1"})
    rig.admin.alter_configs([keep])
    start = datetime(2019, 1, 1, tzinfo=UTC)
    times = [(start + timedelta(days=7 * number)).timestamp() for number in range(12)]
    send_at(rig, posts(range(12), "weekly"), times)
    rig.start()
    assert counted(rig, "weekly", 12)["window"]["posts"] == 12


def test_deletes_outlast_a_flood_of_stray_ones_and_a_takeover(rig):
    first = rig.start(memory_mb=32).ready()
    rig.send([{"id": str(number), "deleted": True} for number in range(20)], partition=0)
    rig.send([[{"id": f"s{page}-{n}", "deleted": True} for n in range(1000)] for page in range(45)], 0)
    rig.drained()
    assert first.metric("trlda_retractions_total") == 45_020
    first.kill()
    rig.send(posts(range(30), "late"), partition=0)
    rig.start(memory_mb=32)
    assert counted(rig, "late", 10)["window"]["posts"] == 10


def test_a_null_value_deletes_the_post_whose_id_is_its_key(rig):
    rig.send(posts(range(10), "keyed"))
    rig.start()
    quoted = rig.summary("keyed")["sentences"][0]["post_id"]
    rig.producer.send(rig.kafka.posts_topic, None, quoted.encode())
    assert rig.summary("keyed", lambda record: quoted in record["retracted"])["window"]["posts"] == 9


def test_the_oldest_summary_is_the_one_that_the_topic_really_holds(rig):
    topic, now = rig.kafka.summaries_topic, int(time.time())
    assert oldest_record(rig.admin, topic) == float("inf")
    for partition, seconds in enumerate([now - DAY, now - 5 * DAY]):
        rig.producer.send(topic, b"{}", b"key", partition=partition, timestamp_ms=seconds * 1000).get(30)
    assert oldest_record(rig.admin, topic) == now - 5 * DAY
