"""The settings that each topic asks for, what it settles for, and how long it then keeps deleted text."""

import math
from collections.abc import Callable
from typing import TypeAlias

from consumer.settings import MEBIBYTE, KafkaSettings
from consumer.windows.partition import SUMMARY_RETENTION_SECONDS

Configs: TypeAlias = dict[str, str | float]

_MINUTE = 60_000
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR
_WEEK: Configs = {"cleanup.policy": "delete", "retention.ms": 7 * _DAY, "segment.ms": _DAY}
_CHANGELOG: Configs = {
    "cleanup.policy": "compact",
    # Longer than any restore, which would otherwise miss a tombstone for a record that it has read.
    "delete.retention.ms": 10 * _MINUTE,
    "max.compaction.lag.ms": 10 * _MINUTE,
    "segment.ms": _MINUTE,
    "segment.bytes": 16 * MEBIBYTE,
    "min.cleanable.dirty.ratio": 0.1,
}
_DURATIONS = (10 * _MINUTE, _HOUR, 4 * _HOUR, 6 * _HOUR, 12 * _HOUR, _DAY, 2 * _DAY, 7 * _DAY)
_STEPS = {
    "segment.ms": _DURATIONS,
    "max.compaction.lag.ms": _DURATIONS,
    "delete.retention.ms": _DURATIONS,
    "segment.bytes": (50 * MEBIBYTE, 100 * MEBIBYTE, 256 * MEBIBYTE),
    "min.cleanable.dirty.ratio": (0.2, 0.3),
    "min.insync.replicas": (2,),
}
"""The higher values to try when ours is refused."""
_SHORTER_RETENTIONS = (3 * _DAY, _DAY)
_ESSENTIAL = ("cleanup.policy", "min.compaction.lag.ms")
"""Without the lag, compaction would remove revisions that a subscriber has yet to read."""
_FLOORS = ("min.insync.replicas", "delete.retention.ms")
"""These may be left to the cluster only if its own value is no lower than ours."""


def wanted_configs(settings: KafkaSettings) -> dict[str, Configs]:
    return {
        settings.posts_topic: _WEEK,
        settings.by_hashtag_topic: _WEEK,
        settings.dead_letters_topic: _WEEK,
        settings.windows_topic: _CHANGELOG,
        settings.routing_topic: _CHANGELOG,
        settings.summaries_topic: {
            "cleanup.policy": "compact,delete",
            "min.compaction.lag.ms": _DAY,
            "retention.ms": SUMMARY_RETENTION_SECONDS * 1000,
            "segment.ms": _DAY,
            # Earlier revisions may quote a deleted post, and a quiet topic would never be compacted.
            "max.compaction.lag.ms": 2 * _DAY,
        },
    }


def negotiate(wanted: Configs, accepts: Callable[[Configs], bool]) -> Configs | None:
    """Return the nearest settings that the cluster accepts, or None if it refuses an essential one.

    Vendors word their refusals as they like, so this reads none, and tries one setting at a time.
    """
    agreed = {key: value for key, value in wanted.items() if key in _ESSENTIAL}
    optional = [key for key in wanted if key not in _ESSENTIAL]
    while not accepts(agreed):
        if not optional:
            return _without_compaction(wanted, accepts)
        # A cluster may also insist on a setting.
        key = optional.pop(0)
        agreed[key] = wanted[key]
    for key in optional:
        trials = (agreed | {key: value} for value in _values(key, wanted[key]))
        agreed = next(filter(accepts, trials), agreed)
    return agreed


def too_low(wanted: Configs, effective: Configs) -> Configs:
    """The settings that correctness needs and that a topic would fall short of."""
    return {
        key: effective[key]
        for key in _FLOORS
        if key in wanted and key in effective and float(effective[key]) < float(wanted[key])
    }


def _values(key: str, ours: str | float) -> list[str | float]:
    if key == "retention.ms":
        return [ours, *_SHORTER_RETENTIONS]
    return [ours, *(step for step in _STEPS[key] if step > float(ours))]


def _without_compaction(wanted: Configs, accepts: Callable[[Configs], bool]) -> Configs | None:
    """A topic that also has a retention needs no compaction: it only keeps more revisions without."""
    if wanted["cleanup.policy"] != "compact,delete":
        return None
    rest = {key: value for key, value in wanted.items() if "compaction" not in key}
    return negotiate(rest | {"cleanup.policy": "delete"}, accepts)


def deleted_text_ms(configs: Configs) -> float:
    """How long a topic can keep a deleted post's text. Infinite if no setting that it shows sets a limit.

    Kafka removes nothing from the segment that it is writing, so the life of a segment is added.
    """

    def limit(key: str) -> float:
        value = float(configs.get(key, -1))
        return value if 0 <= value < 100 * 365 * _DAY else math.inf

    policy, segment, lag = str(configs["cleanup.policy"]), limit("segment.ms"), limit("max.compaction.lag.ms")
    return min(
        limit("retention.ms") + segment if "delete" in policy else math.inf,
        lag + min(segment, lag) if "compact" in policy else math.inf,
    )


def in_words(milliseconds: float) -> str:
    """Rounded up: "11 minutes", "10 hours", "8 days"."""
    units = (("days", _DAY), ("hours", _HOUR))
    name, size = next((unit for unit in units if milliseconds >= 2 * unit[1]), ("minutes", _MINUTE))
    return f"{math.ceil(milliseconds / size)} {name}"
