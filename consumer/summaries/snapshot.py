"""A copy of a window, taken for one summary."""

from msgspec import Struct, msgpack

from consumer.trends.volume import Volume
from consumer.windows.header import Header
from consumer.windows.window import Entry, Window
from trlda.summary import Sentence


class Snapshot(Struct, frozen=True):
    """All that a summary depends on, besides the settings.

    It shares nothing mutable with its window, which goes on changing while this waits to be pickled.
    """

    hashtag: str
    entries: list[Entry]
    previous: tuple[Sentence, ...]
    past: Volume | None

    @classmethod
    def of(cls, window: Window) -> "Snapshot":
        header = window.header or Header()
        past = header.past and msgpack.decode(msgpack.encode(header.past), type=Volume)  # A quick deep copy
        return cls(window.hashtag, list(window), header.sentences, past)
