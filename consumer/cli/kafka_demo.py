"""A broker, the service, a replay and a subscriber in one process, for the demo."""

import logging
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from consumer.kafka.local_broker.broker import Broker
from consumer.kafka.loop import check_cluster
from consumer.kafka.publish import publish
from consumer.kafka.subscribe import follow
from consumer.records import SummaryRecord
from consumer.service import Service
from consumer.settings import KafkaSettings, ProcessSettings, WindowSettings
from trlda.formats.decode import encode
from trlda.formats.events import Event, Retraction
from trlda.post import Post

log = logging.getLogger(__name__)

_QUIET_SECONDS = 5
_LAST_SUMMARIES_SECONDS = _QUIET_SECONDS + 4


def through_local_broker(events: Iterable[Event], stop: threading.Event) -> Iterator[SummaryRecord]:
    service = Service(
        windows=WindowSettings(quiet_seconds=_QUIET_SECONDS),
        process=ProcessSettings(workers=1, metrics_port=0),
    )
    ready, done = threading.Event(), threading.Event()

    def replay() -> None:
        while not (ready.is_set() or done.is_set() or stop.wait(0.1)):
            pass
        publish(kafka, (encode(event) for event in events if isinstance(event, Post | Retraction)))
        stop.wait(_LAST_SUMMARIES_SECONDS)

    log.info("Starting a local Kafka broker.")
    with TemporaryDirectory(prefix="trlda-demo-") as folder, Broker(Path(folder)) as broker:
        kafka = KafkaSettings(bootstrap_servers=broker.address, partitions=3)
        check_cluster(kafka)
        with ThreadPoolExecutor(2) as threads:
            tasks: list[Future[None]] = [
                threads.submit(service.on_kafka, kafka, done, ready),
                threads.submit(replay),
            ]
            for task in tasks:
                task.add_done_callback(lambda _: done.set())
            try:
                yield from follow(kafka, True, done)
            finally:
                done.set()
            for task in tasks:
                task.result()
