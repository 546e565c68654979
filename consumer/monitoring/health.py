"""Serves /metrics, /healthz and /readyz."""

import socket
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from wsgiref.simple_server import WSGIRequestHandler, make_server
from wsgiref.types import StartResponse, WSGIEnvironment

from prometheus_client import make_wsgi_app
from prometheus_client.exposition import ThreadingWSGIServer

from consumer.monitoring.metrics import Metrics

_STUCK_SECONDS = 120


class Health:
    """Alive means that the loop turns, even if only to wait for Kafka. Ready means that it is working."""

    def __init__(self, metrics: Metrics) -> None:
        self.metrics = metrics
        self._metrics_app = make_wsgi_app(metrics.registry)
        self._not_ready = "starting"
        self.beat()

    def beat(self) -> None:
        self._last_beat = time.monotonic()
        self.metrics.last_loop.set_to_current_time()

    def set_ready(self) -> None:
        self.set_not_ready("")

    def set_not_ready(self, reason: str) -> None:
        self._not_ready = reason
        self.metrics.ready.set(not reason)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        stuck = "the main loop is stuck" if time.monotonic() - self._last_beat > _STUCK_SECONDS else ""
        if path == "/metrics":
            body: Iterable[bytes] = self._metrics_app(environ, start_response)
            return body
        if path in ("/healthz", "/readyz"):
            trouble = stuck or (self._not_ready if path == "/readyz" else "")
            status, text = ("503 Service Unavailable", trouble) if trouble else ("200 OK", "ok")
        else:
            status, text = "404 Not Found", "Try /metrics, /healthz or /readyz."
        start_response(status, [("Content-Type", "text/plain; charset=utf-8")])
        return [f"{text}\n".encode()]


class _Handler(WSGIRequestHandler):
    timeout = 10

    def log_message(self, *_: object) -> None:
        """A scrape is not news."""


class _Server6(ThreadingWSGIServer):
    address_family = socket.AF_INET6


@contextmanager
def serve_health(health: Health, host: str, port: int) -> Iterator[int]:
    """Serve in the background, and yield the port."""
    with make_server(
        host, port, health, _Server6 if ":" in host else ThreadingWSGIServer, _Handler
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
