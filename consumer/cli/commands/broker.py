"""`trlda broker`"""

import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from consumer.cli.signals import quiet_once_stopped, stop_on_signals
from consumer.kafka.local_broker.broker import Broker
from consumer.settings import check_range
from trlda.errors import UsageError


def broker(*, port: int = 9092, data_dir: Path | None = None) -> None:
    """Run a real single-node Apache Kafka on loopback, until interrupted. It needs Java 17, and Maven once.

    Args:
        port: The port for clients; 0 picks a free one.
        data_dir: Keep the topics in this folder. Without it they go when the broker stops.
    """
    check_range("port", port, 0, 65535)
    stop = stop_on_signals()
    with quiet_once_stopped(stop), ExitStack() as stack:
        folder = data_dir or Path(stack.enter_context(TemporaryDirectory(prefix="trlda-broker-")))
        kafka = stack.enter_context(Broker(folder, port))
        if not stop.is_set():
            print(f"Kafka is ready at {kafka.address}. Press Ctrl-C to stop it.", file=sys.stderr)
        while not stop.wait(0.5):
            if kafka.process and kafka.process.poll() is not None:
                raise UsageError(f"Kafka stopped by itself. Its log ends: {kafka.log_tail()}")
