"""A pipeline on a fake clock, whose jobs finish when the test says so."""

from concurrent.futures import Future

from prometheus_client import CollectorRegistry

from consumer.monitoring.metrics import Metrics
from consumer.settings import HashtagSettings, WindowSettings
from consumer.stream.pipeline import Pipeline
from consumer.stream.routing import Router
from consumer.summaries.build import Topic, compose
from consumer.summaries.jobs import Outcome
from consumer.windows import changelog
from consumer.windows.changes import Arrival, Removal
from consumer.windows.partition import Partition
from trlda import Post, Sentence, Summary
from trlda.formats.events import Retraction


class FirstPost:
    """Quotes a window's first post, so that a test knows which one is quoted."""

    def summarize(self, posts, *, hashtag, previous):
        lines = [
            Sentence(text=post.text, post_id=post.id, source=post.source, repost_of=post.repost_of)
            for post in posts[:1]
        ]
        return Summary(language="en", method="first", sentences=tuple(lines))


class HeldWorkers:
    def __init__(self, room):
        self.room = room
        self.jobs = []
        self.lookups = []
        self.with_context = False
        self.cache_bytes = None

    def has_room(self):
        return len(self.jobs) < self.room

    def summarize(self, snapshot):
        self.jobs.append((snapshot, Future()))
        return self.jobs[-1][1]

    def can_look_up(self):
        return self.with_context

    def look_up(self, subject):
        self.lookups.append(Future())
        return self.lookups[-1]

    def limit_cache(self, cache_bytes):
        self.cache_bytes = cache_bytes


class Bench:
    def __init__(self, room=100, **settings):
        self.now = 1_000_000.0
        self.settings = WindowSettings(**{"threshold": 3, "window_posts": 5} | settings)
        self.workers = HeldWorkers(room)
        self.metrics = Metrics(CollectorRegistry())
        self.pipeline = Pipeline(
            Router(HashtagSettings()), self.settings, "first", self.workers, self.metrics
        )
        self.pipeline.own({0: Partition(self.settings)})
        self.stored = {}
        self._position = 0

    @property
    def partition(self):
        return self.pipeline.partitions[0]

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
        change = self.pipeline.route(event, f"at-{self._position}", self.now)
        if isinstance(change, Arrival | Removal):
            self.pipeline.apply(0, change, self.now)

    def start(self, after=0):
        self.now += after
        self.pipeline.pass_time(self.now)
        self.pipeline.keep_to_budget(self.now)
        self.pipeline.start_jobs()

    def finish(self, failing=()):
        for snapshot, future in self.workers.jobs:
            record = compose(FirstPost(), Topic.of(snapshot.hashtag, snapshot.entries), past=snapshot.past)
            future.set_result(
                Outcome(None, 0, "fault") if snapshot.hashtag in failing else Outcome(record, 0)
            )
        self.workers.jobs.clear()
        records = [record for _, record in self.pipeline.finish_jobs(self.now)]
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
        self.pipeline.settle(self.now)

    def restart(self):
        self.commit()
        self.workers.jobs.clear()
        self.pipeline.own({0: changelog.restore(self.stored, 1, self.settings, self.now)})

    def held(self, hashtag="a"):
        return [entry.id for entry in self.partition.windows.get(hashtag, ())]

    def count(self, name, **labels):
        return self.metrics.registry.get_sample_value(f"trlda_{name}", labels)
