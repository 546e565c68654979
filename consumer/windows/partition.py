"""The windows of one partition, with its index of posts, its triggers and its id logs."""

from collections.abc import Iterator
from functools import lru_cache
from sys import intern
from typing import Any

from msgspec.structs import replace

from consumer.settings import WindowSettings
from consumer.windows.accounts import RemovedAccounts
from consumer.windows.aliases import Aliases
from consumer.windows.changes import Arrival
from consumer.windows.deleted_ids import DeletedIds
from consumer.windows.digests import DIGEST_BYTES, digest
from consumer.windows.header import Header
from consumer.windows.id_log import IdLog
from consumer.windows.post_index import PostIndex
from consumer.windows.quotes import Quotes
from consumer.windows.tombstones import Tombstones
from consumer.windows.triggers import Triggers
from consumer.windows.unquotable import Unquotable
from consumer.windows.window import Entry, Journal, Segment, Window

DAY = 86400
SUMMARY_RETENTION_SECONDS = 7 * DAY


class Partition:
    """Plain state that is handed the time. Every change is also noted in a journal, for the changelog.

    A window is changed only after `open`, which keeps `size` right. `versions.apply_change` decides what
    an event does to the partition.
    """

    def __init__(self, settings: WindowSettings, deleted: DeletedIds) -> None:
        self.settings = settings
        self.windows: dict[str, Window] = {}
        self.journal: Journal = {}
        self.triggers = Triggers(settings)
        self.tombstones = Tombstones(deleted)
        self.accounts = RemovedAccounts()
        self.quotes = Quotes()
        self.aliases = Aliases()
        self.unquotable = Unquotable()
        self.departed = IdLog(bytes, lambda key: (key,), 1 << 14)
        """The posts that have left each window for its volume, and so must not count again."""
        # The names are part of the stored format.
        self.id_logs: dict[str, IdLog[Any]] = {
            "withdrawals": self.tombstones.log,
            "accounts": self.accounts,
            "quotes": self.quotes,
            "departed": self.departed,
            "aliases": self.aliases,
            "unquotable": self.unquotable,
        }
        self.index = PostIndex()
        self.lag = 0.0
        """The longest that a post waited between its arrival and its window, since this was last reset."""
        self._posts = 0
        self._memory = 0
        self._resized: dict[str, tuple[int, int]] = {}

    def load(self, hashtag: str, header: Header | None, segments: list[Segment], now: float) -> None:
        window = self.open(hashtag)
        for segment in segments:
            segment.entries = [_interned(entry, window.hashtag) for entry in segment.entries]
        window.load(header, segments)
        for entry in window:
            self.index.add(entry, digest(entry.id))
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

    def add(self, change: Arrival, now: float, key: bytes | None = None) -> int:
        """Add a post to its windows, and return how many had counted it already. `key` is its id's digest."""
        duplicates = 0
        key = key or digest(change.id)
        held = self.index.of_digest(key)
        if now - change.arrived > self.lag:
            self.lag = now - change.arrived
        source = change.source and intern(change.source)
        for hashtag, spelling in change.hashtags.items():
            window = self.open(hashtag)
            header = window.header
            if (held and any(entry.hashtag == hashtag and entry.source == source for entry in held)) or (
                header and header.past and _departure(key, source, header.id) in self.departed.places
            ):
                duplicates += 1
                continue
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
                change.account,
                change.original_account,
            )
            window.append(entry)
            self.index.add(entry, key)
            # By the time of arrival, so that a backlog is summarized before it ages out.
            if window.has_excess(self.settings, change.arrived):
                self.trim(window, change.arrived)
            self.triggers.review(window, now)
        return duplicates

    def replace(self, window: Window, replacements: list[tuple[Entry, Entry | None]]) -> None:
        """Swap each entry for its replacement, or remove it if that is None."""
        for old, new in replacements:
            key = digest(old.id)
            self.index.remove(old, key)
            if new:
                self.index.add(new, key)
        window.replace({id(old): new for old, new in replacements})

    def trim(self, window: Window, now: float) -> None:
        for entry in window.trim(self.settings, now):
            key = digest(entry.id)
            self.index.remove(entry, key)
            if window.posts and window.header:
                self.departed.add(_departure(key, entry.source, window.header.id), window.last_arrival)

    def drop(self, hashtag: str) -> None:
        window = self.open(hashtag)
        for entry in window:
            self.index.remove(entry, digest(entry.id))
        window.erase()
        del self.windows[hashtag]
        self.triggers.clear(hashtag)

    def clear_journals(self) -> None:
        self.journal.clear()
        self.tombstones.has_advanced = False
        for id_log in self.id_logs.values():
            id_log.journal.clear()


def _departure(key: bytes, source: str | None, window_id: str) -> bytes:
    """The digest of a post's id, made particular to one window, so that a later window starts afresh."""
    return (int.from_bytes(key) ^ _salt(source, window_id)).to_bytes(DIGEST_BYTES)


@lru_cache(4096)
def _salt(source: str | None, window_id: str) -> int:
    return int.from_bytes(digest(f"{window_id} {source}"))


def _interned(entry: Entry, hashtag: str) -> Entry:
    """Let decoded entries share their strings, as those made on arrival do."""
    spelling = hashtag if entry.spelling == hashtag else intern(entry.spelling)
    return replace(entry, hashtag=hashtag, spelling=spelling, source=entry.source and intern(entry.source))
