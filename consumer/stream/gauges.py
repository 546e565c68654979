"""Shows the state of the windows in the metrics."""

from collections.abc import Collection

from consumer.monitoring.metrics import Metrics
from consumer.windows.partition import Partition


def set_gauges(metrics: Metrics, partitions: Collection[Partition], memory: int, now: float) -> None:
    waiting = [due.since for each in partitions if (due := each.triggers.first())]
    metrics.partitions.set(len(partitions))
    metrics.windows.set(sum(len(each.windows) for each in partitions))
    metrics.window_posts.set(sum(each.size()[0] for each in partitions))
    metrics.memory.set(memory)
    metrics.due.set(sum(len(each.triggers) for each in partitions))
    metrics.oldest_due.set(max(0.0, now - min(waiting, default=now)))
