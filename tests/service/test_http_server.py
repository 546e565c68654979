import socket
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection

import pytest

from consumer.http_server import HttpServer, Response


def echo(request):
    return Response(HTTPStatus.OK, {}, f"<{request.method} {request.path} {request.query}>".encode())


def exchange(message):
    """All that the server sends until it closes the connection."""
    server = HttpServer("127.0.0.1", 0)
    with server.serving(echo), socket.create_connection(("127.0.0.1", server.port), 30) as client:
        client.sendall(message.encode())
        return b"".join(iter(lambda: client.recv(4096), b"")).decode()


def test_one_connection_takes_several_requests_and_head_gets_no_body():
    answer = exchange("HEAD /a HTTP/1.1\r\n\r\nGET /b?q=洪水 HTTP/1.1\r\nConnection: close\r\n\r\n")
    assert answer.count("200 OK") == 2
    assert "<HEAD" not in answer
    assert answer.endswith("<GET /b q=洪水>")


def test_a_body_is_not_taken_for_the_next_request():
    body = "GET /b HTTP/1.1\r\n\r\n"
    assert exchange(f"POST /a HTTP/1.1\r\nContent-Length: {len(body)}\r\n\r\n{body}").endswith("<POST /a >")


def test_a_connection_that_was_kept_alive_ends_with_the_server():
    server = HttpServer("127.0.0.1", 0)
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        with server.serving(echo):
            connection.request("GET", "/")
            assert connection.getresponse().read() == b"<GET / >"
        connection.request("GET", "/")
        with pytest.raises(ConnectionError):
            connection.getresponse()
