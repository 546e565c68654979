"""Measures recovery and endurance on real posts, with default settings.

python -m tests.faults.figures DUMP [failover] [deletes] [outage] [restore] [soak] [--minutes 30]
"""

import argparse
import itertools
import json
import random
import statistics
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from kafka import KafkaConsumer
from msgspec.structs import replace

from consumer.kafka.local_broker.broker import Broker
from consumer.windows.changes import partition_of
from tests.faults.rig import Rig
from tests.faults.workload import post, posts
from tests.tools import wait_for
from trlda import Post
from trlda.formats.decode import encode
from trlda.formats.dumps import read_dumps
from trlda.formats.options import ReadOptions


def laps(day):
    """The dump again and again, under new ids."""
    for lap in itertools.count():
        yield from (encode(replace(post, id=f"{lap}-{post.id}")) for post in day)


@contextmanager
def feeding(rig, messages, rate):
    stop = threading.Event()

    def feed():
        started = time.monotonic()
        for tenth in itertools.count():
            rig.send(itertools.islice(messages, rate // 10))
            if stop.wait(max(0, started + (tenth + 1) / 10 - time.monotonic())):
                return

    thread = threading.Thread(target=feed, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def failover(rig, day, _broker, _minutes):
    """From kill -9 until every partition of windows has published a summary that was made after it."""
    messages = laps(day)
    rig.start().ready()
    rig.send(itertools.islice(messages, len(day)))
    rig.drained()
    seconds = []
    with feeding(rig, messages, 500):
        busy = {
            partition_of(each["hashtag"], rig.kafka.partitions) for each in wait_for(lambda: busiest(rig))
        }
        for _ in range(5):
            victim = rig.start().ready()
            wait_for(lambda victim=victim: victim.metric("trlda_summaries_total") > 5, 120)
            with KafkaConsumer(bootstrap_servers=rig.address, isolation_level="read_committed") as reader:
                ends = rig.ends(rig.kafka.summaries_topic)
                reader.assign(list(ends))
                victim.kill()
                killed = time.time()
                for partition, end in ends.items():
                    reader.seek(partition, end)
                waiting = set(busy)
                while waiting:
                    for records in reader.poll(100).values():
                        fresh = (each for each in records if each.timestamp / 1000 > killed)
                        waiting -= {partition_of(each.key.decode(), rig.kafka.partitions) for each in fresh}
            seconds.append(round(time.time() - killed, 1))
    return f"publishing on every partition again after {sorted(seconds)} s"


def deletes(rig, day, broker, minutes):
    """A failover with a day's 5 million deletes remembered, and then a restart of the only instance."""
    chance, first = random.Random(1), rig.start().ready()
    rig.send([{"id": "early", "deleted": True}])
    for _ in range(5_000_000 // 1000):
        ids = (str(chance.randrange(10**18, 2 * 10**18)) for _ in range(1000))
        rig.send([json.dumps([{"id": each, "deleted": True, "source": "x"} for each in ids]).encode()])
    rig.drained(3600)
    memory = first.metric("trlda_memory_bytes") / 2**20, first.metric("process_resident_memory_bytes") / 2**20
    assert first.metric("trlda_evictions_total") == 0
    first.kill()
    killed = time.monotonic()
    rig.send([post(0, "late") | {"id": "early"}, *posts(range(1, 51), "late")], partition=0)
    rig.start()
    assert rig.summary("late", seconds=120)["window"]["posts"] == 50
    seconds = time.monotonic() - killed
    rig.running()[0].stop()
    return (
        "{:.0f} MB of the budget, {:.0f} MB resident; ".format(*memory)
        + f"a new process publishes {seconds:.1f} s after the kill; {failover(rig, day, broker, minutes)}"
    )


def busiest(rig):
    records = rig.summaries()
    return len(records) > 100 and [each for each in records if each["window"]["posts"] >= 300]


def outage(rig, day, broker, _minutes):
    instance = rig.start().ready()
    rig.send(itertools.islice(laps(day), len(day)))
    broker.stop()
    samples = []
    for _ in range(12):
        time.sleep(5)
        samples.append(
            (resident_mb(instance), instance.metric("process_open_fds"), instance.get("/readyz")[0])
        )
    broker.start()
    started = time.monotonic()
    instance.ready()
    seconds = time.monotonic() - started
    rig.drained()
    return f"(MB, open files, /readyz) every 5 s: {samples}; ready {seconds:.1f} s after the broker"


def restore(rig, day, _broker, _minutes):
    """Twenty full windows, after one and after ten times the posts that they hold."""
    results = []
    names = [f"topic{number}" for number in range(20)]
    endless = (
        encode(replace(post, id=str(number), hashtags=(names[number % len(names)],)))
        for number, post in enumerate(itertools.cycle(day))
    )
    full = 2000 * len(names)
    for count in (full, 9 * full):
        instance = rig.start().ready()
        for _ in range(count // 200):
            rig.send(itertools.islice(endless, 200))
            time.sleep(0.02)
        rig.drained(600)
        wait_until_compacted(rig)
        instance.stop()
        seconds = []
        for _ in range(5):
            instance = rig.start().ready()
            assert instance.metric("trlda_window_posts") == full
            seconds.append(instance.metric("trlda_stage_duration_seconds_sum", stage="restore"))
            instance.stop()
        results.append(statistics.median(seconds))
    return f"{full:,} posts restored in {results[0]:.2f} s; after ten times the traffic, {results[1]:.2f} s"


def wait_until_compacted(rig):
    """Two segments' time at most: the cleaner leaves a log alone once little of it is new."""
    deadline = time.monotonic() + 145
    while time.monotonic() < deadline:
        time.sleep(10)
        keys = [record.key for record in rig.read(rig.kafka.windows_topic)]
        if len(keys) < 1.1 * len(set(keys)):
            return


def soak(rig, day, _broker, minutes):
    """Far more refreshes fall due than one worker can make. A calm hashtag gets 50 posts a minute."""
    instance = rig.start(memory_mb=256).ready()
    rows = []
    with feeding(rig, laps(day), 4000):
        for minute in range(minutes):
            # Together, or the first of them could be evicted while the others wait in a backlog.
            rig.send(posts(range(50), f"calm{minute}"), partition=minute % rig.kafka.partitions)
            time.sleep(60)
            names = (
                "rebalances_total",
                "reconnects_total",
                "windows_due",
                "oldest_due_seconds",
                "lag_records",
            )
            rows.append(
                {"MB": resident_mb(instance)}
                | {name: round(instance.metric(f"trlda_{name}")) for name in names}
            )
            print(minute + 1, rows[-1], flush=True)
    rig.drained(600)
    wait_for(lambda: not instance.metric("trlda_windows_due"), 300, "the last summaries")
    served = {each["hashtag"] for each in rig.summaries() if each["hashtag"].startswith("calm")}
    totals = {name: instance.metric(f"trlda_{name}_total") for name in ("posts", "summaries", "evictions")}
    return f"{totals}; {len(served)} of {minutes} calm hashtags summarized"


def resident_mb(instance):
    """Of the service and its workers."""
    tasks = Path(f"/proc/{instance.process.pid}/task").glob("*/children")
    pids = [instance.process.pid, *(pid for task in tasks for pid in task.read_text().split())]
    return sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids) * 4096 >> 20


def main():
    parts = {part.__name__: part for part in (failover, deletes, outage, restore, soak)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dump", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--minutes", type=int, default=30)
    arguments = parser.parse_args()
    day = [event for event in read_dumps([arguments.dump], ReadOptions()) if isinstance(event, Post)]
    for name in arguments.parts or parts:
        with (
            tempfile.TemporaryDirectory() as folder,
            Broker(Path(folder)) as broker,
            Rig(broker.address, Path(folder)) as rig,
        ):
            print(f"{name}: {parts[name](rig.create_topics(), day, broker, arguments.minutes)}", flush=True)


if __name__ == "__main__":
    main()
