"""The HTTP server behind the dashboard and the metrics port."""

import ipaddress
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from email.message import Message
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any, NamedTuple


class Request(NamedTuple):
    method: str
    path: str
    query: str
    """What follows the `?`, still percent-encoded."""
    headers: Message


class Response(NamedTuple):
    status: HTTPStatus
    headers: Mapping[str, str]
    """All but Content-Length, which the server adds."""
    body: bytes


class HttpServer(ThreadingTCPServer):
    """Speaks HTTP/1.1 on IPv4 or IPv6, with a thread for each connection. It reads no request body.

    The constructor binds the port, where 0 picks a free one. It raises OSError if it cannot, or UnicodeError
    for a malformed host name. Requests are answered only within `serving`, which can be used once.
    """

    allow_reuse_address = sys.platform != "win32"  # On Windows it would share a busy port
    daemon_threads = True
    request_queue_size = 128
    respond: Callable[[Request], Response] | None = None

    def __init__(self, host: str, port: int) -> None:
        if ":" in host:
            self.address_family = socket.AF_INET6
        super().__init__((host, port), _Handler)
        self.ip = ipaddress.ip_address(str(self.server_address[0]))
        self.port = self.server_address[1]

    @contextmanager
    def serving(self, respond: Callable[[Request], Response]) -> Iterator[None]:
        """Answer in the background, and close the port at the end. `respond` must be thread-safe."""
        with self:
            self.respond = respond
            threading.Thread(target=self.serve_forever, args=(0.05,), name="http", daemon=True).start()
            try:
                yield
            finally:
                self.respond = None
                self.shutdown()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: HttpServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 30

    def do_GET(self) -> None:
        respond = self.server.respond
        if respond is None:  # The server has stopped, and this connection was kept alive.
            self.close_connection = True
            return
        # The request line was read as Latin-1, and curl sends UTF-8 as it is typed.
        path, _, query = self.path.encode("latin-1").decode(errors="replace").partition("?")
        status, headers, body = respond(Request(self.command, path, query, self.headers))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        if self.headers.get("Content-Length", "0") != "0" or "Transfer-Encoding" in self.headers:
            self.send_header("Connection", "close")  # Or the unread body would be taken for the next request.
        self.end_headers()
        if self.command != "HEAD" and status != HTTPStatus.NOT_MODIFIED:
            self.wfile.write(body)

    do_HEAD = do_OPTIONS = do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    def version_string(self) -> str:
        return "trlda"

    def log_message(self, format: str, *args: Any) -> None:
        """Log no requests: a search may hold a post's words."""
