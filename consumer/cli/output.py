"""Prints summaries as they come, and hands them to the live page."""

import sys
import threading
from collections.abc import Iterable
from contextlib import ExitStack

from consumer.dashboard.board import Board
from consumer.dashboard.server import serve
from consumer.display.terminal import show
from consumer.records import SummaryRecord


class Output(ExitStack):
    """The page is served only when there is a port for it."""

    def __init__(self, *, json: bool, page_port: int | None) -> None:
        super().__init__()
        self._json = json
        self._board = Board()
        self._address = (
            None if page_port is None else self.enter_context(serve(self._board, "127.0.0.1", page_port))
        )
        if self._address:
            print(f"Dashboard: {self._address}", file=sys.stderr)

    def show_all(self, records: Iterable[SummaryRecord]) -> None:
        for record in records:
            if self._address:
                self._board.add(record)
            show(record, json=self._json)

    def linger(self, stop: threading.Event) -> None:
        if self._address and not stop.is_set():
            print(f"The dashboard stays at {self._address} until you press Ctrl-C.", file=sys.stderr)
            stop.wait()
