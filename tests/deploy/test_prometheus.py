"""A real Prometheus, with the rules as shipped, scrapes the running service."""

import json
import math
import re
import subprocess
from contextlib import contextmanager
from importlib.resources import files
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from consumer.kafka.local_broker.broker import free_port
from tests.deploy.files import DEPLOY, documents, grafana_queries, rules, scaling_queries
from tests.faults.rig import Rig
from tests.tools import require, wait_for

SELECTOR = re.compile(r"\w+\{[^}]*\}")


@contextmanager
def prometheus(folder, target_port):
    """Yield a function from a query to its samples. Only the target and the intervals are not as shipped."""
    (job,) = documents("prometheus/prometheus.yml")[0]["scrape_configs"]
    target = {"targets": [f"127.0.0.1:{target_port}"]}
    config = {
        "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
        "rule_files": [str(DEPLOY / "prometheus/rules.yml")],
        "scrape_configs": [{"job_name": job["job_name"], "static_configs": [target]}],
    }
    (folder / "prometheus.yml").write_text(json.dumps(config))
    address = f"127.0.0.1:{free_port()}"

    def get(path):
        with build_opener(ProxyHandler({})).open(f"http://{address}/{path}", timeout=30) as reply:
            return reply.read()

    def is_ready():
        try:
            return get("-/ready")
        except OSError:
            return False

    def query(expression):
        return json.loads(get("api/v1/query?" + urlencode({"query": expression})))["data"]["result"]

    command = ["prometheus", "--config.file=prometheus.yml", "--storage.tsdb.path=data", "--log.level=warn"]
    with subprocess.Popen([*command, f"--web.listen-address={address}"], cwd=folder) as server:
        try:
            wait_for(is_ready, what="Prometheus")
            yield query
        finally:
            server.kill()


def test_every_query_finds_its_series_and_a_stop_fires_the_alert(broker, tmp_path):
    require("prometheus")
    with Rig(broker.address, tmp_path, partitions=2) as rig:
        service = rig.create_topics().start()
        with prometheus(tmp_path, service.port) as query:
            service.ready()
            wait_for(lambda: query("trlda_ready == 1"), what="a first scrape")
            rig.send((files("consumer") / "sample/posts.jsonl").read_bytes().splitlines(), partition=0)
            wait_for(lambda: query("sum(rate(trlda_summaries_total[5m])) > 0"), what="summaries")

            for expression in (*grafana_queries(), *scaling_queries()):
                samples = query(expression.replace("$__rate_interval", "5m"))
                assert any(math.isfinite(float(sample["value"][1])) for sample in samples), expression
            for rule in rules():
                assert query(rule["expr"]) == [], f"{rule['alert']} holds for a healthy service"
                # A misspelt metric would keep a rule quiet too.
                for selector in SELECTOR.findall(rule["expr"]):
                    assert query(selector), selector

            service.stop()
            firing = wait_for(lambda: query('ALERTS{alertstate="firing"}'), 120, "an alert")
            assert [alert["metric"]["alertname"] for alert in firing] == ["TrldaDown"]
