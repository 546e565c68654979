"""`run`, `replay`, `tail`, `demo` and `broker`, and the layers of settings, as a user calls them."""

import gzip
import json
import logging
import os
import signal
import socket
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from consumer import service
from consumer.cli.input import is_live, read_events
from consumer.kafka.local_broker.broker import Broker, free_port
from consumer.stream import pacing
from consumer.stream.run_counts import RunCounts
from tests.faults.rig import Rig, flags
from tests.faults.workload import posts
from tests.tools import require, wait_for
from trlda import Post, UsageError
from trlda.formats.options import ReadOptions

TRLDA = str(Path(sys.executable).with_name("trlda"))


def trlda(*arguments, **variables):
    command = [TRLDA, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | variables, timeout=300)


def started(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([TRLDA, *map(str, arguments)], text=True, start_new_session=True, **pipes)


def records(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def lines(messages):
    return "".join(json.dumps(each) + "\n" for each in messages)


@pytest.fixture
def dump(tmp_path):
    path = tmp_path / "posts.jsonl.gz"
    text = lines(posts(range(110), "Flood")) + "{broken\n" + lines(posts(range(110, 113)))
    path.write_bytes(gzip.compress(text.encode()))
    return path


def test_a_file_gives_a_summary_at_every_crossing_and_the_same_ones_each_time(dump):
    done = trlda("run", "--input", dump, "--json", PYTHONHASHSEED="1")
    first, second = records(done), records(trlda("run", "--input", dump, "--json", PYTHONHASHSEED="2"))
    assert [(each["trigger"], each["window"]["posts"]) for each in first] == [
        ("threshold", 50),
        ("threshold", 100),
        ("quiet", 110),
    ]
    assert [each["sentences"] for each in first] == [each["sentences"] for each in second]
    assert (first[0]["hashtag"], first[0]["spelling"]) == ("flood", "Flood")
    assert "Read 113 posts; skipped 1" in done.stderr
    assert "3 posts had no hashtag. 1 hashtag reached the threshold" in done.stderr


def test_a_flag_beats_a_variable_which_beats_the_file_and_a_first_run_is_never_silent(dump, tmp_path):
    config = tmp_path / "trlda.toml"
    config.write_text('threshold = 200\nmute_word = ["gate 7"]\nport = 1\n', "utf-8-sig")
    run = ("run", "--input", dump, "--config", config)
    from_file = trlda(*run).stderr
    assert "threshold of 200" in from_file
    assert "The largest is #flood, with 109 posts" in from_file
    assert "--as TAG" in from_file
    from_variable = trlda(*run, TRLDA_THRESHOLD="300", TRLDA_MUTE_WORD="gate 7, gate 8").stderr
    assert "threshold of 300" in from_variable
    assert "2 muted" in from_variable
    assert "threshold of 400" in trlda(*run, "--threshold=400", TRLDA_THRESHOLD="300").stderr


def test_a_live_feed_gets_its_quiet_summary_and_stops_on_a_signal():
    with started("run", "--input", "-", "--json", "--threshold=10", "--quiet-seconds=0.2") as process:
        process.stdin.write(lines(posts(range(12), "live")))
        process.stdin.flush()
        triggers = [json.loads(process.stdout.readline())["trigger"] for _ in range(2)]
        process.terminate()
        assert (triggers, process.wait(30)) == (["threshold", "quiet"], 0)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("run --input missing.jsonl", "missing.jsonl"),
        ("run --threshold 0", "--threshold is 0; it must be at least 1"),
        ("run --threshold many", "many"),
        ("run --as x", "--input"),
        ("run --bootstrap-servers http://user:s3cret@x", "HOST:PORT"),
        ("run --config missing.toml", "missing.toml"),
        ("run --config {typo}", "Did you mean threshold?"),
        ("run --metrics-port {taken}", "--metrics-port"),
        ("run --metrics-port 0 {nobody}", "No Kafka broker answered"),
        ("replay {dump} {nobody}", "No Kafka broker answered"),
        ("replay {dump} --rate 5 --speed 5", "not both"),
        ("tail {nobody}", "No Kafka broker answered"),
        ("tail --client-option acks=0", "cannot set acks"),
        ("tail --sasl-username desk", "TRLDA_SASL_PASSWORD"),
        ("tail --posts-topic summaries", "internal topics: trlda-by-hashtag, trlda-windows"),
        ("frobnicate", "frobnicate"),
    ],
)
def test_a_mistake_gets_one_clear_line(arguments, says, dump, tmp_path):
    (tmp_path / "typo.toml").write_text("treshold = 5")
    nobody = f"--bootstrap-servers 127.0.0.1:{free_port()} --client-option bootstrap_timeout_ms=200"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        places = {"dump": dump, "typo": tmp_path / "typo.toml", "taken": taken.getsockname()[1]}
        done = trlda(*arguments.format(nobody=nobody, **places).split())
    [line] = done.stderr.splitlines()
    assert (done.returncode > 0, done.stdout) == (True, "")
    assert says in line
    assert "s3cret" not in line


def test_help_shows_no_secret():
    shown = trlda("run", "--help", TRLDA_SASL_PASSWORD="s3cret", COLUMNS="200").stdout
    assert "--sasl-password-file" in shown
    assert "s3cret" not in shown


def test_the_broker_command_says_what_to_install():
    assert "needs Java 17" in trlda("broker", PATH="").stderr


def test_replay_run_and_tail_beside_another_application(broker, dump, tmp_path):
    require("promtool")
    with Rig(broker.address, tmp_path, partitions=2, quiet_seconds=0.2) as rig:
        sent = trlda("replay", dump, *flags(rig.names), "--partitions=2")
        assert "Sent 113 posts; skipped 1" in sent.stderr
        other = {"application_id": f"{rig.name}-other", "summaries_topic": f"{rig.name}-other-summaries"}
        instance, neighbour = rig.start(), rig.start(**other)
        with started("tail", "--json", "--from-beginning", "--hashtag=#FLOOD", *flags(rig.names)) as tail:
            while json.loads(tail.stdout.readline())["window"]["posts"] < 110:
                pass
            tail.send_signal(signal.SIGINT)
            assert tail.wait(30) == 0
        rig.drained()
        assert instance.metric("trlda_posts_total") == 110
        assert instance.metric("trlda_posts_passed_over_total", reason="no_hashtag") == 3
        assert neighbour.ready().metric("trlda_partitions") == 2
        subprocess.run(
            ["promtool", "check", "metrics"], input=instance.get("/metrics")[1], text=True, check=True
        )
        instance.stop()


@pytest.mark.parametrize("through", [(), ("--kafka",)])
def test_the_demo_refreshes_summaries_in_both_languages(through):
    if through:
        require("java", "mvn")
    done = trlda("demo", "--json", "--rate=200", *through)
    shown = records(done)
    assert {each["language"] for each in shown if each["revision"] > 1 and each["sentences"]} == {"en", "zh"}
    assert "Dashboard: http://127.0.0.1:" in done.stderr


@pytest.mark.parametrize(("pace", "waits"), [({"rate": 4}, [0.25] * 3), ({"speed": 60}, [2, 10])])
def test_pacing(pace, waits, monkeypatch):
    waited, stop = [], threading.Event()
    monkeypatch.setattr(pacing.time, "monotonic", lambda: sum(waited))
    monkeypatch.setattr(stop, "wait", waited.append)
    start = datetime(2026, 1, 1, tzinfo=UTC)
    dated = [Post("x", created_at=start + timedelta(minutes=minutes)) for minutes in (0, 2, 1, 9999)]
    assert list(pacing.paced(dated, stop, **pace)) == dated
    assert waited == waits


def press_ctrl_c(process):
    """As a terminal does, to the whole group. Returns what the command then said."""
    os.killpg(process.pid, signal.SIGINT)
    process.wait(60)
    return process.stderr.read()


@pytest.mark.parametrize("command", ["broker --port=0", "demo --kafka"])
def test_ctrl_c_while_kafka_starts_is_quiet(command, tmp_path, monkeypatch):
    require("java", "mvn")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with started(*command.split()) as process:
        wait_for(lambda: list(tmp_path.glob("*/broker.log")))
        assert "trlda: " not in press_ctrl_c(process)
        assert (process.returncode, list(tmp_path.glob("trlda-*"))) == (0, [])


def test_a_broker_that_cannot_start_quotes_whole_lines(tmp_path):
    require("java", "mvn")
    with pytest.raises(UsageError, match=r"did not start: .*ConfigException: Invalid value x .* \(from "):
        Broker(tmp_path, properties={"num.io.threads": "x"}).start()


@pytest.mark.parametrize("module", ["cyclopts", "trlda", "consumer.cli.commands.tail"])
def test_ctrl_c_during_an_import_is_quiet(module):
    code = f"""import signal, sys
class Interrupt:
    def find_spec(name, *_):
        if name == {module!r}:
            signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Interrupt)
from consumer.cli.app import main
main(["tail", "--help"])"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "")


def test_ctrl_c_while_tail_connects_is_quiet():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"--bootstrap-servers=127.0.0.1:{silent.getsockname()[1]}"
        with (
            started("tail", address, "--client-option=bootstrap_timeout_ms=1000") as tail,
            silent.accept()[0],
        ):
            assert (press_ctrl_c(tail), tail.returncode) == ("", 0)


@pytest.mark.parametrize("live", [False, True])
def test_an_interrupted_replay_counts_what_it_sent(broker, dump, tmp_path, live):
    with Rig(broker.address, tmp_path, partitions=1) as rig:
        topic = rig.create_topics().kafka.posts_topic
        with started("replay", "-" if live else dump, "--rate=5", *flags(rig.names)) as replay:
            replay.stdin.write(lines(posts(range(2), "live")))
            replay.stdin.flush()
            wait_for(lambda: sum(rig.ends(topic).values()) > 1)
            said = press_ctrl_c(replay)
        assert f"Stopped before the end.\nSent {len(rig.read(topic))} posts" in said


def test_a_mistyped_variable_gets_one_line_and_others_get_none(dump):
    harmless = {
        "TRLDA_SERVICE_HOST": "127.0.0.1",
        "TRLDA_SERVICE_PORT": "9464",
        "TRLDA_PORT_9464_TCP": "tcp://127.0.0.1:9464",
        "TRLDA_DASHBOARD_PORT_8080_TCP": "tcp://127.0.0.1:8080",
        "TRLDA_HASHTAG": "a setting of other commands",
    }
    done = trlda("run", "--input", dump, "--threshold=500", TRLDA_SENTENCE="s3cret", **harmless)
    assert done.returncode == 0, done.stderr
    assert [line for line in done.stderr.splitlines() if "TRLDA_" in line] == [
        "trlda: TRLDA_SENTENCE is not a setting, and is ignored. Did you mean TRLDA_SENTENCES?"
    ]


def test_a_slow_start_says_so_and_reads_nothing_until_it_is_warm(monkeypatch, caplog):
    caplog.set_level(logging.INFO, "consumer")
    inline, steps = service.Inline, []

    def slow_inline(*settings):
        wait_for(lambda: "Warming up" in caplog.text)
        steps.append("warm")
        return inline(*settings)

    monkeypatch.setattr(service, "_SLOW_START_SECONDS", 0)
    monkeypatch.setattr(service, "Inline", slow_inline)
    started = service.Service(process=service.ProcessSettings(metrics_port=0))
    list(started.on_events(map(steps.append, ["read"]), RunCounts(), threading.Event(), live=False))
    assert steps == ["warm", "read"]


def test_an_unzipped_archive_gives_its_tweets_only(tmp_path):
    (tmp_path / "data").mkdir()
    for name in ("tweets", "tweets-part1", "deleted-tweets", "direct-messages"):
        (tmp_path / "data" / f"{name}.js").write_text(f'window.YTD.a.part0 = [{{"text": "{name}"}}]')
    assert {post.text for post in read_events([tmp_path], ReadOptions())} == {"tweets", "tweets-part1"}
    assert not is_live(tmp_path)
