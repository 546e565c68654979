"""Creates the topics that are missing, and refuses those that would break the guarantees."""

import logging
import math
import time
from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from kafka import errors
from kafka.admin import ConfigResource

from consumer.kafka.topic_configs import (
    Configs,
    deleted_text_ms,
    in_words,
    negotiate,
    too_low,
    wanted_configs,
)
from consumer.settings import KafkaSettings
from trlda.errors import UsageError

log = logging.getLogger(__name__)

_MESSAGE_BYTES = 1_000_000
_CREATED = (errors.NoError, errors.TopicAlreadyExistsError)
_REFUSED_CONFIGS = (errors.PolicyViolationError, errors.InvalidConfigurationError, errors.InvalidRequestError)


def create_missing(admin: Any, settings: KafkaSettings, names: Collection[str]) -> dict[str, int]:
    """Return the number of partitions of each named topic."""
    counts = partition_counts(admin, names)
    if missing := [name for name in names if name not in counts]:
        copartitioned = (settings.by_hashtag_topic, settings.windows_topic)
        shared = next((counts[name] for name in copartitioned if name in counts), settings.partitions)
        partitions = dict.fromkeys(copartitioned, shared) | {settings.routing_topic: 1}
        for name in missing:
            _create(admin, settings, name, partitions.get(name, settings.partitions))
        deadline = time.monotonic() + 30
        while len(counts := partition_counts(admin, names)) < len(names):
            if time.monotonic() > deadline:
                raise errors.KafkaTimeoutError("new topics did not appear")
            time.sleep(0.05)
    return counts


def prepare(admin: Any, settings: KafkaSettings) -> int:
    """Create and check the service's topics. Return the number of partitions that hold windows."""
    counts = create_missing(admin, settings, wanted_configs(settings))
    keyed, windows = settings.by_hashtag_topic, settings.windows_topic
    if counts[keyed] != counts[windows]:
        raise UsageError(
            f"Topic {keyed} has {counts[keyed]} partitions and {windows} has {counts[windows]}, but "
            "they must agree. Create both alike, or start afresh with another --application-id."
        )
    _check_configs(admin, settings)
    return counts[keyed]


def partition_counts(admin: Any, names: Collection[str]) -> dict[str, int]:
    counts = {}
    for topic in admin.describe_topics(list(names)):
        if errors.for_code(topic["error_code"]) is errors.TopicAuthorizationFailedError:
            raise UsageError(
                f"Kafka denies access to topic {topic['name']}. docs/clusters.md lists the ACLs."
            )
        if topic["partitions"]:
            counts[topic["name"]] = len(topic["partitions"])
    return counts


class _CreateReply(NamedTuple):
    error: Any
    reason: str
    effective: Configs


def _create(admin: Any, settings: KafkaSettings, name: str, partitions: int) -> None:
    def request(configs: Configs, *, trial: bool = False) -> _CreateReply:
        values = {key: str(value) for key, value in configs.items()}
        plan = {"num_partitions": partitions, "replication_factor": replicas, "configs": values}
        (topic,) = admin.create_topics({name: plan}, validate_only=trial, raise_errors=False)["topics"]
        error = errors.for_code(topic["error_code"])
        return _CreateReply(
            error, topic.get("error_message") or error.message, _values(topic.get("configs") or {})
        )

    ours = wanted_configs(settings)[name]
    # Counting the brokers instead would miss one that is down, and leave the topic with too few replicas.
    for replicas in [settings.replication] if settings.replication else [3, 2, 1]:
        agreed = wanted = {"min.insync.replicas": 2 if replicas >= 3 else 1} | ours
        reply = request(wanted)
        if reply.error in _REFUSED_CONFIGS and (
            nearest := negotiate(wanted, lambda configs: request(configs, trial=True).error in _CREATED)
        ):
            if low := too_low(wanted, request(nearest, trial=True).effective):
                reply = reply._replace(reason=f"it insists on {_listed(low)}, which could lose records")
            else:
                agreed, reply = nearest, request(nearest)
        if reply.error is not errors.InvalidReplicationFactorError:
            break
    if reply.error not in _CREATED:
        raise UsageError(
            f"Topic {name} is missing, and Kafka would not create it ({reply.reason}). Create it with "
            f"{partitions} partitions and {_listed(ours)}, or as near to that as the cluster allows."
        )
    if reply.error is errors.NoError:
        refused = {key: value for key, value in wanted.items() if agreed.get(key) != value}
        note = f" Kafka refused {_listed(refused)}, so it has {_listed(agreed)}." if refused else ""
        log.info("Created topic %s, with %d partitions.%s", name, partitions, note)


def _values(described: dict[str, Any]) -> Configs:
    return {key: about["value"] for key, about in described.items() if about["value"] is not None}


def _listed(configs: Configs) -> str:
    return " ".join(f"{key}={value}" for key, value in configs.items())


def _check_configs(admin: Any, settings: KafkaSettings) -> None:
    wanted = wanted_configs(settings)
    described = admin.describe_configs(
        [ConfigResource("topic", name) for name in wanted], config_filter="all"
    )
    for name, ours in wanted.items():
        configs = _values(described["topic"][name])
        # The service only reads the posts, and needs no right to see that topic's settings.
        if name != settings.posts_topic:
            _refuse_unsafe(
                name, configs, None if name == settings.summaries_topic else ours["cleanup.policy"]
            )
        holds_text = name != settings.routing_topic
        if (
            holds_text
            and "cleanup.policy" in configs
            and (kept := deleted_text_ms(configs)) > deleted_text_ms(ours)
        ):
            _warn_of_deleted_text(name, kept, deleted_text_ms(ours))


def _refuse_unsafe(name: str, configs: Configs, policy: object) -> None:
    if "cleanup.policy" not in configs:
        raise UsageError(f"Cannot check topic {name}. Grant DescribeConfigs on it; see docs/clusters.md.")
    if policy and configs["cleanup.policy"] != policy:
        raise UsageError(
            f"Topic {name} has cleanup.policy={configs['cleanup.policy']}, which would lose records. "
            f"Set cleanup.policy={policy}."
        )
    if int(configs.get("max.message.bytes", _MESSAGE_BYTES)) < _MESSAGE_BYTES:
        raise UsageError(
            f"Topic {name} has max.message.bytes={configs['max.message.bytes']}, too little for the "
            f"longest posts. Set it to at least {_MESSAGE_BYTES}."
        )


@cache  # The topics are checked at every rebalance, and once is enough to say this.
def _warn_of_deleted_text(name: str, kept_ms: float, usual_ms: float) -> None:
    log.warning(
        "By its settings, topic %s can keep the text of a deleted post %s, where trlda's own allow %s. "
        "See Topic settings in docs/clusters.md.",
        name,
        "with no time limit" if kept_ms == math.inf else f"for about {in_words(kept_ms)}",
        in_words(usual_ms),
    )
