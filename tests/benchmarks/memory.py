"""What a buffered post and an analysed post take."""

import gc
import time
import tracemalloc
from functools import partial

from msgspec.structs import replace

import trlda
from consumer.settings import HashtagSettings, WindowSettings
from consumer.stream.routing import Router
from consumer.windows.changes import Arrival
from consumer.windows.deleted_ids import DeletedIds
from consumer.windows.partition import Partition
from tests.benchmarks import data, timing

BUFFERED = 1_000_000


def memory(options, report):
    report.heading(f"Memory: {BUFFERED:,} buffered posts, the Weibo day over and over under new hashtags")
    resident, estimated, windows = timing.in_fork(partial(_buffer, data.read(options.data, data.WEIBO_DAY)))
    report.check("resident, a post", f"{resident:,.0f} B", "at most 1,000", resident <= 1000)
    report.line("as the memory budget counts it", f"{estimated:,.0f} B, in {windows:,} windows")
    for subject in (data.WEIBO[0], data.TWEETS[0]):
        held, estimated = timing.in_fork(partial(_analyse, options.data, subject))
        report.line(
            f"an analysed post: {subject.name}", f"{held:,.0f} B; the budget counts {estimated:,.0f} B"
        )


def _buffer(day):
    router, now = Router(HashtagSettings()), time.time()
    routed = ((post, router.route(post, "", now)) for post in day)
    tagged = [replace(post, hashtags=tuple(to.hashtags)) for post, to in routed if isinstance(to, Arrival)]
    partition = Partition(WindowSettings(window_posts=len(tagged)), DeletedIds())
    before = timing.peak_bytes()
    for number, post in enumerate(data.repeated(tagged, BUFFERED)):
        hashtags = tuple(f"{hashtag}{number // len(tagged)}" for hashtag in post.hashtags)
        partition.add(router.route(replace(post, hashtags=hashtags), "", now), now)
        if number % 1000 == 0:
            partition.clear_journals()
    return (timing.peak_bytes() - before) / BUFFERED, partition.size()[1] / BUFFERED, len(partition.windows)


def _analyse(folder, subject):
    posts, _ = data.windows(folder, subject)
    summarizer = trlda.Summarizer()
    summarizer.summarize(data.warm_up(folder, subject.language))
    before = summarizer.cached_bytes
    tracemalloc.start()
    summarizer.summarize(posts)
    gc.collect()
    return tracemalloc.get_traced_memory()[0] / len(posts), (summarizer.cached_bytes - before) / len(posts)
