"""Each platform's synthetic feed gives the same last summaries through every driver."""

import gc
import io
import json
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client import CollectorRegistry

from consumer.cli.app import main
from consumer.kafka.loop import run_service
from consumer.monitoring.health import Health
from consumer.monitoring.metrics import Metrics
from consumer.settings import ExtrasSettings, HashtagSettings, WindowSettings
from consumer.stream.processor import Processor
from consumer.stream.routing import Router
from consumer.summaries.workers import Inline
from tests.faults.rig import Rig
from tests.library.formats.dumps import EVENTS
from tests.library.formats.test_events import B1, B2, M1, M2, X2, X3, X4
from tests.tools import wait_for
from trlda import Settings

CLOSED = "The bridge is closed"
EXPECTED = {
    "activitypub-delete.jsonl": {},
    "bluesky-account-deleted.jsonl": {},
    "bluesky-labels.jsonl": {},
    "bluesky-tags-hide-text-hashtag.jsonl": {"bridge": (1, {B1: CLOSED}), "news": (1, {B1: CLOSED})},
    "connect-envelope.jsonl": {},
    "jetstream-v2.jsonl": {"bridge": (1, {B2: CLOSED})},
    "mastodon-content-warning.jsonl": {"bridge": (1, {})},
    "mastodon-local-only.jsonl": {},
    "mastodon-opted-out.jsonl": {"bridge": (1, {})},
    "mastodon-two-servers.jsonl": {},
    "mastodon-two-servers.jsonl, the other delete": {},
    "mastodon-two-servers.jsonl, no delete": {"bridge": (1, {M1: CLOSED})},
    "schema-registry-avro.bin": {},
    "schema-registry-json.bin": {"bridge": (1, {"481": CLOSED})},
    "second-edit.jsonl": {"flood": (1, {"1": "until Friday"})},
    "weibo-made-private.jsonl": {},
    "weibo-original-deleted.jsonl": {},
    "x-account-protected.jsonl": {},
    "x-activity-delete.jsonl": {},
    "x-post-names.jsonl": {"bridge": (3, {X2: "The bridge opens at 6", X4: "no more"})},
    "x-withheld-field.jsonl": {},
}
"""For each hashtag that has posts in the end, how many, and some words of each one that is quoted."""
NEVER_CITED = ("bluesky-labels", "mastodon-content", "mastodon-local", "mastodon-opted", "x-withheld")
DRIVERS = ("summarize", "file", "pipe", "kafka")
CASES = sorted({*EXPECTED, *(path.name for path in EVENTS.iterdir() if path.suffix != ".md")})


def messages_of(case):
    name, _, variant = case.partition(", ")
    content = (EVENTS / name).read_bytes()
    messages = [content] if name.endswith(".bin") else content.splitlines()
    if variant:
        delete = messages.pop().replace(M1.encode(), M2.encode())
        messages += [] if variant == "no delete" else [delete]
    return messages


@pytest.fixture
def command(capsys, monkeypatch):
    monkeypatch.setattr("consumer.cli.commands.run.stop_on_signals", threading.Event)
    monkeypatch.setattr("consumer.cli.commands.run.set_up_logs", lambda _: None)

    def command(*arguments):
        with pytest.raises(SystemExit) as stop:
            sys.exit(main([*map(str, arguments), "--json"]))
        output = capsys.readouterr()
        assert not stop.value.code or "no post" in output.err.lower(), output.err
        return [json.loads(line) for line in output.out.splitlines()]

    return command


@pytest.fixture
def summarize(command, save):
    return lambda messages: command("summarize", save("posts.jsonl", b"\n".join(messages)))


@pytest.fixture
def file(command, save):
    return lambda messages: command(
        "run", "--threshold=1", "--input", save("posts.jsonl", b"\n".join(messages))
    )


@pytest.fixture
def pipe(command, monkeypatch):
    def run(messages):
        reading, writing = os.pipe()
        with os.fdopen(writing, "wb") as feed:
            feed.write(b"\n".join(messages) + b"\n")
        with io.TextIOWrapper(os.fdopen(reading, "rb")) as feed:
            monkeypatch.setattr(sys, "stdin", feed)
            return command("run", "--threshold=1", "--input", "-")

    return run


@pytest.fixture
def kafka(broker, tmp_path, monkeypatch):
    """The service runs in a thread, as a process for each case would take minutes."""
    monkeypatch.setattr(gc, "set_threshold", lambda *_: None)
    health, stop = Health(Metrics(CollectorRegistry())), threading.Event()
    workers = Inline(Settings(), ExtrasSettings())
    processor = Processor(
        Router(HashtagSettings()), WindowSettings(threshold=1), "trlda", workers, health.metrics
    )

    def run(messages):
        with Rig(broker.address, tmp_path, partitions=2) as rig, ThreadPoolExecutor(1) as thread:
            service = thread.submit(run_service, rig.create_topics().kafka, processor, health, stop)
            try:
                for message in messages:
                    rig.send([message])
                    rig.drained()
                    wait_for(
                        lambda: not any(each.triggers for each in processor.pipeline.partitions.values())
                    )
            finally:
                stop.set()
            service.result()
            letters = [json.loads(each.value)["detail"] for each in rig.read(rig.kafka.dead_letters_topic)]
            is_avro = messages == messages_of("schema-registry-avro.bin")
            assert ["Avro" in each and "JsonConverter" in each for each in letters] == [True] * is_avro
            return rig.summaries()

    return run


def cited(record):
    lines = record.get("sentences", [])
    return {each["post_id"] for line in lines for each in (line, *line["support"].get("examples", []))}


@pytest.mark.parametrize(
    ("driver", "case"),
    [(driver, case) for driver in DRIVERS for case in CASES if driver == "kafka" or ".bin" not in case],
)
def test_every_driver_gives_the_right_summaries(request, driver, case):
    records = request.getfixturevalue(driver)(messages_of(case))
    last = {record["hashtag"]: record for record in records}
    assert {name: each["window"]["posts"] for name, each in last.items() if each["window"]["posts"]} == {
        name: posts for name, (posts, _) in EXPECTED[case].items()
    }
    for name, record in last.items():
        _, words = EXPECTED[case].get(name, (0, {}))
        assert {line["post_id"] for line in record["sentences"]} == set(words)
        assert all(words[line["post_id"]] in line["text"] for line in record["sentences"])
        own = [each for each in records if each["hashtag"] == name]
        gone = set().union(*map(cited, own)) - cited(record) - {X3}
        assert gone <= {post_id for each in own for post_id in each["retracted"]}
    assert not (case.startswith(NEVER_CITED) and any(map(cited, records)))
    assert all(record["window"]["posts"] <= 1 for record in records if "two-servers" in case)
