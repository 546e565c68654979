"""`trlda dashboard`"""

import sys

from consumer.cli import options
from consumer.cli.signals import stop_on_signals
from consumer.dashboard.board import Board
from consumer.dashboard.server import serve
from consumer.kafka.subscribe import follow


def dashboard(
    *,
    host: str = "127.0.0.1",
    port: int = 8080,
    allowed_host: tuple[str, ...] = (),
    kafka: options.Kafka = options.Kafka(),
) -> None:
    """Serve the live page, until interrupted.

    Args:
        host: The address to listen on. The page has no login: anyone who can reach it can read it.
        port: The port to listen on; 0 picks a free one.
        allowed_host: A name by which the page is reached, such as a proxy's. Repeatable.
    """
    board, stop = Board(), stop_on_signals()
    with serve(board, host, port, allowed_host) as address:
        print(f"Dashboard: {address}", file=sys.stderr)
        for record in follow(kafka, from_beginning=True, stop=stop, on_reach=board.set_live):
            board.add(record)
