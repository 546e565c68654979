"""`summarize`, `run --input` and Kafka give the same windows as a plain model, and the library agrees."""

import json
import random
from collections import defaultdict

import pytest
from msgspec import convert
from prometheus_client import CollectorRegistry

from consumer.batch.topics import UNTAGGED, fill_windows
from consumer.cli.input import read_events
from consumer.monitoring.health import Health
from consumer.monitoring.metrics import Metrics
from consumer.settings import HashtagSettings, WindowSettings
from consumer.stream.local import run_local
from consumer.stream.pipeline import Pipeline
from consumer.stream.processor import Processor
from consumer.stream.routing import Router
from consumer.stream.run_counts import RunCounts
from consumer.windows import changelog
from consumer.windows.changes import Arrival, Removal, spread
from consumer.windows.partition import Partition
from consumer.windows.window import decode_post
from tests.faults.rig import QUICK, Rig
from tests.service.bench import HeldWorkers
from trlda import Post
from trlda.formats.options import ReadOptions
from trlda.inputs import oldest_first

SETTINGS = WindowSettings(threshold=10**6)
PARTITIONS = QUICK["partitions"]


def life(chance, post_id, hashtags):
    """One synthetic post's original, edits, reposts, repeats and perhaps delete, in no order."""
    source = chance.choice(["x", "x", None])
    # An edit may leave out the source only if it keeps a hashtag.
    kept = [chance.choice(hashtags)] if chance.random() < 0.6 else []
    messages = []
    for version in range(chance.randint(1, 4)):
        names = {*kept, *chance.sample(hashtags, chance.randint(0, 2))}
        text = f"Version {version} of {post_id}." + "".join(f" #{name}" for name in sorted(names))
        message = {"id": post_id, "text": text, "source": source}
        if version:
            dated = {"edited_at": f"2024-05-01T10:0{version}:00+00:00"}
            message |= chance.choice([{"edited": True}, dated, dated | {"edited": True}])
            message |= {"source": None} if kept and chance.random() < 0.5 else {}
        messages += [message] * chance.choice([1, 1, 2])
        if chance.random() < 0.5:
            messages.append(
                {"id": f"{post_id}r{version}", "text": text, "source": source, "repost_of": post_id}
            )
    if chance.random() < 0.3:
        victim = chance.choice(messages)["id"]
        messages.append({"id": victim, "deleted": True, "source": chance.choice([source, None])})
    return messages


def sequence(seed):
    """Each seed has ids and hashtags of its own, so that many can share one run."""
    chance = random.Random(seed)
    hashtags = [f"s{seed}{letter}" for letter in "abcd"]
    messages = [message for number in range(4) for message in life(chance, f"p{seed}-{number}", hashtags)]
    chance.shuffle(messages)
    return messages


MESSAGES = [message for seed in range(150) for message in sequence(seed)]


def hashtags_in(text):
    return text.split(" #")[1:]


def model(messages):
    """Each window's (id, text), in order of arrival."""
    windows, newest, deleted, original_of = defaultdict(dict), {}, set(), {}
    for place, message in enumerate(messages):
        own, text = message["id"], message.get("text", "")
        original = original_of[own] = message.get("repost_of", original_of.get(own, own))
        if message.get("deleted"):
            deleted.add(own)
        elif "edited_at" in message or "edited" in message:
            rank = (message.get("edited_at", ""), place)
            if own in newest and rank < newest[own][0]:
                continue
            newest[own] = rank, text
        elif own in newest:
            continue
        for name in hashtags_in(text):
            windows[name].setdefault(own, text)
        for name, window in windows.items():
            for each in [each for each in window if own == each or original == original_of[each]]:
                _, current = newest.get(original_of[each], (None, window[each]))
                window[each] = current
                if deleted & {each, original_of[each]} or name not in hashtags_in(current):
                    del window[each]
    return {name: list(window.items()) for name, window in windows.items() if window}


@pytest.fixture(scope="module")
def expected():
    return {name: window for seed in range(150) for name, window in model(sequence(seed)).items()}


@pytest.fixture
def dump(save):
    return save("posts.jsonl", "".join(json.dumps(message) + "\n" for message in MESSAGES))


def contents(windows):
    return {
        window.hashtag: [(entry.id, decode_post(entry.body).text) for entry in window]
        for window in windows
        if window.posts and window.hashtag != UNTAGGED
    }


def test_summarize(dump, expected):
    assert contents(fill_windows(read_events([dump], ReadOptions()), HashtagSettings()).values()) == expected


def test_run_on_a_file(dump, expected):
    health = Health(Metrics(CollectorRegistry()))
    processor = Processor(Router(HashtagSettings()), SETTINGS, "trlda", HeldWorkers(0), health.metrics)
    events = read_events([dump], ReadOptions(), ordered=True)
    assert not list(run_local(events, processor, RunCounts(), health, live=False))
    assert contents(processor.pipeline.partitions[0].windows.values()) == expected


def test_kafka_with_a_restart(broker, tmp_path, expected):
    # The sequences are interleaved, so that the restart falls within each.
    sequences = [sequence(seed) for seed in range(150)]
    halves = [[m for each in sequences for m in each[part]] for part in (slice(10), slice(10, None))]
    with Rig(broker.address, tmp_path, **QUICK | {"threshold": 10**6}) as rig:
        rig.create_topics()
        for half in halves:
            rig.send(half, partition=0)
            instance = rig.start().ready()
            rig.drained()
            instance.stop()
        stored = defaultdict(dict)
        for record in rig.read(rig.kafka.windows_topic):
            stored[record.partition][record.key] = record.value
    partitions = [restored(records, PARTITIONS) for records in stored.values()]
    assert contents(window for each in partitions for window in each.windows.values()) == expected


def restored(records, partitions):
    return changelog.restore({key: value for key, value in records.items() if value}, partitions, SETTINGS, 0)


def test_many_partitions_with_many_restarts_on_a_clock_that_goes_back(dump, expected):
    pipeline = Pipeline(Router(HashtagSettings()), {number: Partition(SETTINGS) for number in range(7)})
    stored = defaultdict(dict)
    for position, event in enumerate(read_events([dump], ReadOptions())):
        now = 1.8e9 - position
        if isinstance(change := pipeline.route(event, "", now), Arrival | Removal):
            for number, share in spread(change, 7):
                pipeline.apply(number, share, now)
        if position % 200 == 0:
            for number, partition in pipeline.partitions.items():
                stored[number].update(changelog.changes(partition))
                pipeline.partitions[number] = restored(stored[number], 7)
    windows = (window for each in pipeline.partitions.values() for window in each.windows.values())
    assert contents(windows) == expected


def test_the_library_keeps_the_same_texts(expected):
    posts = oldest_first(convert(message, Post) for message in MESSAGES if "text" in message)
    texts = {post.id: post.text for post in posts}
    assert len(texts) == len(posts)
    held = {post_id: text for window in expected.values() for post_id, text in window}
    assert len(held) > 500
    assert {post_id: texts[post_id] for post_id in held} == held
