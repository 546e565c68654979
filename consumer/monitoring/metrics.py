"""The service's Prometheus metrics. No label is ever a hashtag, so the number of series is fixed."""

from collections import Counter as Counts
from dataclasses import dataclass, field
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from consumer.records import Trigger

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)
_PASSED_OVER = ("no_hashtag", "not_watched", "muted", "duplicate", "retracted")
_NOT_POSTS = ("not_a_post", "not_public", "no_text", "no_original")
_UNREADABLE = (
    "empty",
    "encoding",
    "json",
    "invalid",
    "no_text",
    "too_deep",
    "too_large",
    "schema",
    "bad_header",
    "foreign_record",
)
_STAGES = ("route", "window", "summarize", "context", "commit", "restore")


@dataclass
class TurnCounts:
    """What one transaction did. It is counted only once committed, so a retry counts nothing twice."""

    posts: int = 0
    retractions: int = 0
    passed_over: Counts[str] = field(default_factory=Counts)
    unreadable: Counts[str] = field(default_factory=Counts)
    evicted: Counts[str] = field(default_factory=Counts)
    expired: int = 0
    failures: int = 0
    summaries: list[tuple[Trigger, float]] = field(default_factory=list)
    """The trigger of each, and when it fell due."""


class Metrics:
    """Every metric of one instance, in `registry`.

    What a transaction did goes through `TurnCounts` and `count`. The other metrics are updated directly.
    """

    def __init__(self, registry: CollectorRegistry) -> None:
        self.registry = registry
        self.posts = self._counter("posts", "Posts accepted for at least one window.")
        self.retractions = self._counter("retractions", "Delete events accepted.")
        self.passed_over = self._counter(
            "posts_passed_over",
            "Posts not accepted, by reason. The windows count duplicate and retracted, once per hashtag.",
            reason=_PASSED_OVER + _NOT_POSTS,
        )
        self.dead_letters = self._counter(
            "dead_letters", "Records that could not be read, by reason.", reason=_UNREADABLE
        )
        self.summaries = self._counter(
            "summaries", "Summaries published, by trigger.", trigger=get_args(Trigger)
        )
        self.summary_failures = self._counter(
            "refresh_failures", "Summaries that failed and were passed over."
        )
        self.evictions = self._counter(
            "evictions",
            "Windows, and batches of remembered ids, dropped to stay within the memory budget.",
            kind=("unsummarized", "summarized", "ids"),
        )
        self.expired = self._counter("windows_expired", "Windows dropped because their last post aged out.")
        self.rebalances = self._counter("rebalances", "Times that this instance was assigned partitions.")
        self.reconnects = self._counter("reconnects", "Times that a Kafka fault made it start over.")
        self.lost = self._counter("records_lost", "Offsets that retention deleted before they were read.")
        self.stage_seconds = Histogram(
            "trlda_stage_duration_seconds",
            "Time in a stage, per batch, summary or restore.",
            ["stage"],
            buckets=_SECONDS,
            registry=registry,
        )
        for stage in _STAGES:
            self.stage_seconds.labels(stage)
        self.delay_seconds = Histogram(
            "trlda_refresh_delay_seconds", "Time from due to published.", buckets=_SECONDS, registry=registry
        )
        self.lag = self._gauge("lag_records", "Records not yet read on this instance's partitions.", "topic")
        self.partitions = self._gauge("partitions", "Partitions of windows that this instance owns.")
        self.windows = self._gauge("windows", "Windows held.")
        self.window_posts = self._gauge("window_posts", "Posts held, once per window.")
        self.memory = self._gauge("memory_bytes", "Estimated size of the windows and remembered ids.")
        self.budget = self._gauge("memory_budget_bytes", "The memory budget.")
        self.due = self._gauge("windows_due", "Windows waiting for a summary.")
        self.oldest_due = self._gauge(
            "oldest_due_seconds", "How long the longest-waiting window has been due."
        )
        self.broker_up = self._gauge("broker_up", "1 while Kafka answers.")
        self.ready = self._gauge("ready", "1 while /readyz says ready.")
        self.last_loop = self._gauge("last_loop_timestamp_seconds", "When the main loop last turned.")

    def count(self, turn: TurnCounts, now: float) -> None:
        self.posts.inc(turn.posts)
        self.retractions.inc(turn.retractions)
        self.expired.inc(turn.expired)
        self.summary_failures.inc(turn.failures)
        for metric, counts in (
            (self.passed_over, turn.passed_over),
            (self.dead_letters, turn.unreadable),
            (self.evictions, turn.evicted),
        ):
            for label, count in counts.items():
                metric.labels(label).inc(count)
        for trigger, due_since in turn.summaries:
            self.summaries.labels(trigger).inc()
            self.delay_seconds.observe(max(0.0, now - due_since))

    def _counter(self, name: str, meaning: str, **label: tuple[str, ...]) -> Counter:
        counter = Counter(f"trlda_{name}_total", meaning, list(label), registry=self.registry)
        # A series that starts at zero lets increase() see the first event.
        for values in label.values():
            for value in values:
                counter.labels(value)
        return counter

    def _gauge(self, name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(f"trlda_{name}", meaning, labels, registry=self.registry)
