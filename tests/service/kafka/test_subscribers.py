"""The examples and `trlda dashboard`, against a real topic that holds an aborted summary."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import msgspec
import pytest

from consumer.kafka.clients import admin_client, producer_client
from consumer.kafka.topics import create_missing
from consumer.settings import KafkaSettings
from tests.service.records import record, said
from tests.tools import require, wait_for
from trlda.summary import Rival

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
TOPIC = "subscribers-summaries"
ENVIRONMENT = os.environ | {"TRLDA_SUMMARIES_TOPIC": TOPIC, "PYTHONUTF8": "1"}


@pytest.fixture(scope="module")
def address(broker):
    settings = KafkaSettings(bootstrap_servers=broker.address, summaries_topic=TOPIC, partitions=1)
    with admin_client(settings) as admin:
        create_missing(admin, settings, [TOPIC])
    with producer_client(settings, transactional_id=TOPIC) as producer:
        producer.init_transactions()
        for text, end in (
            ("Aborted.", producer.abort_transaction),
            ("河水漫过大桥。", producer.commit_transaction),
        ):
            producer.begin_transaction()
            value = msgspec.json.encode(
                record("flood", 1, [said(text, disputed=Rival(text="桥没事。"))], made=time.time())
            )
            producer.send(TOPIC, key=b"flood", value=value).get(30)
            end()
    return broker.address


@contextmanager
def running(*command):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=ENVIRONMENT, encoding="utf-8", **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def test_the_python_example_reads_only_committed_summaries(address):
    with running(sys.executable, EXAMPLES / "subscribe.py", address) as example:
        assert (
            example.stdout.readline() == "'flood' revision 1: '河水漫过大桥。' (disputed by 1: '桥没事。')\n"
        )


def test_the_kcat_example_reads_only_committed_summaries(address):
    require("kcat")
    with running("sh", EXAMPLES / "subscribe.sh", address) as example:
        assert json.loads(example.stdout.readline())["sentences"][0]["text"] == "河水漫过大桥。"


def test_the_dashboard_follows_the_topic_and_stops_cleanly(address):
    trlda = (sys.executable, "-c", "from consumer.cli.app import main; main()")
    with running(*trlda, "dashboard", "--bootstrap-servers", address, "--port", "0") as dashboard:
        url = re.search(r"http://127\.0\.0\.1:\d+/", dashboard.stderr.readline())[0]
        fetch = build_opener(ProxyHandler({})).open
        rows = wait_for(lambda: json.load(fetch(f"{url}api/hashtags"))["hashtags"])
        assert [row["lead"] for row in rows] == ["河水漫过大桥。"]
        dashboard.terminate()
        assert dashboard.wait(30) == 0


def test_the_notebook_runs():
    names = {}
    for cell in json.loads((EXAMPLES / "library.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["rows"]
    assert all(row["text"] in names["texts"][int(row["post_id"])] for row in names["rows"])
