"""From the post that crosses the threshold to a subscriber, with the Weibo day at 1,000 posts a second."""

import subprocess
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median, quantiles

from consumer.kafka.subscribe import follow
from consumer.settings import HashtagSettings, WindowSettings
from consumer.stream.routing import Router
from consumer.windows.changes import Arrival
from tests.benchmarks import cluster, data, timing
from tests.benchmarks.summaries import Window
from tests.faults.rig import flags
from tests.tools import wait_for
from trlda.formats.decode import decode

RATE = 1000


def latency(options, report):
    subject = data.WEIBO[0]
    window = Window(options, subject)
    report.heading(f"Latency: from the crossing post to a subscriber, at {RATE:,} posts a second")
    with cluster.rigs() as new_rig:
        runs = timing.interleave(
            {"peer": window.library_build, "ours": partial(_delays, new_rig, options.data / data.WEIBO_DAY)},
            options.rounds,
        )
    tails = [quantiles(delays, n=100, method="inclusive")[-1] for delays in runs["ours"]]
    report.line("summaries", timing.spread(list(map(len, runs["ours"]))))
    report.line("median", timing.spread(list(map(median, runs["ours"])), " ms", 1000))
    report.line("99th percentile", timing.spread(tails, " ms", 1000))
    report.line(f"library build: {subject.name}", timing.spread(runs["peer"], " ms", 1000))
    report.ratio("99th percentile against the library build", runs["peer"], tails, 4)


def _delays(new_rig, day):
    stop, received = threading.Event(), []
    with new_rig() as rig, ThreadPoolExecutor(1) as thread:
        (instance,) = cluster.start_instances(rig.create_topics(), 1)
        following = thread.submit(_listen, rig.kafka, stop, received)
        try:
            command = [cluster.TRLDA, "replay", day, f"--rate={RATE}", *flags(rig.names)]
            subprocess.run(command, check=True, capture_output=True)
            rig.drained()
            wait_for(lambda: not instance.metric("trlda_windows_due"), what="the last summary")
            wait_for(lambda: len(received) >= instance.metric("trlda_summaries_total"), what="the subscriber")
        finally:
            stop.set()
        following.result()
        return list(crossing_delays(_times_sent(rig), received, WindowSettings.threshold))


def _listen(kafka, stop, received):
    for record in follow(kafka, from_beginning=True, stop=stop):
        received.append((record, time.time()))


def _times_sent(rig):
    """For each hashtag, when each of its posts was handed to the producer. `replay` uses one partition."""
    router, sent = Router(HashtagSettings()), defaultdict(dict)
    for record in rig.read(rig.kafka.posts_topic):
        routed = router.route(decode(record.value)[0], str(record.offset), 0)
        for hashtag in routed.hashtags if isinstance(routed, Arrival) else ():
            sent[hashtag].setdefault(routed.id, record.timestamp / 1000)
    return {hashtag: list(times.values()) for hashtag, times in sent.items()}


def crossing_delays(sent, received, threshold):
    """A summary that was put off is timed from the first post that made it due."""
    reported = Counter()
    for record, at in received:
        if record.window.new_posts >= threshold:
            yield at - sent[record.hashtag][reported[record.hashtag] + threshold - 1]
        reported[record.hashtag] += record.window.new_posts
