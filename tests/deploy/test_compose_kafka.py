"""Compose's Kafka, from its own variables and start script, on the tests' jars in place of the image."""

import os
import re
import subprocess
from contextlib import contextmanager

from consumer.kafka.clients import admin_client, producer_client
from consumer.kafka.local_broker.broker import free_port
from consumer.kafka.local_broker.jars import KAFKA_VERSION, find_jars
from consumer.kafka.restore import read_changelog
from consumer.kafka.topics import prepare
from consumer.settings import KafkaSettings
from tests.deploy.files import DEPLOY, documents
from tests.tools import require, wait_for

KAFKA = documents("compose.yaml")[0]["services"]["kafka"]
# What the image's command does: Kafka's own wrapper turns the variables into a file and formats the folder.
IMAGE_COMMAND = """
java -XX:TieredStopAtLevel=1 kafka.docker.KafkaDockerWrapper setup \
    --default-configs-dir default --mounted-configs-dir mounted --final-configs-dir final
exec java -Xmx512m -Dlog4j2.level=INFO kafka.Kafka final/server.properties
"""


@contextmanager
def container(folder, variables):
    mounts = {target: source for source, target, *_ in (each.split(":") for each in KAFKA["volumes"])}
    entrypoint = [DEPLOY / mounts[word] if word in mounts else word for word in KAFKA.get("entrypoint", ())]
    log = folder / "kafka.log"
    with (
        log.open("wb") as output,
        subprocess.Popen(
            [*entrypoint, "bash", "-c", IMAGE_COMMAND],
            cwd=folder,
            env=variables,
            stdout=output,
            stderr=output,
        ) as process,
    ):
        try:
            wait_for(lambda: process.poll() is not None or "Kafka Server started" in log.read_text(), 180)
            assert process.poll() is None, log.read_text()[-2000:]
            yield process
        finally:
            process.terminate()


def test_compose_runs_the_kafka_that_the_tests_do():
    assert KAFKA["image"] == f"apache/kafka:{KAFKA_VERSION}"


def test_a_crash_leaves_no_transaction_hanging(tmp_path):
    require("java", "mvn")
    for name in ("default", "mounted", "final"):
        (tmp_path / name).mkdir()
    for name in ("server.properties", "log4j2.yaml", "tools-log4j2.yaml"):
        (tmp_path / "default" / name).touch()
    ports = {port: str(free_port()) for port in ("9092", "19092", "9093")}
    variables = {
        name: re.sub(r"[\w.]*:(\d+)", lambda found: f"127.0.0.1:{ports[found[1]]}", str(value))
        for name, value in KAFKA["environment"].items()
    } | {
        "PATH": os.environ["PATH"],
        "CLASSPATH": f"{find_jars()}/*",
        "CLUSTER_ID": "dHJsZGEtbG9jYWwtbm9kZQ",
        "KAFKA_LOG_DIRS": str(tmp_path / "data"),
        "KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS": "2",
        "KAFKA_TRANSACTION_ABORT_TIMED_OUT_TRANSACTION_CLEANUP_INTERVAL_MS": "500",
    }
    settings = KafkaSettings(bootstrap_servers=f"127.0.0.1:{ports['9092']}", partitions=1)
    with container(tmp_path, variables) as kafka:
        with admin_client(settings) as admin:
            prepare(admin, settings)
        producer = producer_client(settings, transactional_id="t", transaction_timeout_ms=2000)
        producer.init_transactions()
        producer.begin_transaction()
        producer.send(settings.windows_topic, b"never committed", b"window").get()
        kafka.kill()
        producer.close(timeout=0)
    with container(tmp_path, variables) as kafka, admin_client(settings) as admin:
        assert read_changelog(settings, admin, [0], bool) == {0: {}}
        kafka.kill()
