"""The service's settings. Each field is a flag, a `TRLDA_*` variable and a key of the `--config` file."""

import math
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from trlda.errors import UsageError

MEBIBYTE = 1 << 20
_KAFKA_NAME = re.compile(r"[A-Za-z0-9._-]{1,200}")
_ADDRESS = re.compile(r"(\[[0-9A-Fa-f:.]+\]|[\w.-]+)(:(?P<port>\d{1,5}))?")
_SASL_EXTENSION = re.compile(r"(?!auth=)[A-Za-z]+=[ -~]+")


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def check_range(name: str, value: float | None, low: float, high: float = math.inf) -> None:
    if value is not None and not (low <= value <= high and math.isfinite(value)):
        wanted = f"at least {low}" if high == math.inf else f"from {low} to {high}"
        raise UsageError(f"{flag(name)} is {value}; it must be {wanted}.")


@dataclass(frozen=True, kw_only=True)
class KafkaSettings:
    bootstrap_servers: str = "127.0.0.1:9092"
    """Brokers to start from, as HOST:PORT, with commas between them."""
    posts_topic: str = "posts"
    """The topic that posts arrive on."""
    summaries_topic: str = "summaries"
    """The topic that summaries go to."""
    application_id: str = "trlda"
    """The consumer group, and the prefix of internal topics and transactional ids."""
    partitions: int = 12
    """Partitions of each topic that has to be created: the most instances that can share the work."""
    replication: int | None = None
    """Replicas of each topic that has to be created. By default 3, or the number of brokers if fewer."""
    session_seconds: float = 15
    """How long an instance may be silent before others take over its hashtags."""
    security_protocol: Literal["PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"] | None = None
    """By default SASL_SSL with a login, SSL with a certificate file, and otherwise PLAINTEXT."""
    ssl_cafile: Path | None = None
    """The authority that signed the brokers' certificates. By default the system's are trusted."""
    ssl_certfile: Path | None = None
    """This client's certificate, for mutual TLS."""
    ssl_keyfile: Path | None = None
    """The key of that certificate."""
    ssl_password: str | None = field(default=None, repr=False)
    """The key's password. Prefer the variable or the file: other users can see a flag."""
    ssl_password_file: Path | None = None
    """A file that holds the key's password."""
    sasl_mechanism: (
        Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512", "OAUTHBEARER", "AWS_MSK_IAM"] | None
    ) = None
    """How to log in. By default OAUTHBEARER with a token's address or file, and otherwise PLAIN."""
    sasl_username: str | None = None
    """Who to log in as."""
    sasl_password: str | None = field(default=None, repr=False)
    """That user's password. Prefer the variable or the file: other users can see a flag."""
    sasl_password_file: Path | None = None
    """A file that holds that user's password."""
    oauth_token_url: str | None = field(default=None, repr=False)
    """The OAuth endpoint that gives tokens for client credentials."""
    oauth_client_id: str | None = None
    """Who to ask it as."""
    oauth_client_secret: str | None = field(default=None, repr=False)
    """That client's secret. Prefer the variable or the file: other users can see a flag."""
    oauth_client_secret_file: Path | None = None
    """A file that holds that client's secret."""
    oauth_scope: str | None = None
    """The scopes to ask for, with spaces between them."""
    oauth_token_file: Path | None = None
    """A file in which another program keeps a fresh token. It is read at each login."""
    oauth_extension: tuple[str, ...] = ()
    """A SASL extension to send with the token, as NAME=VALUE. Repeatable."""
    client_option: tuple[str, ...] = field(default=(), repr=False)
    """Any other kafka-python setting, as NAME=VALUE. Repeatable."""

    def __post_init__(self) -> None:
        for server in self.servers:
            address = _ADDRESS.fullmatch(server)
            if not address or not 0 < int(address["port"] or 1) < 65536:
                raise UsageError("--bootstrap-servers takes HOST:PORT, with commas between several.")
        for name in ("posts_topic", "summaries_topic", "application_id"):
            if not _KAFKA_NAME.fullmatch(value := getattr(self, name)):
                raise UsageError(f"{flag(name)} is {value!r}; use up to 200 of A-Z a-z 0-9 . _ and -.")
        internal = (self.by_hashtag_topic, self.windows_topic, self.routing_topic, self.dead_letters_topic)
        if len({self.posts_topic, self.summaries_topic, *internal}) < 2 + len(internal):
            raise UsageError(
                f"--posts-topic is {self.posts_topic!r} and --summaries-topic is {self.summaries_topic!r}; "
                f"they must differ from each other and from the internal topics: {', '.join(internal)}."
            )
        check_range("partitions", self.partitions, 1, 1000)
        check_range("replication", self.replication, 1, 100)
        check_range("session_seconds", self.session_seconds, 3, 240)
        self._check_oauth()

    def _check_oauth(self) -> None:
        if self.oauth_token_url and self.oauth_token_file:
            raise UsageError("Give --oauth-token-url or --oauth-token-file, not both.")
        if self.oauth_token_url and not self._keeps_secrets(self.oauth_token_url):
            raise UsageError(
                "--oauth-token-url must begin with https://, or http:// on loopback, and hold no user name."
            )
        if not all(map(_SASL_EXTENSION.fullmatch, self.oauth_extension)):
            raise UsageError("Write each --oauth-extension as NAME=VALUE, with only letters in the name.")

    @staticmethod
    def _keeps_secrets(url: str) -> bool:
        try:
            parts = urlsplit(url)
        except ValueError:
            return False
        schemes = ("https", "http") if parts.hostname in ("localhost", "127.0.0.1", "::1") else ("https",)
        return parts.scheme in schemes and bool(parts.hostname) and "@" not in parts.netloc

    @property
    def servers(self) -> list[str]:
        return [server.strip() for server in self.bootstrap_servers.split(",")]

    @property
    def mechanism(self) -> str:
        has_token = self.oauth_token_url or self.oauth_token_file or self.oauth_client_id
        return self.sasl_mechanism or ("OAUTHBEARER" if has_token else "PLAIN")

    @property
    def protocol(self) -> str:
        has_login = self.sasl_username or self.mechanism in ("OAUTHBEARER", "AWS_MSK_IAM")
        has_certificates = self.ssl_cafile or self.ssl_certfile
        return self.security_protocol or (
            "SASL_SSL" if has_login else "SSL" if has_certificates else "PLAINTEXT"
        )

    @property
    def by_hashtag_topic(self) -> str:
        return f"{self.application_id}-by-hashtag"

    @property
    def windows_topic(self) -> str:
        return f"{self.application_id}-windows"

    @property
    def routing_topic(self) -> str:
        return f"{self.application_id}-routing"

    @property
    def dead_letters_topic(self) -> str:
        return f"{self.application_id}-dead-letters"


@dataclass(frozen=True, kw_only=True)
class WindowSettings:
    threshold: int = 50
    """New posts that make a hashtag due for a summary."""
    quiet_seconds: float = 30
    """How long fewer new posts wait, once the hashtag has a summary."""
    window_posts: int = 2000
    """The most posts that a hashtag's window holds."""
    window_hours: float = 24
    """How long a post stays in a window after it arrived."""
    memory_mb: int = 1024
    """The budget of one instance for all windows and cached analysis, in MiB."""

    def __post_init__(self) -> None:
        check_range("threshold", self.threshold, 1)
        check_range("quiet_seconds", self.quiet_seconds, 0)
        check_range("window_posts", self.window_posts, 1)
        check_range("window_hours", self.window_hours, 0.0001)
        check_range("memory_mb", self.memory_mb, 1)

    @cached_property
    def window_bytes(self) -> int:
        """The size limit of one window: 4 KiB a post, several times the usual size, and at least 8 MiB."""
        return max(8 * MEBIBYTE, 4096 * self.window_posts)

    @property
    def memory_bytes(self) -> int:
        return self.memory_mb * MEBIBYTE


@dataclass(frozen=True, kw_only=True)
class HashtagSettings:
    alias: tuple[str, ...] = ()
    """File one hashtag under another, as FROM=TO. Repeatable."""
    watch: tuple[str, ...] = ()
    """Keep windows for these hashtags only. Repeatable."""
    mute_hashtag: tuple[str, ...] = ()
    """Pass over every post that carries this hashtag. Repeatable."""
    mute_word: tuple[str, ...] = ()
    """Pass over every post that holds this word or phrase. Repeatable."""
    mute_author: tuple[str, ...] = ()
    """Pass over every post by this author. Repeatable."""


@dataclass(frozen=True, kw_only=True)
class ExtrasSettings:
    context_index: Path | None = None
    """Add Wikipedia background from this folder, made by `trlda index`."""
    headline: bool = False
    """Add the first line as a headline, shortened where that is safe."""


@dataclass(frozen=True, kw_only=True)
class ProcessSettings:
    workers: int | None = None
    """Processes that summarize, on Kafka. By default one fewer than the cores, from 1 to 4."""
    metrics_host: str = "127.0.0.1"
    """The address that /metrics, /healthz and /readyz listen on."""
    metrics_port: int | None = None
    """Their port. By default 9464, which `--input` leaves alone when it is taken; 0 picks a free one."""
    log_format: Literal["text", "json"] = "text"
    """How logs are written to standard error."""

    def __post_init__(self) -> None:
        check_range("workers", self.workers, 1, 256)
        check_range("metrics_port", self.metrics_port, 0, 65535)
