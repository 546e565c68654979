import os

import pytest
from hypothesis import HealthCheck, settings

from consumer.kafka.local_broker.broker import Broker
from tests.tools import require

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

for name in [name for name in os.environ if name.startswith("TRLDA_")]:
    del os.environ[name]

QUICK_BROKER = {
    "group.min.session.timeout.ms": 1000,
    "transaction.abort.timed.out.transaction.cleanup.interval.ms": 500,
    "log.cleaner.backoff.ms": 500,
}


@pytest.fixture(scope="session")
def broker(tmp_path_factory):
    """A real broker that tests share, each with topics and an application id of its own."""
    require("java", "mvn")
    with Broker(tmp_path_factory.mktemp("broker"), properties=QUICK_BROKER) as started:
        yield started


@pytest.fixture
def save(tmp_path):
    """Writes text or bytes to a file of the given name."""

    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
