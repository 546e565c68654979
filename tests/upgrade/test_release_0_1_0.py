"""What release 0.1.0 stored on its topics and in an index opens whole."""

import base64
import gzip
import json
import shutil
import threading
from collections import Counter
from datetime import datetime
from itertools import islice
from pathlib import Path

import pytest
from kafka import OffsetAndMetadata, TopicPartition

from consumer.kafka.subscribe import follow
from tests.faults.rig import Rig
from trlda.context import Contextualizer

STORED = Path(__file__).with_name("release_0_1_0")
RECORDS = [
    json.loads(line) for line in gzip.decompress((STORED / "topics.jsonl.gz").read_bytes()).splitlines()
]


def values(topic, read=True):
    return [
        base64.b64decode(each["value"]) for each in RECORDS if (each["topic"], each["read"]) == (topic, read)
    ]


SUMMARIES = [json.loads(value) for value in values("summaries")]
LAST = {record["hashtag"]: record for record in SUMMARIES}
STOPPED_AT = max(datetime.fromisoformat(record["generated_at"]) for record in SUMMARIES).timestamp()


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("index")
    shutil.unpack_archive(STORED / "index.tar.gz", folder)
    return folder


@pytest.fixture(scope="module")
def upgraded(broker, index, tmp_path_factory):
    """Today's service, started on the stored topics a minute after the old one stopped."""
    settings = {
        "partitions": 3,
        "threshold": 40,
        "window_posts": 60,
        "quiet_seconds": 1,
        "session_seconds": 3,
    }
    with Rig(broker.address, tmp_path_factory.mktemp("upgrade"), window_hours=1e6, **settings) as rig:
        rig.create_topics()
        offsets = {}
        for each in RECORDS:
            topic = f"{rig.name}-{each['topic']}"
            key, value = each["key"] and each["key"].encode(), base64.b64decode(each["value"])
            sent = rig.producer.send(topic, value, key, partition=each["partition"])
            if each["read"] and each["topic"] in ("posts", "by-hashtag"):
                offsets[TopicPartition(topic, each["partition"])] = sent
        rig.producer.flush()
        rig.commit(
            {place: OffsetAndMetadata(sent.get().offset + 1, "", -1) for place, sent in offsets.items()}
        )
        instance = rig.start(f"clock:{STOPPED_AT + 60}", "--headline", context_index=index).ready()
        rig.drained()
        yield rig, instance
        instance.stop()
        assert "ERROR" not in instance.log


def revisions_since(rig, hashtag):
    """The revisions that today's service published, once they count every post that was waiting."""
    waiting = [*values("posts")[-20:], *values("posts", read=False)]
    expected = sum(f"#{hashtag}" in json.loads(post)["text"].lower() for post in waiting)
    assert expected

    def since():
        return [record for record in rig.summaries(hashtag) if record["revision"] > LAST[hashtag]["revision"]]

    rig.summary(hashtag, lambda _: sum(record["window"]["new_posts"] for record in since()) == expected)
    return since()


@pytest.mark.parametrize("hashtag", LAST)
def test_windows_and_revisions_go_on(upgraded, hashtag):
    old, new = LAST[hashtag], revisions_since(upgraded[0], hashtag)
    assert [record["revision"] for record in new] == [old["revision"] + n for n in range(1, len(new) + 1)]
    assert {(record["window"]["id"], record["window"]["posts"]) for record in new} == {
        (old["window"]["id"], 60)
    }
    assert (new[0]["retracted"], new[0]["context"]) == (old["retracted"], old["context"])
    # The volume counts the posts that had left the window too.
    added = new[0]["window"]["new_posts"]
    assert sum(new[0]["trend"]["volume"]["posts"]) == sum(old["trend"]["volume"]["posts"]) + added


@pytest.mark.parametrize("hashtag", LAST)
def test_lines_that_readers_have_seen_are_not_new(upgraded, hashtag):
    seen = {line["text"] for line in LAST[hashtag]["sentences"]}
    kept = [line for line in revisions_since(upgraded[0], hashtag)[0]["sentences"] if line["text"] in seen]
    assert len(kept) >= 5
    assert not any(line["new"] for line in kept)


def test_subscribers_read_the_old_summaries(upgraded):
    stop = threading.Event()
    rig, _ = upgraded
    read = islice(follow(rig.kafka, True, stop), len(rig.summaries()))
    counts = Counter(record.hashtag for record in read if record.generated_at.timestamp() <= STOPPED_AT)
    stop.set()
    assert counts == Counter(record["hashtag"] for record in SUMMARIES)


def test_old_deletes_and_old_posts_are_remembered(upgraded):
    rig, _ = upgraded
    again = [{"id": post_id, "text": "Sent again. #Lanterns"} for post_id in ("never-seen", "1120", "y1")]
    fresh = [{"id": f"z{n}", "text": f"Lantern {n} has been lit on the quay. #Lanterns"} for n in range(39)]
    rig.send([*again, *fresh], partition=0)
    assert rig.summary("lanterns")["window"]["posts"] == 40


def test_a_post_that_the_old_code_quoted_is_retracted(upgraded):
    """This one has left its window, so only the stored quotes know of it."""
    rig, _ = upgraded
    first = next(record for record in SUMMARIES if record["hashtag"] == "orrendaleflood")
    oldest = min(line["post_id"] for line in first["sentences"])
    revisions_since(rig, "orrendaleflood")
    rig.send([{"id": oldest, "deleted": True}])
    assert (
        rig.summary("orrendaleflood", lambda record: oldest in record["retracted"])["window"]["posts"] == 60
    )


@pytest.mark.parametrize(
    ("post", "title"), [("Flooding in Orrendale", "Orrendale"), ("周末去柏林看公园", "柏林")]
)
def test_the_index_opens(index, post, title):
    assert [page.title for page in Contextualizer(index).for_post(post).pages] == [title]
