"""The windows of one partition, with its index of posts, its triggers and its id logs."""

from collections.abc import Iterator
from sys import intern

from msgspec.structs import replace

from consumer.settings import WindowSettings
from consumer.windows.changes import Arrival
from consumer.windows.header import Header
from consumer.windows.id_log import IdLog, Quote
from consumer.windows.post_index import PostIndex
from consumer.windows.tombstones import Tombstones
from consumer.windows.triggers import Triggers
from consumer.windows.window import Entry, Journal, Segment, Window

DAY = 86400
SUMMARY_RETENTION_SECONDS = 7 * DAY
# Kafka deletes whole segments of up to a day, and a quote is renewed once a day.
_QUOTE_SECONDS = SUMMARY_RETENTION_SECONDS + 2 * DAY


class Partition:
    """Plain state that is handed the time. Every change is also noted in a journal, for the changelog.

    A window is changed only after `open`, which keeps `size` right. `versions.apply_change` decides what
    an event does to the partition.
    """

    def __init__(self, settings: WindowSettings) -> None:
        self.settings = settings
        self.windows: dict[str, Window] = {}
        self.journal: Journal = {}
        self.triggers = Triggers(settings)
        self.tombstones = Tombstones(DAY)
        self.quotes: IdLog[Quote] = IdLog(_QUOTE_SECONDS)
        self.id_logs = (self.tombstones, self.quotes)
        self.index = PostIndex()
        self._posts = 0
        self._memory = 0
        self._resized: dict[str, tuple[int, int]] = {}

    def load(self, hashtag: str, header: Header | None, segments: list[Segment], now: float) -> None:
        window = self.open(hashtag)
        for segment in segments:
            segment.entries = [_interned(entry, window.hashtag) for entry in segment.entries]
        window.load(header, segments)
        for entry in window:
            self.index.add(entry)
        self.triggers.review(window, now)

    def open(self, hashtag: str) -> Window:
        """Return a hashtag's window, made if need be, to be changed."""
        window = self.windows.get(hashtag)
        if hashtag not in self._resized:
            self._resized[hashtag] = (window.posts, window.memory) if window else (0, 0)
        if window is None:
            window = self.windows[hashtag] = Window(hashtag, self.journal)
        return window

    def size(self) -> tuple[int, int]:
        """The posts and the bytes in all windows."""
        for hashtag, (posts, memory) in self._resized.items():
            window = self.windows.get(hashtag)
            self._posts += (window.posts if window else 0) - posts
            self._memory += (window.memory if window else 0) - memory
        self._resized.clear()
        return self._posts, self._memory

    def holds(self, window: Window) -> bool:
        """False once the window was dropped, even if its hashtag has a new one."""
        return self.windows.get(window.hashtag) is window

    def copies_of(self, post_id: str) -> Iterator[Entry]:
        for hashtag in self.index.hashtags_with(post_id):
            yield from self.windows[hashtag].copies_of(post_id)

    def add(self, change: Arrival, now: float) -> int:
        """Append a post to its windows. Return how many of them held it already."""
        duplicates = 0
        held = self.index.of(change.id)
        source = change.source and intern(change.source)
        for hashtag, spelling in change.hashtags.items():
            if held and any(entry.hashtag == hashtag and entry.source == source for entry in held):
                duplicates += 1
                continue
            window = self.open(hashtag)
            spelling = window.hashtag if spelling == hashtag else intern(spelling)
            entry = Entry(
                window.hashtag,
                spelling,
                change.id,
                source,
                change.repost_of,
                change.version,
                change.arrived,
                change.body,
            )
            window.append(entry)
            self.index.add(entry)
            # By the time of arrival, so that a backlog is summarized before it ages out.
            self.trim(window, change.arrived)
            self.triggers.review(window, now)
        return duplicates

    def replace(self, window: Window, replacements: list[tuple[Entry, Entry | None]]) -> None:
        """Swap each entry for its replacement, or remove it if that is None."""
        for old, new in replacements:
            self.index.remove(old)
            if new:
                self.index.add(new)
        window.replace({id(old): new for old, new in replacements})

    def trim(self, window: Window, now: float) -> None:
        for entry in window.trim(self.settings, now):
            self.index.remove(entry)

    def drop(self, hashtag: str) -> None:
        window = self.open(hashtag)
        for entry in window:
            self.index.remove(entry)
        window.erase()
        del self.windows[hashtag]
        self.triggers.clear(hashtag)

    def clear_journals(self) -> None:
        for journal in (self.journal, self.tombstones.journal, self.quotes.journal):
            journal.clear()


def _interned(entry: Entry, hashtag: str) -> Entry:
    """Let decoded entries share their strings, as those made on arrival do."""
    spelling = hashtag if entry.spelling == hashtag else intern(entry.spelling)
    return replace(entry, hashtag=hashtag, spelling=spelling, source=entry.source and intern(entry.source))
