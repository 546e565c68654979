"""`trlda demo`"""

import sys
from collections.abc import Iterator
from importlib import resources

from consumer.cli import options
from consumer.cli.input import read_events
from consumer.cli.output import Output
from consumer.cli.signals import quiet_once_stopped, stop_on_signals
from consumer.records import SummaryRecord
from consumer.service import Service
from consumer.stream.pacing import paced
from consumer.stream.run_counts import RunCounts


def demo(
    *,
    kafka: bool = False,
    rate: float = 25,
    dashboard_port: int | None = None,
    json: options.Json = False,
) -> None:
    """Stream the bundled synthetic sample through the pipeline, and show the summaries as they refresh.

    Args:
        kafka: Go through a real local broker. This needs Java 17, and Maven once.
        rate: Posts a second.
        dashboard_port: The live page's port; by default a free one. With this, or in a terminal, the page
            stays up after the last post.
    """
    stop = stop_on_signals()
    with resources.as_file(resources.files("consumer") / "sample" / "posts.jsonl") as sample:
        sample_events = list(read_events([sample], options.Reading(), ordered=True))
    events = paced(sample_events, stop, rate=rate)
    print("The sample is synthetic: its events and posts are invented.", file=sys.stderr)
    with quiet_once_stopped(stop), Output(json=json, page_port=dashboard_port or 0) as output:
        records: Iterator[SummaryRecord]
        if kafka:
            from consumer.cli.kafka_demo import through_local_broker

            records = through_local_broker(events, stop)
        else:
            records = Service().on_events(events, RunCounts(), stop, live=False)
        output.show_all(records)
        if dashboard_port is not None or sys.stdout.isatty():
            output.linger(stop)
