"""`summarize`, `run --input` and Kafka give the same windows as a plain model, and the library agrees."""

import json
import random
from collections import defaultdict

import pytest
from msgspec import convert
from msgspec.structs import replace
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
from consumer.windows.changes import AccountChange, Arrival, Removal, spread
from consumer.windows.deleted_ids import DeleteBlocks, DeletedIds
from consumer.windows.partition import Partition
from consumer.windows.window import decode_post
from tests.faults.rig import QUICK, Rig
from tests.service.bench import HeldWorkers
from trlda import Post
from trlda.formats.options import ReadOptions
from trlda.inputs import oldest_first

SETTINGS = WindowSettings(threshold=10**6)
PARTITIONS = QUICK["partitions"]


def life(chance, post_id, hashtags, authors):
    """One synthetic post's original, edits, reposts, repeats and perhaps delete, in no order."""
    source, author = chance.choice(["x", "x", None]), chance.choice(authors)
    # An edit may leave out the source only if it keeps a hashtag.
    kept = [chance.choice(hashtags)] if chance.random() < 0.6 else []
    messages = []
    for version in range(chance.randint(1, 4)):
        names = {*kept, *chance.sample(hashtags, chance.randint(0, 2))}
        text = f"Version {version} of {post_id}." + "".join(f" #{name}" for name in sorted(names))
        message = {"id": post_id, "text": text, "source": source, "author": author}
        if version:
            dated = {"edited_at": f"2024-05-01T10:0{version}:00+00:00"}
            message |= chance.choice([{"edited": True}, dated, dated | {"edited": True}])
            message |= {"source": None} if kept and chance.random() < 0.5 else {}
        messages += [message] * chance.choice([1, 1, 2])
        if chance.random() < 0.5:
            repost = {"id": f"{post_id}r{version}", "text": text, "source": source, "repost_of": post_id}
            messages.append(repost | {"author": chance.choice(authors), "original_author": author})
    if chance.random() < 0.3:
        victim = chance.choice(messages)["id"]
        messages.append({"id": victim, "deleted": True, "source": chance.choice([source, None])})
    return messages


def sequence(seed):
    """Each seed has ids and hashtags of its own, so that many can share one run."""
    chance = random.Random(seed)
    hashtags = [f"s{seed}{letter}" for letter in "abcd"]
    authors = [f"u{seed}-{number}" for number in range(5)]
    messages = [each for number in range(4) for each in life(chance, f"p{seed}-{number}", hashtags, authors)]
    messages += [{"account": author, "deleted": True} for author in authors[: seed % 2]]
    chance.shuffle(messages)
    if seed % 4 == 1:
        messages.append({"account": authors[0], "deleted": False})
    messages.append({"id": f"p{seed}-last", "text": f"The last. #{hashtags[0]}", "author": authors[0]})
    return messages


MESSAGES = [message for seed in range(150) for message in sequence(seed)]


def hashtags_in(text):
    return text.split(" #")[1:]


def without(window, ids):
    return {post_id: text for post_id, text in window.items() if post_id not in ids}


def model(messages):
    """Each window's (id, text), in order of arrival."""
    windows, newest, deleted, original_of = defaultdict(dict), {}, set(), {}
    removed, accounts = set(), {}
    for place, message in enumerate(messages):
        if "account" in message:
            (removed.add if message["deleted"] else removed.discard)(message["account"])
            deleted.update(each for each, names in accounts.items() if names & removed)
            windows = defaultdict(dict, {name: without(window, deleted) for name, window in windows.items()})
            continue
        own, text = message["id"], message.get("text", "")
        original = original_of[own] = message.get("repost_of", original_of.get(own, own))
        accounts.setdefault(own, set()).update([message.get("author"), message.get("original_author")])
        if message.get("deleted") or accounts[own] & removed:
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
    partitions = [restored(records, PARTITIONS, DeletedIds()) for records in stored.values()]
    assert contents(window for each in partitions for window in each.windows.values()) == expected


def restored(records, partitions, deleted):
    latest = {key: value for key, value in records.items() if value}
    return changelog.restore(latest, partitions, SETTINGS, deleted, 0)


def test_many_partitions_with_many_restarts_on_a_clock_that_goes_back(dump, expected):
    deleted, blocks, stored = DeletedIds(), DeleteBlocks(0, 0), defaultdict(dict)
    partitions = {number: Partition(SETTINGS, deleted) for number in range(7)}
    pipeline = Pipeline(Router(HashtagSettings()), partitions, deleted)
    for position, event in enumerate(read_events([dump], ReadOptions())):
        now = 1.8e9 - position
        change = pipeline.route(event, "", now)
        if isinstance(change, Removal):
            blocks.add(change)
            [change] = blocks.take(now)
        elif isinstance(change, AccountChange):
            change = replace(change, arrived=position)  # Their own order rests on the clock.
        elif not isinstance(change, Arrival):
            continue
        for number, share in spread(change, 7):
            pipeline.apply(number, share, now)
        if position % 200 == 0:
            for number, partition in partitions.items():
                stored[number].update(changelog.changes(partition))
                partitions[number] = restored(stored[number], 7, deleted)
    held = contents(window for each in partitions.values() for window in each.windows.values())
    assert {name: set(window) for name, window in held.items()} == {
        name: set(window) for name, window in expected.items()
    }


def test_the_library_keeps_the_same_texts(expected):
    posts = oldest_first(convert(message, Post) for message in MESSAGES if "text" in message)
    texts = {post.id: post.text for post in posts}
    assert len(texts) == len(posts)
    held = {post_id: text for window in expected.values() for post_id, text in window}
    assert len(held) > 500
    assert {post_id: texts[post_id] for post_id in held} == held
