"""Instances of the service as real processes, on topics of their own."""

import json
import signal
import subprocess
import sys
import urllib.error
import urllib.request
import uuid
from pathlib import Path

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, TopicPartition
from kafka.admin import OffsetSpec
from kafka.errors import RetriableError
from prometheus_client.parser import text_string_to_metric_families

from consumer.kafka import topics
from consumer.kafka.local_broker.broker import free_port
from consumer.kafka.workarounds.empty_markers import tolerate_empty_markers
from consumer.settings import KafkaSettings
from tests.tools import wait_for

ROOT = Path(__file__).parents[2]
QUICK = {"threshold": 10, "window_posts": 40, "quiet_seconds": 1, "session_seconds": 3, "partitions": 3}
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def flags(settings):
    return [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]


class Instance:
    def __init__(self, arguments, log_file, trap, env=None):
        self.port = free_port()
        self.log_file = log_file
        command = [sys.executable, "-m", "tests.faults.instance", trap, "run", *arguments]
        with log_file.open("wb") as log:
            self.process = subprocess.Popen(
                [*command, f"--metrics-port={self.port}"], stdout=log, stderr=log, cwd=ROOT, env=env
            )

    @property
    def log(self):
        return self.log_file.read_text()

    def get(self, path):
        try:
            with _direct.open(f"http://127.0.0.1:{self.port}{path}", timeout=10) as reply:
                return reply.status, reply.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode()
        except OSError:
            return 0, ""

    def metric(self, name, **labels):
        families = text_string_to_metric_families(self.get("/metrics")[1])
        samples = (sample for family in families for sample in family.samples if sample.name == name)
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())

    def is_running(self):
        return self.process.poll() is None

    def ready(self):
        def is_ready():
            assert self.is_running(), self.log
            return self.get("/readyz")[0] == 200

        wait_for(is_ready, 120, f"/readyz; see {self.log_file}")
        return self

    def signal(self, number):
        self.process.send_signal(number)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.signal(signal.SIGTERM)
        assert self.process.wait(60) == 0, self.log


class Rig:
    def __init__(self, address, folder, **settings):
        self.address = address
        self.folder = folder
        self.name = f"t{uuid.uuid4().hex[:8]}"
        self.settings = settings
        self.names = {
            "bootstrap_servers": address,
            "application_id": self.name,
            "posts_topic": f"{self.name}-posts",
            "summaries_topic": f"{self.name}-summaries",
        }
        self.kafka = KafkaSettings(**self.names, partitions=settings.get("partitions", 12))
        self.instances = []
        self.admin = KafkaAdminClient(bootstrap_servers=address, reconnect_backoff_max_ms=500)
        self.producer = KafkaProducer(
            bootstrap_servers=address, compression_type="lz4", linger_ms=5, reconnect_backoff_max_ms=500
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for instance in self.instances:
            instance.kill()
        self.producer.close(timeout=1)
        self.admin.close()

    def create_topics(self):
        topics.prepare(self.admin, self.kafka)
        return self

    def start(self, trap="none", *extra, env=None, **settings):
        arguments = [*flags({"workers": 1} | self.names | self.settings | settings), *extra]
        log_file = self.folder / f"{self.name}-{len(self.instances)}.log"
        self.instances.append(Instance(arguments, log_file, trap, env))
        return self.instances[-1]

    def running(self):
        return [instance for instance in self.instances if instance.is_running()]

    def send(self, messages, partition=None):
        values = (each if isinstance(each, bytes) else json.dumps(each).encode() for each in messages)
        for send in [
            self.producer.send(self.kafka.posts_topic, each, partition=partition) for each in values
        ]:
            send.get(120)

    def ends(self, topic, spec=OffsetSpec.LATEST):
        count = topics.partition_counts(self.admin, [topic])[topic]
        asked = {TopicPartition(topic, number): spec for number in range(count)}
        return {each: at.offset for each, at in self.admin.list_partition_offsets(asked).items()}

    def commit(self, offsets):
        """Set the group's offsets while no instance runs."""
        with KafkaConsumer(
            bootstrap_servers=self.address, group_id=self.name, enable_auto_commit=False
        ) as consumer:
            consumer.assign(list(offsets))
            consumer.commit(offsets)

    def lag(self):
        """As a lag tool sees it."""
        committed = self.admin.list_group_offsets(self.name)[self.name]
        ends = self.ends(self.kafka.posts_topic) | self.ends(self.kafka.by_hashtag_topic)
        return sum(
            end - max(0, committed[each].offset if each in committed else 0) for each, end in ends.items()
        )

    def read(self, topic):
        """Every committed record up to now, partition by partition."""
        tolerate_empty_markers()
        ends = self.ends(topic)
        records = []
        with KafkaConsumer(
            bootstrap_servers=self.address,
            isolation_level="read_committed",
            auto_offset_reset="earliest",
            fetch_max_wait_ms=20,
        ) as consumer:
            consumer.assign(list(ends))

            def at_end():
                while fetched := consumer.poll(30, max_records=100_000):
                    records.extend(record for batch in fetched.values() for record in batch)
                    if all(consumer.position(each) >= end for each, end in ends.items()):
                        break
                return all(consumer.position(each) >= end for each, end in ends.items())

            wait_for(at_end, 120, f"the end of {topic}")
        return sorted(records, key=lambda record: (record.partition, record.offset))

    def summaries(self, hashtag=None):
        records = (json.loads(record.value) for record in self.read(self.kafka.summaries_topic))
        return [record for record in records if hashtag in (None, record["hashtag"])]

    def summary(self, hashtag, test=lambda record: True, seconds=60):
        """Wait until the hashtag's latest summary passes the test."""

        def latest():
            records = self.summaries(hashtag)
            return records and test(records[-1]) and records[-1]

        return wait_for(latest, seconds, f"a summary of {hashtag}; see {self.folder}")

    def drained(self, seconds=120):
        def is_drained():
            try:
                return self.lag() == 0
            except RetriableError:
                return False

        wait_for(is_drained, seconds, f"no lag; see {self.folder}")
