"""Files every post of a dump under its hashtags, for a one-shot summary."""

import math
import re
import sys
import time
from collections.abc import Iterable

from consumer.settings import HashtagSettings, WindowSettings
from consumer.stream.pipeline import Pipeline
from consumer.stream.routing import Router
from consumer.summaries.build import Topic
from consumer.windows.deleted_ids import DeletedIds
from consumer.windows.keys import caseless
from consumer.windows.mutes import whole_word
from consumer.windows.partition import Partition
from consumer.windows.window import Window, decode_post
from trlda.formats.events import Event, Unreadable

UNTAGGED = ""
"""The key of the posts without a hashtag."""
_UNBOUNDED = WindowSettings(window_posts=sys.maxsize, threshold=sys.maxsize)
_POSTS_SAMPLED = 2000


def fill_windows(events: Iterable[Event], settings: HashtagSettings) -> dict[str, Window]:
    """A window without limits for each hashtag and for `UNTAGGED`, the largest first."""
    deleted = DeletedIds()
    partition = Partition(_UNBOUNDED, deleted)
    pipeline = Pipeline(Router(settings, untagged=UNTAGGED), {0: partition}, deleted)
    for position, event in enumerate(events, 1):
        routed = pipeline.feed(event, position, time.time())
        if isinstance(routed, Unreadable) and routed is not event:
            print(f"Post {position:,} was passed over: {routed.detail}.", file=sys.stderr)
    windows = sorted(partition.windows.values(), key=lambda window: (-window.posts, window.hashtag))
    return {window.hashtag: window for window in windows if window.posts}


def tagged(windows: dict[str, Window], settings: HashtagSettings) -> dict[str, Window]:
    """Leave out the posts without a hashtag, unless there are no others."""
    if len(windows) > 1 or settings.watch:
        return {key: window for key, window in windows.items() if key != UNTAGGED}
    return windows


def collect(events: Iterable[Event], settings: HashtagSettings) -> dict[str, Topic]:
    """Return the topics, largest first. When no post has a hashtag, all are one topic, under `UNTAGGED`."""
    windows = tagged(fill_windows(events, settings), settings)
    return {key: Topic.of(key, window) for key, window in windows.items()}


def count_mentions(hashtag: str, windows: dict[str, Window]) -> tuple[int, bool]:
    """How many posts without a hashtag hold its name, as those of a keyword search do, and if that is exact.

    Of more than 2,000 such posts, only an even sample is read.
    """
    others = {(entry.source, entry.id): entry.body for window in windows.values() for entry in window}
    for entry in windows[hashtag]:
        del others[entry.source, entry.id]
    step = math.ceil(len(others) / _POSTS_SAMPLED) or 1
    name = re.compile(whole_word(hashtag))
    found = sum(bool(name.search(caseless(decode_post(body).text))) for body in list(others.values())[::step])
    return found * step, step == 1
