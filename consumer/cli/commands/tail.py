"""`trlda tail`"""

from consumer.cli import options
from consumer.cli.signals import stop_on_signals
from consumer.display.terminal import show
from consumer.kafka.subscribe import follow
from trlda.text.hashtags import normalize


def tail(
    *,
    hashtag: tuple[str, ...] = (),
    from_beginning: bool = False,
    json: options.Json = False,
    kafka: options.Kafka = options.Kafka(),
) -> None:
    """Follow the summaries topic, until interrupted.

    Args:
        hashtag: Show only this hashtag. Repeatable.
        from_beginning: Start with the summaries that the topic already holds.
    """
    wanted = set(map(normalize, hashtag))
    for record in follow(kafka, from_beginning, stop_on_signals()):
        if not wanted or record.hashtag in wanted:
            show(record, json=json)
