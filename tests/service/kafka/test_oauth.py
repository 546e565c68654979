"""Tokens from an endpoint on loopback. tests/faults/managed logs in to a real broker with them."""

import time
from types import SimpleNamespace

import pytest

from consumer.kafka.clients import admin_client
from consumer.kafka.local_broker.broker import free_port
from consumer.kafka.security import oauth
from consumer.kafka.security.options import security_options
from consumer.kafka.workarounds.connect_errors import LoginError, UnreachableError
from consumer.settings import KafkaSettings
from tests.faults.certificates import make_certificates
from tests.faults.managed.token_server import SECRET, token_server
from tests.tools import require
from trlda.errors import UsageError


@pytest.fixture
def server():
    with token_server() as started:
        yield started


@pytest.fixture
def clock(monkeypatch):
    fake = SimpleNamespace(now=1000, monotonic=lambda: fake.now)
    monkeypatch.setattr(oauth, "time", fake)
    return fake


def settings_for(server, **changes):
    login = {"oauth_client_id": "desk", "oauth_client_secret": SECRET, "oauth_scope": "kafka"}
    return KafkaSettings(
        bootstrap_servers=f"127.0.0.1:{free_port()}", oauth_token_url=server.url, **login | changes
    )


def provider(settings):
    return security_options(settings)["sasl_oauth_token_provider"]


def test_clients_share_a_token_until_it_is_half_spent(server, clock):
    server.seconds, settings = 100, settings_for(server)
    first = provider(settings).token()
    clock.now += 49
    assert provider(settings).token() == first
    clock.now += 2
    assert [first, provider(settings).token()] == server.tokens


def test_the_old_token_serves_until_it_expires(server, clock):
    server.seconds = 100
    tokens = provider(settings_for(server))
    server.reply = 503, {}
    clock.now += 99
    assert [tokens.token()] == server.tokens
    clock.now += 2
    with pytest.raises(LoginError, match="HTTP 503"):
        tokens.token()
    server.reply = None
    clock.now += 2
    assert tokens.token() == server.tokens[1]


def test_an_endpoint_that_hangs_does_not_hold_up_a_login(server, clock):
    tokens = provider(settings_for(server))
    server.answering.clear()
    clock.now += 2000
    started = time.monotonic()
    assert {tokens.token() for _ in range(10)} == set(server.tokens)
    assert time.monotonic() - started < 5


def test_a_rotated_secret_is_picked_up(server, clock, save):
    settings = settings_for(server, oauth_client_secret_file=save("secret", "old-s3cret"))
    with pytest.raises(UnreachableError, match="HTTP 401, invalid_client") as refusal:
        admin_client(settings)
    assert "s3cret" not in f"{refusal.value} {settings}"
    save("secret", SECRET + "\n")
    clock.now += 2
    assert [provider(settings).token()] == server.tokens


@pytest.mark.parametrize(
    "reply", [(302, {}), (200, []), (200, {"access_token": "s3cret\x01a=b"}), (400, {"error": "s3cret"})]
)
def test_a_bad_reply_is_neither_followed_nor_quoted(server, reply):
    server.reply = reply
    with pytest.raises(UnreachableError, match="gave no token") as refusal:
        admin_client(settings_for(server))
    assert "s3cret" not in str(refusal.value)
    assert server.requests == 1


def test_the_endpoints_certificate_is_verified(tmp_path, monkeypatch):
    require("openssl")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    make_certificates(tmp_path)
    with (
        token_server(tmp_path / "store.pem") as server,
        pytest.raises(UsageError, match="certificate verify"),
    ):
        admin_client(settings_for(server))


@pytest.mark.parametrize(
    "wrong",
    [
        {"oauth_token_url": "http://login.example.org/token"},
        {"oauth_token_url": "https://desk:s3cret@login.example.org/token"},
        {"oauth_token_url": "file:///token"},
        {"oauth_token_url": "https://[oops"},
        {"oauth_extension": ("auth=s3cret",)},
        {"oauth_extension": ("pool=a\x01b=c",)},
    ],
)
def test_settings_that_could_leak_a_secret_are_refused(wrong):
    with pytest.raises(UsageError, match="--oauth-") as refusal:
        KafkaSettings(**wrong)
    assert "s3cret" not in str(refusal.value)


def test_a_token_file_must_hold_a_token(save, tmp_path):
    for file in (save("json", '{"access_token": "s3cret"}'), save("empty", ""), tmp_path / "missing"):
        with pytest.raises(LoginError, match="--oauth-token-file") as refusal:
            oauth.read_token(file)
        assert "s3cret" not in str(refusal.value)
