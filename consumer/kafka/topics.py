"""Creates the topics that are missing, and refuses those that would break the guarantees."""

import logging
import time
from collections.abc import Collection
from typing import Any

from kafka import errors
from kafka.admin import ConfigResource

from consumer.settings import KafkaSettings
from consumer.windows.partition import DAY, SUMMARY_RETENTION_SECONDS
from trlda.errors import UsageError

log = logging.getLogger(__name__)

_MINUTE_MS = 60_000
_DAY_MS = DAY * 1000
_MESSAGE_BYTES = 1_000_000


def topic_configs(settings: KafkaSettings) -> dict[str, dict[str, object]]:
    week = {"cleanup.policy": "delete", "retention.ms": 7 * _DAY_MS, "segment.ms": _DAY_MS}
    return {
        settings.posts_topic: week,
        settings.by_hashtag_topic: week,
        settings.dead_letters_topic: week,
        settings.windows_topic: {
            "cleanup.policy": "compact",
            "segment.ms": _MINUTE_MS,
            "segment.bytes": 16 << 20,
            "min.cleanable.dirty.ratio": 0.1,
            "max.compaction.lag.ms": 10 * _MINUTE_MS,
            # Longer than any restore, which would otherwise miss a tombstone for a record that it has read.
            "delete.retention.ms": 10 * _MINUTE_MS,
        },
        settings.summaries_topic: {
            "cleanup.policy": "compact,delete",
            "retention.ms": SUMMARY_RETENTION_SECONDS * 1000,
            "segment.ms": _DAY_MS,
            "min.compaction.lag.ms": _DAY_MS,
            # Earlier revisions may quote a deleted post, and a quiet topic would never be compacted.
            "max.compaction.lag.ms": 2 * _DAY_MS,
        },
    }


def create_missing(admin: Any, settings: KafkaSettings, names: Collection[str]) -> dict[str, int]:
    """Return the number of partitions of each named topic."""
    counts = partition_counts(admin, names)
    if missing := [name for name in names if name not in counts]:
        _create(admin, settings, missing, counts)
        deadline = time.monotonic() + 30
        while len(counts := partition_counts(admin, names)) < len(names):
            if time.monotonic() > deadline:
                raise errors.KafkaTimeoutError("new topics did not appear")
            time.sleep(0.05)
    return counts


def prepare(admin: Any, settings: KafkaSettings) -> int:
    """Create and check the service's topics. Return the number of partitions that hold windows."""
    counts = create_missing(admin, settings, topic_configs(settings))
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


def _create(admin: Any, settings: KafkaSettings, missing: list[str], counts: dict[str, int]) -> None:
    replicas = settings.replication or min(3, len(admin.describe_cluster()["brokers"]))
    copartitioned = (settings.by_hashtag_topic, settings.windows_topic)
    shared_count = next((counts[name] for name in copartitioned if name in counts), settings.partitions)
    min_in_sync = {"min.insync.replicas": 2 if replicas >= 3 else 1}
    plans = {
        name: {
            "num_partitions": shared_count if name in copartitioned else settings.partitions,
            "replication_factor": replicas,
            "configs": {
                key: str(value) for key, value in (topic_configs(settings)[name] | min_in_sync).items()
            },
        }
        for name in missing
    }
    for topic in admin.create_topics(plans, raise_errors=False)["topics"]:
        error, plan = errors.for_code(topic["error_code"]), plans[topic["name"]]
        if error is errors.NoError:
            log.info("Created topic %s, with %d partitions.", topic["name"], plan["num_partitions"])
        elif error is not errors.TopicAlreadyExistsError:
            configs = " ".join(
                f"{key}={value}" for key, value in topic_configs(settings)[topic["name"]].items()
            )
            raise UsageError(
                f"Topic {topic['name']} is missing, and Kafka would not create it "
                f"({topic.get('error_message') or error.message}). Create it with "
                f"{plan['num_partitions']} partitions and {configs}."
            )


def _check_configs(admin: Any, settings: KafkaSettings) -> None:
    policies = {settings.windows_topic: "compact"}
    policies |= {settings.by_hashtag_topic: "delete", settings.dead_letters_topic: "delete"}
    names = [*policies, settings.summaries_topic]
    described = admin.describe_configs([ConfigResource("topic", name) for name in names], config_filter="all")
    for name in names:
        config = {key: about["value"] for key, about in described["topic"][name].items()}
        if not config:
            raise UsageError(f"Cannot check topic {name}. Grant DescribeConfigs on it; see docs/clusters.md.")
        if config["cleanup.policy"] != policies.get(name, config["cleanup.policy"]):
            raise UsageError(
                f"Topic {name} has cleanup.policy={config['cleanup.policy']}, which would lose records. "
                f"Set cleanup.policy={policies[name]}."
            )
        if int(config["max.message.bytes"]) < _MESSAGE_BYTES:
            raise UsageError(
                f"Topic {name} has max.message.bytes={config['max.message.bytes']}, too little for the "
                f"longest posts. Set it to at least {_MESSAGE_BYTES}."
            )
