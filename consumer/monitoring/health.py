"""Serves /metrics, /healthz and /readyz."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from prometheus_client import make_wsgi_app

from consumer.http_server import HttpServer, Request, Response
from consumer.monitoring.metrics import Metrics

_STUCK_SECONDS = 120


class Health:
    """An instance's liveness and readiness. The main loop sets them, and the server's threads read them.

    It is alive if `beat` was called in the last two minutes, even if the loop only waits for Kafka.
    It is ready if it is also past `set_ready`, with no `set_not_ready` since.
    """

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

    def respond(self, request: Request) -> Response:
        if request.path == "/metrics":
            return self._scrape(request)
        if request.path in ("/healthz", "/readyz"):
            stuck = "the main loop is stuck" if time.monotonic() - self._last_beat > _STUCK_SECONDS else ""
            trouble = stuck or (self._not_ready if request.path == "/readyz" else "")
            status, text = (HTTPStatus.SERVICE_UNAVAILABLE, trouble) if trouble else (HTTPStatus.OK, "ok")
        else:
            status, text = HTTPStatus.NOT_FOUND, "Try /metrics, /healthz or /readyz."
        return Response(status, {"Content-Type": "text/plain; charset=utf-8"}, f"{text}\n".encode())

    def _scrape(self, request: Request) -> Response:
        """Call prometheus_client's WSGI app, which negotiates the format and the compression."""
        environ = {"REQUEST_METHOD": request.method, "PATH_INFO": request.path, "QUERY_STRING": request.query}
        environ |= {
            f"HTTP_{name.upper().replace('-', '_')}": value for name, value in request.headers.items()
        }
        started = []
        body = b"".join(self._metrics_app(environ, lambda status, headers: started.append((status, headers))))
        status, headers = started[0]
        return Response(HTTPStatus(int(status.split()[0])), dict(headers), body)


@contextmanager
def serve_health(health: Health, host: str, port: int) -> Iterator[int]:
    """Serve in the background, and yield the port. Raises OSError or UnicodeError if it cannot listen."""
    server = HttpServer(host, port)
    with server.serving(health.respond):
        yield server.port
