"""Puts the parts of a running service together."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from prometheus_client import CollectorRegistry, ProcessCollector, disable_created_metrics

from consumer.monitoring.health import Health, serve_health
from consumer.monitoring.metrics import Metrics
from consumer.records import SummaryRecord
from consumer.settings import ExtrasSettings, HashtagSettings, KafkaSettings, ProcessSettings, WindowSettings
from consumer.stream.local import run_local, with_pauses
from consumer.stream.processor import Processor
from consumer.stream.routing import Router
from consumer.stream.run_counts import RunCounts
from consumer.summaries.workers import Inline, Pool, Workers
from trlda.errors import UsageError
from trlda.formats.events import Event
from trlda.settings import Settings

log = logging.getLogger(__name__)

_METRICS_PORT = 9464
_SLOW_START_SECONDS = 3
_SLOW_START = "Warming up. A first start compiles the numeric loops, which takes about 10 s."


@dataclass(frozen=True, kw_only=True)
class Service:
    """The settings of `trlda run`, and its two ways to run. Each starts and stops all that it needs."""

    summaries: Settings = field(default_factory=Settings)
    windows: WindowSettings = field(default_factory=WindowSettings)
    hashtags: HashtagSettings = field(default_factory=HashtagSettings)
    extras: ExtrasSettings = field(default_factory=ExtrasSettings)
    process: ProcessSettings = field(default_factory=ProcessSettings)

    def on_kafka(
        self, kafka: KafkaSettings, stop: threading.Event, warm: threading.Event | None = None
    ) -> None:
        """Run until `stop` is set. `warm` is set once the workers can summarize."""
        from consumer.kafka.loop import check_cluster, run_service

        router = Router(self.hashtags)
        with ExitStack() as stack:
            health, address = self._serve_metrics(stack, required=True)
            pool = stack.enter_context(
                closing(Pool(self.summaries, self.extras, self.hashtags, self.process.workers))
            )
            check_cluster(kafka)
            log.info("Metrics are at %s. Warming up.", address)
            while not pool.is_warm() and not stop.wait(0.02):
                health.beat()
            if warm:
                warm.set()
            run_service(kafka, self._processor(router, pool, health), health, stop)
        log.info("Stopped.")

    def on_events(
        self, events: Iterable[Event], counts: RunCounts, stop: threading.Event, *, live: bool
    ) -> Iterator[SummaryRecord]:
        router = Router(self.hashtags)
        with ExitStack() as stack:
            health, _ = self._serve_metrics(stack, required=self.process.metrics_port is not None)
            processor = self._processor(router, self._warm_inline(), health)
            feed = with_pauses(events, stop) if live else events
            yield from run_local(feed, processor, counts, health, live=live)

    def _warm_inline(self) -> Inline:
        notice = threading.Timer(_SLOW_START_SECONDS, log.info, [_SLOW_START])
        notice.start()
        try:
            return Inline(self.summaries, self.extras)
        finally:
            notice.cancel()

    def _processor(self, router: Router, workers: Workers, health: Health) -> Processor:
        return Processor(router, self.windows, self.summaries.method, workers, health.metrics)

    def _serve_metrics(self, stack: ExitStack, *, required: bool) -> tuple[Health, str]:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        health = Health(Metrics(registry))
        host, port = self.process.metrics_host, self.process.metrics_port
        port = _METRICS_PORT if port is None else port
        try:
            port = stack.enter_context(serve_health(health, host, port))
        except (OSError, UnicodeError) as error:
            if required:
                raise UsageError(
                    f"Cannot serve metrics on {host}:{port} ({getattr(error, 'strerror', error)}). "
                    "Choose another --metrics-port; each instance on a machine needs its own."
                ) from None
        return health, f"http://{host}:{port}/metrics"
