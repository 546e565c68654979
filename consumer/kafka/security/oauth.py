"""Tokens for SASL OAUTHBEARER. kafka-python asks for one at each login, on the thread that does all its IO.

No message here includes a token, a secret, or anything else that the endpoint said but an error's code.
"""

import base64
import logging
import re
import ssl
import threading
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote_plus, urlencode

import msgspec
from kafka.net.sasl.oauth import AbstractTokenProvider

from consumer.kafka.workarounds.connect_errors import LoginError

log = logging.getLogger(__name__)

_TOKEN = re.compile(r"[\w.~+/-]+=*", re.ASCII)
_ERROR_CODE = re.compile(rb'"error"\s*:\s*"((?:invalid|unauthorized|unsupported)_[a-z_]{1,20})"')
_REPLY_BYTES = 1 << 20
_REQUEST_SECONDS = 10
_RENEW_SECONDS = 300
"""The longest that a token is used for new logins, since it may have been revoked."""
_RETRY_SECONDS = 1


class TokenProvider(AbstractTokenProvider):  # type: ignore[misc]
    def __init__(self, token: Callable[[], str], extensions: Mapping[str, str]) -> None:
        self._token = token
        self._extensions = extensions

    def token(self) -> str:
        return self._token()

    def extensions(self) -> Mapping[str, str]:
        return self._extensions


def read_token(file: Path) -> str:
    try:
        token = file.read_text("utf-8-sig", "replace").strip()
    except OSError as error:
        raise LoginError(f"Cannot read --oauth-token-file {file}: {error.strerror}.") from None
    if not _TOKEN.fullmatch(token):
        raise LoginError(f"--oauth-token-file {file} must hold one bearer token and nothing else.")
    return token


class _Grant(msgspec.Struct):
    access_token: str
    expires_in: float = 60


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """urllib would hand the client's secret to wherever a redirect points."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


class TokenEndpoint:
    """Gets tokens by the client credentials grant (RFC 6749, section 4.4). Threads may share one.

    `token` renews a token that is half spent. While the endpoint fails it returns the old one, until that
    expires, and then raises LoginError. `secret` is called for each request, so that a secret can be rotated.
    """

    def __init__(
        self, url: str, client_id: str, secret: Callable[[], str], scope: str | None, tls: ssl.SSLContext
    ) -> None:
        self._url, self._client_id, self._secret = url, client_id, secret
        self._form = {"grant_type": "client_credentials"} | ({"scope": scope} if scope else {})
        # Plain HTTP is only allowed on loopback, and must not leave it through a proxy.
        proxies = urllib.request.ProxyHandler(None if url.lower().startswith("https:") else {})
        self._opener = urllib.request.build_opener(
            proxies, urllib.request.HTTPSHandler(context=tls), _NoRedirects
        )
        self._lock = threading.Lock()
        self._renewal = threading.Thread()
        self._token = ""
        self._renew_at = self._expires_at = 0.0
        self._failure = "it does not answer"

    def token(self) -> str:
        with self._lock:
            if time.monotonic() >= self._renew_at and not self._renewal.is_alive():
                self._renewal = threading.Thread(target=self._renew, name="oauth", daemon=True)
                self._renewal.start()
                self._renewal.join(_RETRY_SECONDS)  # No longer, or a slow endpoint would hold up heartbeats.
            renewal = self._renewal
        if time.monotonic() >= self._expires_at:
            renewal.join(_REQUEST_SECONDS)
        if time.monotonic() >= self._expires_at:
            raise LoginError(
                f"--oauth-token-url gave no token for {self._client_id!r}: {self._failure}. Check the "
                "address, --oauth-client-id, the secret and --oauth-scope."
            )
        return self._token

    def _renew(self) -> None:
        asked = time.monotonic()
        try:
            grant = self._request()
        except LoginError as error:
            self._failure, self._renew_at = str(error), time.monotonic() + _RETRY_SECONDS
            if time.monotonic() < self._expires_at:
                log.warning("Cannot renew the OAuth token: %s. Using the old one.", self._failure)
        else:
            self._token, self._expires_at = grant.access_token, asked + grant.expires_in
            self._renew_at = asked + min(grant.expires_in / 2, _RENEW_SECONDS)

    def _request(self) -> _Grant:
        try:
            login = base64.b64encode(f"{quote_plus(self._client_id)}:{quote_plus(self._secret())}".encode())
            headers = {"Authorization": f"Basic {login.decode()}", "Accept": "application/json"}
            request = urllib.request.Request(self._url, urlencode(self._form).encode(), headers)
            try:
                reply = self._opener.open(request, timeout=_REQUEST_SECONDS)
            except urllib.error.HTTPError as refusal:
                reply = refusal
            with reply:
                body = reply.read(_REPLY_BYTES)
        except OSError as error:
            raise LoginError(str(getattr(error, "reason", error))) from None
        except (HTTPException, ValueError) as error:
            raise LoginError(type(error).__name__) from None
        if reply.status != 200:
            code = _ERROR_CODE.search(body)
            raise LoginError(f"HTTP {reply.status}" + (f", {code[1].decode()}" if code else ""))
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            grant = msgspec.json.decode(body, type=_Grant, strict=False)  # Some send expires_in as a string.
            if _TOKEN.fullmatch(grant.access_token) and grant.expires_in > 0:
                return grant
        raise LoginError("its reply holds no valid access_token")
