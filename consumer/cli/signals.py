"""Turns Ctrl-C and SIGTERM into a request to stop."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from trlda.errors import UsageError


def stop_on_signals() -> threading.Event:
    """The first signal sets the event. A second one ends the process at once."""
    stop = threading.Event()

    def request_stop(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        # In another thread, as the interrupted code may hold the event's lock.
        threading.Thread(target=stop.set, daemon=True).start()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, request_stop)
    return stop


@contextmanager
def quiet_once_stopped(stop: threading.Event) -> Iterator[None]:
    """Ctrl-C also reaches child processes such as Java, whose end is then no fault to report."""
    try:
        yield
    except UsageError:
        if not stop.wait(0.1):  # The child may have been quicker than the signal's handler.
            raise
