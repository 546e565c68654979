import gzip
from contextlib import closing
from http.client import HTTPConnection

import pytest
from prometheus_client import CollectorRegistry

from consumer.monitoring.health import Health, serve_health
from consumer.monitoring.metrics import Metrics


@pytest.fixture
def health():
    return Health(Metrics(CollectorRegistry()))


@pytest.fixture
def ask(health):
    with (
        serve_health(health, "127.0.0.1", 0) as port,
        closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection,
    ):

        def ask(path, method="GET", headers=None):
            connection.request(method, path, headers=headers or {})
            response = connection.getresponse()
            return response.status, response.read()

        yield ask


def test_readiness_says_what_it_waits_for_and_leaves_liveness_alone(health, ask):
    assert (ask("/readyz"), ask("/healthz")) == ((503, b"starting\n"), (200, b"ok\n"))
    health.set_ready()
    assert ask("/readyz") == (200, b"ok\n")


def test_a_stuck_loop_fails_both_probes(health, ask, monkeypatch):
    health.set_ready()
    monkeypatch.setattr("consumer.monitoring.health._STUCK_SECONDS", -1)
    assert ask("/healthz") == ask("/readyz") == (503, b"the main loop is stuck\n")


@pytest.mark.parametrize("method", ["HEAD", "OPTIONS", "POST"])
def test_a_probe_may_use_another_method_and_any_host_name(ask, method):
    assert ask("/healthz", method, {"Host": "trlda.example"})[0] == 200


def test_a_scrape_chooses_its_format_compression_and_series(ask):
    headers = {"Accept": "application/openmetrics-text; version=1.0.0", "Accept-Encoding": "gzip"}
    status, body = ask("/metrics?name[]=trlda_ready", headers=headers)
    assert status == 200
    assert gzip.decompress(body).decode().splitlines()[2:] == ["trlda_ready 0.0", "# EOF"]


def test_a_wrong_path_or_method_is_refused(ask):
    assert (ask("/")[0], ask("/metrics", "POST")[0]) == (404, 405)
