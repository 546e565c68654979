"""An OAuth token endpoint on loopback."""

import base64
import json
import ssl
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote_plus

SECRET = "synthetic s3cret:+/"


def unsigned_token(seconds, scope="kafka"):
    parts = ({"alg": "none"}, {"sub": "desk", "exp": time.time() + seconds, "scope": scope})
    return "".join(
        base64.urlsafe_b64encode(json.dumps(part).encode()).decode().rstrip("=") + "." for part in parts
    )


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.requests += 1
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"] or 0)).decode())
        login = base64.b64decode(self.headers["Authorization"].removeprefix("Basic ")).decode()
        server.answering.wait()
        if server.reply:
            status, body = server.reply
        elif [*map(unquote_plus, login.split(":")), *form["grant_type"]] == [
            "desk",
            SECRET,
            "client_credentials",
        ]:
            server.tokens.append(unsigned_token(server.seconds, *form["scope"]))
            status, body = 200, {"access_token": server.tokens[-1], "expires_in": server.seconds}
        else:
            status, body = 401, {"error": "invalid_client", "error_description": f"Wrong: {login}"}
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass


@contextmanager
def token_server(certificate=None):
    """Tokens last `seconds`. `reply` sets a status and a body, and clearing `answering` hangs it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        if certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(certificate)
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.url = f"http{'s' if certificate else ''}://127.0.0.1:{server.server_port}/token"
        server.seconds, server.reply, server.requests, server.tokens = 3600, None, 0, []
        server.answering = threading.Event()
        server.answering.set()
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.answering.set()
            server.shutdown()
