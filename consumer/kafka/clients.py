"""Builds kafka-python's clients from the settings, and explains why one cannot connect."""

import json
import ssl
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, errors

from consumer.kafka.workarounds.bad_headers import tolerate_bad_headers
from consumer.kafka.workarounds.connect_errors import explaining_refusal
from consumer.kafka.workarounds.empty_markers import tolerate_empty_markers
from consumer.settings import KafkaSettings, flag
from trlda.errors import UsageError

_CONNECT_SECONDS = 5
# --client-option may not set these: the guarantees depend on them, or they have a flag of their own.
_RESERVED = {
    "acks",
    "auto_offset_reset",
    "bootstrap_servers",
    "enable_auto_commit",
    "enable_idempotence",
    "group_id",
    "isolation_level",
    "key_deserializer",
    "key_serializer",
    "partition_assignment_strategy",
    "retries",
    "security_protocol",
    "session_timeout_ms",
    "transaction_timeout_ms",
    "transactional_id",
    "value_deserializer",
    "value_serializer",
}


def admin_client(settings: KafkaSettings, **options: object) -> Any:
    return _connect(KafkaAdminClient, settings, {"request_timeout_ms": 10_000} | options)


def consumer_client(settings: KafkaSettings, **options: object) -> Any:
    tolerate_bad_headers()
    tolerate_empty_markers()
    defaults = {
        "isolation_level": "read_committed",
        "enable_auto_commit": False,
        "allow_auto_create_topics": False,
        "fetch_max_bytes": 8 << 20,
        # A partition with unread records is left out of a fetch, and then waits this long for the next.
        "fetch_max_wait_ms": 50,
    }
    return _connect(KafkaConsumer, settings, defaults | options)


def producer_client(settings: KafkaSettings, **options: object) -> Any:
    defaults = {
        "allow_auto_create_topics": False,
        "batch_size": 256 << 10,
        "compression_type": "lz4",
        "max_block_ms": 15_000,
    }
    return _connect(KafkaProducer, settings, defaults | options)


def _connect(client: Any, settings: KafkaSettings, options: dict[str, object]) -> Any:
    security = _security(settings)
    config = {
        "bootstrap_servers": [server.strip() for server in settings.bootstrap_servers.split(",")],
        "bootstrap_timeout_ms": _CONNECT_SECONDS * 1000,
        "client_id": settings.application_id,
        "metrics_enabled": False,
        "reconnect_backoff_max_ms": 1000,
        **options,
        **security,
        **_client_options(settings),
    }
    with explaining_refusal(settings, security["security_protocol"]):
        try:
            return _construct(client, {name: config[name] for name in config.keys() & client.DEFAULT_CONFIG})
        except (errors.KafkaConfigurationError, TypeError, ValueError) as error:
            if not settings.client_option:
                raise
            names = ", ".join(_client_options(settings))
            raise UsageError(
                f"kafka-python refused --client-option {names}: {type(error).__name__}."
            ) from None


def _construct(client: Any, config: dict[str, object]) -> Any:
    """Build a client, and on failure close the thread and sockets that kafka-python would leak."""
    with ExitStack() as on_failure:

        def network(**options: object) -> Any:
            made = client.DEFAULT_CONFIG["kafka_client"](**options)
            on_failure.callback(made.close)
            return made

        connected = client(**config, kafka_client=network)
        on_failure.pop_all()
        return connected


def _security(settings: KafkaSettings) -> dict[str, Any]:
    has_certificates = settings.ssl_cafile or settings.ssl_certfile
    protocol = settings.security_protocol or (
        "SASL_SSL" if settings.sasl_username else "SSL" if has_certificates else "PLAINTEXT"
    )
    config: dict[str, Any] = {"security_protocol": protocol}
    if protocol.endswith("SSL"):
        config["ssl_context"] = _tls_context(settings)
    if protocol.startswith("SASL"):
        password = _secret(settings.sasl_password, settings.sasl_password_file)
        if not (settings.sasl_username and password):
            raise UsageError(
                f"{protocol} needs --sasl-username, and TRLDA_SASL_PASSWORD or --sasl-password-file."
            )
        config["sasl_mechanism"] = settings.sasl_mechanism
        config["sasl_plain_username"] = settings.sasl_username
        config["sasl_plain_password"] = password
    return config


def _tls_context(settings: KafkaSettings) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=settings.ssl_cafile)
    except OSError as error:
        raise UsageError(f"--ssl-cafile {settings.ssl_cafile} is not a readable PEM certificate.") from error
    if settings.ssl_certfile:
        # An empty password stops OpenSSL from prompting for one.
        password = _secret(settings.ssl_password, settings.ssl_password_file) or ""
        try:
            context.load_cert_chain(settings.ssl_certfile, settings.ssl_keyfile, password)
        except OSError as error:
            raise UsageError(
                f"Cannot load --ssl-certfile {settings.ssl_certfile}. Check that it and --ssl-keyfile are "
                "readable PEM files that belong together, and the key's password."
            ) from error
    return context


def _secret(value: str | None, file: Path | None) -> str | None:
    return file.read_text("utf-8-sig").rstrip("\r\n") if file else value


def _client_options(settings: KafkaSettings) -> dict[str, object]:
    """Parse --client-option. A value may be a secret, so no error message includes one."""
    options: dict[str, object] = {}
    for option in settings.client_option:
        name, has_value, value = option.partition("=")
        name = name.strip().replace(".", "_")
        if not has_value:
            raise UsageError(f"Write each {flag('client_option')} as NAME=VALUE.")
        if name in _RESERVED:
            raise UsageError(
                f"--client-option cannot set {name}: trlda's own settings and guarantees decide it."
            )
        if not any(
            name in client.DEFAULT_CONFIG for client in (KafkaAdminClient, KafkaConsumer, KafkaProducer)
        ):
            raise UsageError(f"--client-option names {name!r}, which kafka-python does not have.")
        try:
            options[name] = value if name.startswith(("sasl_", "client_")) else json.loads(value.lower())
        except ValueError:
            options[name] = value
    return options
