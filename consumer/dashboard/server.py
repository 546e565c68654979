"""The dashboard's routes: a few static files, and two that answer in JSON."""

import hashlib
import ipaddress
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from importlib.resources import files
from pathlib import PurePath
from urllib.parse import parse_qsl, urlsplit

import msgspec

from consumer.dashboard.board import Board
from consumer.http_server import HttpServer, Request, Response
from trlda.errors import UsageError

MAX_ROWS = 1000

_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    # The browser's cache must not keep a deleted post, so the page sends If-None-Match itself.
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


@contextmanager
def serve(board: Board, host: str, port: int, allowed_hosts: Collection[str] = ()) -> Iterator[str]:
    """Serve the page in background threads, and yield its address. Port 0 picks a free one.

    On loopback, or when there are `allowed_hosts`, it answers only to those names, `localhost` and IP
    addresses. That stops DNS rebinding, in which a web page points its own name at this machine.
    """
    if not 0 <= port <= 65535:
        raise UsageError(f"The dashboard's port is {port}. Give one from 1 to 65535, or 0 for any free one.")
    try:
        server = HttpServer(host, port)
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise UsageError(
            f"The dashboard cannot listen on {host} port {port}: {reason}. "
            "Choose another host or port; port 0 picks a free one."
        ) from error
    names = {name.lower() for name in ("localhost", host, *allowed_hosts)}
    site = _Site(board, names if server.ip.is_loopback or allowed_hosts else None)
    shown = (
        "localhost" if server.ip.is_unspecified else f"[{server.ip}]" if server.ip.version == 6 else server.ip
    )
    with server.serving(site.respond):
        yield f"http://{shown}:{server.port}/"


class _HttpError(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        self.status, self.reason = status, reason


class _Site:
    def __init__(self, board: Board, host_names: Collection[str] | None) -> None:
        self._board = board
        self._host_names = host_names
        self._files = {
            f"/{file.name}": (_CONTENT_TYPES[suffix], file.read_bytes())
            for file in (files(__package__) / "static").iterdir()
            if (suffix := PurePath(file.name).suffix) in _CONTENT_TYPES
        }
        self._files["/"] = self._files.pop("/index.html")

    def respond(self, request: Request) -> Response:
        try:
            status, (content_type, body) = HTTPStatus.OK, self._route(request)
        except _HttpError as error:
            status, (content_type, body) = error.status, _json({"error": error.reason})
        etag = f'"{hashlib.blake2b(body, digest_size=12).hexdigest()}"'
        if status == HTTPStatus.OK and request.headers["If-None-Match"] == etag:
            status = HTTPStatus.NOT_MODIFIED
        return Response(
            status, _HEADERS | {"Content-Type": f"{content_type}; charset=utf-8", "ETag": etag}, body
        )

    def _route(self, request: Request) -> tuple[str, bytes]:
        if request.method not in ("GET", "HEAD"):
            raise _HttpError(HTTPStatus.NOT_IMPLEMENTED, "The dashboard is read-only. Use GET.")
        if not self._answers_to(request.headers.get("Host", "")):
            raise _HttpError(
                HTTPStatus.FORBIDDEN, "Unknown host name. Use localhost, or --allowed-host NAME."
            )
        query = dict(parse_qsl(request.query))
        if request.path == "/api/hashtags":
            return _json(self._board.ranking(query.get("q", ""), _limit(query)))
        if request.path == "/api/summary":
            if detail := self._board.detail(query.get("hashtag", ""), _number(query, "revision")):
                return _json(detail)
            raise _HttpError(HTTPStatus.NOT_FOUND, "That hashtag has no summary. /api/hashtags lists them.")
        if request.path == "/healthz":
            return "text/plain", b"ok\n"
        if request.path in self._files:
            return self._files[request.path]
        raise _HttpError(
            HTTPStatus.NOT_FOUND, "No such page. Try /, /api/hashtags or /api/summary?hashtag=TAG."
        )

    def _answers_to(self, host_header: str) -> bool:
        if self._host_names is None:
            return True
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
            return name in self._host_names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False


def _json(value: object) -> tuple[str, bytes]:
    return "application/json", msgspec.json.encode(value)


def _number(query: dict[str, str], name: str) -> int | None:
    try:
        return int(query[name]) if name in query else None
    except ValueError:
        raise _HttpError(HTTPStatus.BAD_REQUEST, f"{name} is {query[name]!r}. Give a whole number.") from None


def _limit(query: dict[str, str]) -> int:
    limit = _number(query, "limit")
    if limit is not None and not 1 <= limit <= MAX_ROWS:
        raise _HttpError(
            HTTPStatus.BAD_REQUEST, f"limit is {limit}. Give 1 to {MAX_ROWS}, and narrow it with q."
        )
    return limit or 50
