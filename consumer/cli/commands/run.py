"""`trlda run`"""

import sys
from itertools import takewhile
from typing import Annotated

from cyclopts import Parameter

from consumer.cli import options
from consumer.cli.input import is_live, read_events
from consumer.cli.output import Output
from consumer.cli.signals import stop_on_signals
from consumer.monitoring.logs import set_up_logs
from consumer.service import Service
from consumer.stream.run_counts import RunCounts
from trlda.errors import UsageError


def run(
    *,
    input: Annotated[tuple[str, ...], Parameter(allow_leading_hyphen=False, consume_multiple=True)] = (),
    as_hashtag: options.As = None,
    json: options.Json = False,
    dashboard_port: int | None = None,
    kafka: options.Kafka = options.Kafka(),
    windows: options.Windows = options.Windows(),
    hashtags: options.Hashtags = options.Hashtags(),
    summaries: options.Summaries = options.Summaries(),
    extras: options.Extras = options.Extras(),
    process: options.Process = options.Process(),
    reading: options.Reading = options.Reading(),
) -> None:
    """Run the service, on Kafka or on a file.

    Args:
        input: Read these dumps and print the summaries, with no broker. `-` is standard input.
        dashboard_port: With `--input`, also serve the live page on this port, until interrupted.
    """
    set_up_logs(process.log_format)
    service = Service(summaries=summaries, windows=windows, hashtags=hashtags, extras=extras, process=process)
    if not input:
        if as_hashtag is not None or dashboard_port is not None:
            raise UsageError(
                "--as and --dashboard-port go with --input. "
                "On Kafka, use `trlda replay --as` and `trlda dashboard`."
            )
        service.on_kafka(kafka, stop_on_signals())
        return
    events = read_events(input, reading, as_hashtag=as_hashtag, ordered=True, progress=True)
    counts, live = RunCounts(), any(map(is_live, input))
    with Output(json=json, page_port=dashboard_port) as output:
        stop = stop_on_signals()
        events_until_stopped = takewhile(lambda _: not stop.is_set(), events)
        output.show_all(service.on_events(events_until_stopped, counts, stop, live=live))
        print(counts.report("Read", windows.threshold), file=sys.stderr)
        output.linger(stop)
