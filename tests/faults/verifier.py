"""Checks the promise from the topics alone. It shares no code with the service.

It understands the traffic of `workload.py`, in a run where no window expires or is evicted.
"""

import json
import re
import time
from collections import Counter, defaultdict
from hashlib import blake2b

from msgspec import msgpack

POST, DELETES, ACCOUNT = 0, 2, 3


class Input:
    """What the posts topic holds."""

    def __init__(self, rig):
        self.pairs, self.deletes, self.accounts, self.edits = Counter(), Counter(), Counter(), Counter()
        self.broken = []
        self.places = {}
        """The partition and offset of each copy of a post, and of each delete."""
        for record in rig.read(rig.kafka.posts_topic):
            try:
                message = json.loads(record.value)
            except ValueError:
                self.broken.append((record.partition, record.offset))
                continue
            if "account" in message:
                self.accounts[message["account"]] += 1
                continue
            key, kind = digest(message["id"]), DELETES if message.get("deleted") else POST
            self.places.setdefault((key, kind), []).append((record.partition, record.offset))
            if kind == DELETES:
                self.deletes[key] += 1
            else:
                self.pairs.update((message["id"], name) for name in re.findall(r"#(\w+)", message["text"]))
                self.edits.update([message["id"]] if "edited_at" in message else [])

    def deleted_first(self, key):
        """Whether one partition holds a delete of this post ahead of every copy of it."""
        posts, deletes = (self.places.get((key, kind), []) for kind in (POST, DELETES))
        return any(all(at == own and offset < later for at, later in posts) for own, offset in deletes)


class Model:
    """One hashtag's window, as the re-keyed topic says that it must be."""

    def __init__(self):
        self.held = {}
        """When each post arrived, and its place among those that arrived at that time."""
        self.texts = defaultdict(list)
        """Each text that a post has had, with the count of arrivals then. None is its removal."""
        self.arrivals = 0
        self.sizes = defaultdict(set)

    def add(self, post_id, text, arrived, window_posts):
        self.arrivals += 1
        self.held[post_id] = arrived, self.arrivals
        self.texts[post_id].append((self.arrivals, text))
        if len(self.held) > window_posts:
            del self.held[min(self.held, key=self.held.get)]
        self.sizes[self.arrivals].add(len(self.held))

    def change(self, post_id, text):
        self.texts[post_id].append((self.arrivals, text))
        if text is None and self.held.pop(post_id, None):
            self.sizes[self.arrivals].add(len(self.held))

    def texts_at(self, post_id, arrivals):
        """Those that a summary may quote, if it accounts for this many arrivals."""
        history = self.texts.get(post_id, [])
        earlier = [text for at, text in history if at < arrivals]
        return list(filter(None, earlier[-1:] + [text for at, text in history if at == arrivals]))


class Partition:
    """What one partition of the re-keyed topic has said so far."""

    def __init__(self):
        self.deletes, self.accounts, self.edits = Counter(), Counter(), Counter()
        self.versions = {}
        self.holders = defaultdict(list)
        """Each post that a window took, with that window, under its digest and under its author."""

    def remove(self, key):
        for post_id, model in self.holders.pop(key, ()):
            model.change(post_id, None)


def verify(rig, threshold, window_posts):
    """Raise AssertionError at the first broken promise. Return what was checked."""
    sent = Input(rig)
    models = _check_rekeyed(rig, sent, window_posts)
    letters = [json.loads(record.value) for record in rig.read(rig.kafka.dead_letters_topic)]
    assert sorted((letter["partition"], letter["offset"]) for letter in letters) == sent.broken, (
        "dead letters differ"
    )
    _check_stored_deletes(rig, sent)
    _check_changelog(rig, models)
    by_hashtag = defaultdict(list)
    for summary in rig.summaries():
        by_hashtag[summary["hashtag"]].append(summary)
    assert set(by_hashtag) == {name for name, model in models.items() if model.arrivals >= threshold}
    for hashtag, summaries in by_hashtag.items():
        _check_summaries(hashtag, summaries, models[hashtag])
    counts = {name: getattr(sent, name).total() for name in ("pairs", "edits", "deletes", "accounts")}
    return counts | {"broken": len(sent.broken), "summaries": sum(map(len, by_hashtag.values()))}


def verify_when_quiet(rig, threshold, window_posts, seconds=60):
    """The last summaries follow with no further input, so they are given time."""
    rig.drained()
    deadline = time.monotonic() + seconds
    while True:
        try:
            return verify(rig, threshold, window_posts)
        except AssertionError as error:
            if time.monotonic() > deadline or "re-keyed" in str(error):
                raise


def digest(post_id):
    return blake2b(post_id.encode(), digest_size=7).digest()


def _digests(block):
    count = len(block[-1]) // 7
    return [block[-1][at::count] for at in range(count)]


def _latest(rig, topic):
    latest = {record.key: record.value for record in rig.read(topic)}
    return [(json.loads(key), msgpack.decode(value[1:])) for key, value in latest.items() if value]


def _check_rekeyed(rig, sent, window_posts):
    seen, homes, models, partitions = Counter(), {}, defaultdict(Model), defaultdict(Partition)
    for record in rig.read(rig.kafka.by_hashtag_topic):
        assert record.value[0] == 2
        partition = partitions[record.partition]
        for kind, *change in msgpack.decode(record.value[1:]):
            if kind == DELETES:
                for key in _digests(change):
                    partition.deletes[key] += 1
                    partition.remove(key)
            elif kind == ACCOUNT:
                partition.accounts[change[0]] += 1
                partition.remove(change[0])
            else:
                hashtags, post_id = change[:2]
                assert digest(post_id) in partition.deletes or not sent.deleted_first(digest(post_id)), (
                    "on the re-keyed topic, a post overtook its delete"
                )
                for hashtag in hashtags:
                    seen[post_id, hashtag] += 1
                    assert homes.setdefault(hashtag, record.partition) == record.partition
                _take_post(partition, [models[hashtag] for hashtag in hashtags], change, window_posts)
    lost, doubled = (sent.pairs - seen).total(), (seen - sent.pairs).total()
    assert not lost and not doubled, f"the re-keyed topic lost {lost} pairs and doubled {doubled}"
    for partition in map(partitions.__getitem__, range(rig.kafka.partitions)):
        # Two deletes of one id may travel as one.
        assert partition.deletes.keys() == sent.deletes.keys(), "the re-keyed topic lost a delete"
        assert partition.deletes <= sent.deletes, "the re-keyed topic doubled a delete"
        assert (partition.accounts, partition.edits) == (sent.accounts, sent.edits), (
            "the re-keyed topic does not hold each edit and each account's removal once a partition"
        )
    return models


def _take_post(partition, models, change, window_posts):
    _, post_id, _, _, version, arrived, body, *_ = change
    post, newest = json.loads(body), partition.versions.get(post_id, 0)
    partition.edits.update([post_id] if version else [])
    if digest(post_id) in partition.deletes or post["author"] in partition.accounts or version < newest:
        return
    partition.versions[post_id] = version
    for model in models:
        if post_id not in model.texts:
            model.add(post_id, post["text"], arrived, window_posts)
            for key in (digest(post_id), post["author"]):
                partition.holders[key].append((post_id, model))
        elif version > newest:
            model.change(post_id, post["text"])


def _check_stored_deletes(rig, sent):
    pages = (page for (kind, *_), page in _latest(rig, rig.kafka.routing_topic) if kind == "deletes")
    stored = {key for page in pages for block in page for key in _digests(block)}
    assert stored == sent.deletes.keys(), f"the routing topic lacks {len(sent.deletes) - len(stored)} deletes"


def _check_changelog(rig, models):
    stored = defaultdict(list)
    for (kind, hashtag, slot), value in _latest(rig, rig.kafka.windows_topic):
        if kind == "window" and slot >= 0:
            stored[hashtag] += [(entry[2], json.loads(entry[7])["text"]) for entry in value[2]]
    expected = {
        name: sorted((post_id, model.texts[post_id][-1][1]) for post_id in model.held)
        for name, model in models.items()
        if model.held
    }
    assert {name: sorted(posts) for name, posts in stored.items()} == expected, "the windows differ"


def _named(line):
    others = [line.get("replaces"), line.get("disputed"), *(line.get("support") or {}).get("examples", ())]
    return {each["post_id"] for each in (line, *others) if each}


def _words(text):
    return set(re.findall(r"\w+", text.lower()))


def _check_summaries(hashtag, summaries, model):
    assert [each["revision"] for each in summaries] == list(range(1, len(summaries) + 1)), (
        f"{hashtag}: revisions"
    )
    assert len({each["window"]["id"] for each in summaries}) == 1, f"{hashtag}: the window's id changed"
    changed = {post_id for post_id, history in model.texts.items() if len(history) > 1}
    removed = {post_id for post_id in changed if model.texts[post_id][-1][1] is None}
    edited = {post_id for post_id in changed if model.texts[post_id][1][1]}
    arrivals, before, named, retracted = 0, set(), set(), set()
    for summary in summaries:
        where = f"{hashtag}, revision {summary['revision']}"
        arrivals += summary["window"]["new_posts"]
        assert summary["window"]["posts"] in model.sizes[arrivals], f"{where}: the window never had this size"
        assert set(summary["retracted"]) <= named & changed, f"{where}: retracts what it should not"
        retracted.update(summary["retracted"])
        for line in summary["sentences"]:
            texts = model.texts_at(line["post_id"], arrivals)
            assert any(_words(line["text"]) <= _words(text) for text in texts), (
                f"{where}: quotes a text that was gone, or yet to come"
            )
            assert not _named(line) & retracted - edited, f"{where}: names a retracted post"
            assert not (line["new"] and (line["post_id"], line["text"]) in before), (
                f"{where}: old line marked new"
            )
            named |= _named(line)
        before = {(line["post_id"], line["text"]) for line in summary["sentences"]}
    assert arrivals == model.arrivals, (
        f"{hashtag}: summaries account for {arrivals} of {model.arrivals} posts"
    )
    last = summaries[-1]
    assert last["window"]["posts"] == len(model.held), f"{hashtag}: the last summary is out of date"
    for line in last["sentences"]:
        assert not _named(line) & removed, f"{hashtag}: the last summary names a removed post"
        assert _words(line["text"]) <= _words(model.texts[line["post_id"]][-1][1]), f"{hashtag}: an old text"
    assert named & removed <= retracted, f"{hashtag}: a removed post was not retracted"
