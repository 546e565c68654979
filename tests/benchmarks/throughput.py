"""Posts a second through Kafka, exactly once, when no summary is due, beside Quix Streams."""

import random
import subprocess
import sys
from functools import partial

from prometheus_client import ProcessCollector

from consumer.kafka import topics
from tests.benchmarks import cluster, data, timing
from tests.faults.rig import ROOT
from tests.tools import wait_for
from trlda.formats.events import Retraction

WARM_UP, POSTS = 2_000, 100_000


def throughput(options, report):
    posts = list(data.repeated(data.read(options.data, data.WEIBO_DAY), WARM_UP + POSTS))
    report.heading(f"Throughput: a backlog of {POSTS:,} Weibo posts, until its offsets are committed")
    with cluster.rigs() as new_rig:
        runs = timing.interleave(
            {
                "Quix Streams": partial(_quix, new_rig, posts),
                "trlda": partial(_ours, new_rig, posts, 1),
                "trlda, two instances": partial(_ours, new_rig, posts, 2),
            },
            options.rounds,
        )
        cpu, written = _stray_deletes(new_rig)
    each_delete = (
        f"{cpu * 1e6 / POSTS:.0f} µs of CPU, and {written / (WARM_UP + POSTS):.0f} B written to Kafka"
    )
    report.line("a stray delete", each_delete)
    times = {}
    for name, measured in runs.items():
        times[name], cpu = zip(*measured, strict=True)
        rate = timing.spread([POSTS / each for each in times[name]], " posts a second")
        report.line(name, f"{rate:<40} {timing.spread(cpu, ' µs of CPU a post', 1e6 / POSTS)}")
    report.ratio("trlda against Quix Streams", times["Quix Streams"], times["trlda"], 2)


def _stray_deletes(new_rig):
    """The CPU seconds for deletes of posts that never came, and the bytes written for them."""
    chance = random.Random(1)
    ids = (str(chance.randrange(10**18, 2 * 10**18)) for _ in range(WARM_UP + POSTS))
    deletes = [Retraction(id=each, deleted=True, source="x") for each in ids]
    with new_rig() as rig:
        [instance] = cluster.start_instances(rig.create_topics(), 1)
        _, cpu = _drain(rig, rig.kafka.by_hashtag_topic, deletes, [instance.process])
        logs = rig.folder.glob(f"broker/topics/{rig.name}-*/*.log")
        return cpu, sum(log.stat().st_size for log in logs if rig.kafka.posts_topic not in log.parent.name)


def _drain(rig, keyed_topic, posts, processes):
    """The seconds that the backlog took, and the CPU seconds of `processes` meanwhile."""
    cluster.release(rig, posts[:WARM_UP])
    cluster.committed(rig, keyed_topic)
    used = _cpu_seconds(processes)
    start = cluster.release(rig, posts[WARM_UP:])
    return cluster.committed(rig, keyed_topic) - start, _cpu_seconds(processes) - used


def _cpu_seconds(processes):
    """Zero where there is no /proc."""
    collectors = [ProcessCollector(pid=partial(int, each.pid), registry=None) for each in processes]
    found = (family for collector in collectors for family in collector.collect())
    return sum(family.samples[0].value for family in found if family.name == "process_cpu_seconds")


def _ours(new_rig, posts, count):
    with new_rig() as rig:
        instances = cluster.start_instances(rig.create_topics(), count, threshold=len(posts) + 1)
        measured = _drain(rig, rig.kafka.by_hashtag_topic, posts, [each.process for each in instances])
        counted = partial(_total, instances, "trlda_posts_total", "trlda_posts_passed_over_total")
        wait_for(lambda: counted() == len(posts), 10, "every post to be counted once")
        return measured


def _total(instances, *names):
    return sum(instance.metric(name) for instance in instances for name in names)


def _quix(new_rig, posts):
    with new_rig() as rig:
        topic = rig.kafka.posts_topic
        topics.create_missing(rig.admin, rig.kafka, [topic])
        command = [sys.executable, "-m", "tests.benchmarks.peers.quix", rig.address, rig.name, topic]
        with (
            (rig.folder / f"{rig.name}.log").open("wb") as log,
            subprocess.Popen([*command, rig.folder / "quix"], cwd=ROOT, stderr=log) as peer,
        ):
            try:
                keyed = f"repartition__{rig.name}--{topic}--hashtag"
                wait_for(lambda: topics.partition_counts(rig.admin, [keyed]), what="Quix Streams to start")
                return _drain(rig, keyed, posts, [peer])
            finally:
                peer.kill()
