"""Builds kafka-python's clients from the settings."""

import json
from contextlib import ExitStack
from typing import Any

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, errors
from kafka.net.compat import KafkaNetClient
from kafka.net.selector import NetworkSelector
from kafka.protocol.api_key import ApiKey

from consumer.kafka import compression
from consumer.kafka.security.options import security_options
from consumer.kafka.workarounds.bad_headers import tolerate_bad_headers
from consumer.kafka.workarounds.connect_errors import explaining_refusal
from consumer.kafka.workarounds.empty_markers import tolerate_empty_markers
from consumer.kafka.workarounds.frozen_brokers import FailoverAdmin, RacingConnections
from consumer.settings import KafkaSettings, flag
from trlda.errors import UsageError

_CONNECT_SECONDS = 5
_FENCING_VERSION = 3
"""The first version of TxnOffsetCommit that names the group's member (KIP-447, in Kafka 2.5)."""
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
    """Every command makes this client first, so it is the one that checks the cluster's version."""
    admin = _connect(FailoverAdmin, settings, {"request_timeout_ms": 10_000} | options)
    _refuse_old_broker(admin)
    return admin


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
        "compression_type": compression.codec(settings),
        "max_block_ms": 15_000,
    }
    return _connect(KafkaProducer, settings, defaults | options)


def close_producer(producer: Any, seconds: float = 0) -> None:
    """Drop what is unsent by then. kafka-python's close() raises over it, and leaves its thread sending."""
    try:
        producer.close(timeout=seconds)
    except errors.KafkaError:
        producer._sender.force_close()


def _connect(client: Any, settings: KafkaSettings, options: dict[str, object]) -> Any:
    config = {
        # One address may be a load balancer, where another attempt reaches another broker.
        "bootstrap_servers": settings.servers * (3 if len(settings.servers) == 1 else 1),
        "bootstrap_timeout_ms": _CONNECT_SECONDS * 1000,
        "client_id": settings.application_id,
        "metrics_enabled": False,
        "reconnect_backoff_max_ms": 1000,
        # It doubles after each failure, so this gives up soon on a frozen broker, but not on a slow one.
        "socket_connection_setup_timeout_ms": 3000,
        **options,
    }
    overrides = _client_options(settings)
    with explaining_refusal(settings):
        config |= security_options(settings) | overrides
        try:
            return _construct(client, {name: config[name] for name in config.keys() & client.DEFAULT_CONFIG})
        except (errors.KafkaConfigurationError, TypeError, ValueError) as error:
            if not settings.client_option:
                raise
            names = ", ".join(overrides)
            raise UsageError(
                f"kafka-python refused --client-option {names}: {type(error).__name__}."
            ) from None


def _construct(client: Any, config: dict[str, object]) -> Any:
    """Build a client, and on failure close the thread and sockets that kafka-python would leak."""
    with ExitStack() as on_failure:

        def network(**options: object) -> Any:
            selector = NetworkSelector(**options)
            on_failure.callback(selector.close)
            connections = RacingConnections(selector, **options)
            on_failure.callback(connections.close)
            return KafkaNetClient(selector, connections)

        connected = client(**config, kafka_client=network)
        on_failure.pop_all()
        return connected


def _refuse_old_broker(admin: Any) -> None:
    """kafka-python would leave the member out of each commit in silence, and nothing else fences one."""
    # Its own api_versions() raises on a broker that is newer than the client.
    if (
        admin._manager.broker_version_data.api_versions.get(ApiKey.TxnOffsetCommit, (0, -1))[1]
        < _FENCING_VERSION
    ):
        admin.close()
        raise UsageError(
            "This cluster is older than Kafka 2.5, or lacks its transactions. It could not stop an instance "
            "that has lost its partitions from writing, so posts could count twice. Use Kafka 2.5 or later."
        )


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
