"""Files every post of a dump under its hashtags, for a one-shot summary."""

import re
import sys
import time
from collections import Counter
from collections.abc import Iterable

from consumer.settings import HashtagSettings, WindowSettings
from consumer.stream.routing import Router, fold, whole_word
from consumer.summaries.build import Topic
from consumer.windows.changes import Arrival, Removal
from consumer.windows.partition import Partition
from trlda.formats.events import Event, Unreadable

NO_HASHTAG = ""
_UNBOUNDED = WindowSettings(window_posts=sys.maxsize, threshold=sys.maxsize)


def collect(events: Iterable[Event], settings: HashtagSettings) -> dict[str, Topic]:
    """Return the topics, largest first. When no post has a hashtag, all are one topic, under `NO_HASHTAG`."""
    return tagged(file_posts(events, settings), settings)


def tagged(filed: dict[str, Topic], settings: HashtagSettings) -> dict[str, Topic]:
    """Leave out the posts without a hashtag, unless there are no others."""
    if len(filed) > 1 or settings.watch:
        return {key: topic for key, topic in filed.items() if key != NO_HASHTAG}
    return filed


def count_mentions(topic: Topic, filed: dict[str, Topic]) -> int:
    """How many posts outside a topic hold its name, as those of a keyword search do."""
    name = re.compile(whole_word(topic.hashtag))
    posts = {(post.source, post.id): post for other in filed.values() for post in other.posts}
    own = {(post.source, post.id) for post in topic.posts}
    return sum(key not in own and bool(name.search(fold(post.text))) for key, post in posts.items())


def file_posts(events: Iterable[Event], settings: HashtagSettings) -> dict[str, Topic]:
    """Every topic and `NO_HASHTAG`, largest first. Repeats, edits and deletes count as in the service."""
    router = Router(settings, untagged=NO_HASHTAG)
    partition = Partition(_UNBOUNDED)
    passed_over: Counter[str] = Counter()
    now = time.time()
    for position, event in enumerate(events, 1):
        change = router.route(event, f"input-{position}", now)
        if isinstance(change, Arrival | Removal):
            partition.apply(change, now, passed_over)
        elif isinstance(change, Unreadable) and change is not event:
            print(f"Post {position:,} was passed over: {change.detail}.", file=sys.stderr)
    windows = sorted(partition.windows.values(), key=lambda window: (-window.posts, window.hashtag))
    return {window.hashtag: Topic.of(window.hashtag, list(window)) for window in windows if window.posts}
