"""A processor on a fake clock, whose jobs finish when the test says so."""

from concurrent.futures import Future

from prometheus_client import CollectorRegistry

from consumer.monitoring.metrics import Metrics
from consumer.settings import HashtagSettings, WindowSettings
from consumer.stream.processor import Processor
from consumer.stream.routing import Router
from consumer.summaries.build import Topic, build_draft
from consumer.summaries.jobs import Outcome
from consumer.windows import changelog
from consumer.windows.partition import Partition
from trlda import KeyBigram, Post, Sentence, Summary
from trlda.formats.events import Retraction


def first_post(posts):
    """Quotes a window's first post, so that a test knows which. Each text of two words is a key-bigram."""
    lines = [
        Sentence(text=post.text, post_id=post.id, source=post.source, repost_of=post.repost_of)
        for post in [post for post in posts if post.quotable][:1]
    ]
    bigrams = [KeyBigram(tuple(post.text.split()), 1) for post in posts if post.text.count(" ") == 1]
    return Summary(language="en", method="first", sentences=tuple(lines), key_bigrams=tuple(bigrams))


class HeldWorkers:
    def __init__(self, room):
        self.room = room
        self.jobs = []
        self.lookups = []
        self.has_context = False
        self.cache_bytes = None

    def has_room(self):
        return len(self.jobs) < self.room

    def summarize(self, snapshot):
        self.jobs.append((snapshot, Future()))
        return self.jobs[-1][1]

    def can_look_up(self):
        return self.has_context

    def look_up(self, subject):
        self.lookups.append(Future())
        return self.lookups[-1]

    def limit_cache(self, cache_bytes):
        self.cache_bytes = cache_bytes

    def supervise(self):
        pass


class Bench:
    def __init__(self, room=100, **settings):
        self.now = 1_000_000.0
        self.settings = WindowSettings(**{"threshold": 3, "window_posts": 5} | settings)
        self.workers = HeldWorkers(room)
        self.metrics = Metrics(CollectorRegistry())
        self.processor = Processor(
            Router(HashtagSettings()), self.settings, "first", self.workers, self.metrics
        )
        self.processor.assign({0: Partition(self.settings, self.processor.deleted)}, self.now)
        self.stored = {}
        self._position = 0

    @property
    def partition(self):
        return self.processor.pipeline.partitions[0]

    def post(self, post_id, hashtag="a", text="words", **fields):
        self.feed(
            Post(text, None if post_id is None else str(post_id), hashtags=tuple(hashtag.split()), **fields)
        )

    def posts(self, ids, hashtag="a"):
        for post_id in ids:
            self.post(post_id, hashtag)

    def delete(self, post_id, source=None):
        self.feed(Retraction(id=str(post_id), deleted=True, source=source))

    def feed(self, event):
        self._position += 1
        self.processor.pipeline.feed(event, self._position, self.now)

    def start(self, after=0):
        self.now += after
        self.processor.advance_time(self.now)
        self.processor.evict(self.now)
        self.processor.start_jobs()

    def finish(self, failing=()):
        for snapshot, future in self.workers.jobs:
            topic = Topic.of(snapshot.hashtag, snapshot.entries)
            draft = build_draft(topic, first_post(topic.posts), past=snapshot.past)
            future.set_result(Outcome(None, 0, "fault") if snapshot.hashtag in failing else Outcome(draft, 0))
        self.workers.jobs.clear()
        records = list(self.processor.finish_jobs(self.now))
        self.commit()
        return records

    def turn(self, after=0):
        self.start(after)
        return self.finish()

    def commit(self):
        for key, value in changelog.changes(self.partition):
            assert len(value or b"") < 1_000_000
            self.stored[key] = value
        self.stored = {key: value for key, value in self.stored.items() if value}
        self.processor.committed(self.now)

    def restart(self):
        self.commit()
        self.workers.jobs.clear()
        partition = changelog.restore(self.stored, 1, self.settings, self.processor.deleted, self.now)
        self.processor.assign({0: partition}, self.now)

    def memory(self):
        self.processor.committed(self.now)
        return self.count("memory_bytes")

    def held(self, hashtag="a"):
        return [entry.id for entry in self.partition.windows.get(hashtag, ())]

    def count(self, name, **labels):
        return self.metrics.registry.get_sample_value(f"trlda_{name}", labels)
