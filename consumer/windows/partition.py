"""The windows of one partition, and what posts, edits and deletes do to them."""

import math
from collections import Counter
from collections.abc import Callable
from sys import intern

from msgspec import json
from msgspec.structs import replace

from consumer.settings import WindowSettings
from consumer.windows.changes import Arrival, Change, Removal
from consumer.windows.id_log import IdLog, Quote, Withdrawal
from consumer.windows.post_index import PostIndex
from consumer.windows.triggers import Triggers
from consumer.windows.window import Entry, Header, Journal, Segment, Window
from trlda.formats.events import FEED_PREFIX, FILE_PREFIX
from trlda.post import Post

DAY = 86400
SUMMARY_RETENTION_SECONDS = 7 * DAY
# Kafka deletes whole segments of up to a day, and a quote is renewed once a day.
_QUOTE_SECONDS = SUMMARY_RETENTION_SECONDS + 2 * DAY


class Partition:
    """Plain state that is handed the time. Every change is also noted in a journal, for the changelog."""

    def __init__(self, settings: WindowSettings) -> None:
        self.settings = settings
        self.windows: dict[str, Window] = {}
        self.journal: Journal = {}
        self.triggers = Triggers(settings)
        self.withdrawals: IdLog[Withdrawal] = IdLog(DAY)
        self.quotes: IdLog[Quote] = IdLog(_QUOTE_SECONDS)
        self.running: dict[str, set[str]] = {}
        """Hashtags being summarized, each with the ids deleted or edited since its snapshot."""
        self.wanting_context: dict[str, None] = {}
        self._post_index = PostIndex()
        self._posts = 0
        self._memory = 0
        self._resized: dict[str, tuple[int, int]] = {}

    def load(self, hashtag: str, header: Header | None, segments: list[Segment], now: float) -> None:
        window = self.open(hashtag)
        for segment in segments:
            segment.entries = [_shared(entry, window.hashtag) for entry in segment.entries]
        window.load(header, segments)
        for entry in window:
            self._post_index.add(entry)
        self.triggers.review(window, now)
        if window.summarized:
            self.wanting_context[hashtag] = None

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

    def apply(self, change: Change, now: float, passed_over: Counter[str]) -> None:
        if isinstance(change, Removal):
            self._withdraw(Withdrawal(intern(change.id), change.source, math.inf), None, now)
            return
        if change.version and change.source is None:
            change = self._with_source(change)
        if (change.id in self.withdrawals or change.repost_of in self.withdrawals) and self._is_void(change):
            passed_over["retracted"] += len(change.hashtags)
            return
        if change.version:
            self._withdraw(Withdrawal(intern(change.id), change.source, change.version), change, now)
        held = self._post_index.of(change.id)
        source = change.source and intern(change.source)
        for hashtag, spelling in change.hashtags.items():
            if held and any(entry.hashtag == hashtag and entry.source == source for entry in held):
                passed_over["duplicate"] += not change.version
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
            self._post_index.add(entry)
            # By the time of arrival, so that a backlog is summarized before it ages out.
            self.trim(window, change.arrived)
            self.triggers.review(window, now)

    def trim(self, window: Window, now: float) -> None:
        for entry in window.trim(self.settings, now):
            self._post_index.remove(entry)

    def drop(self, hashtag: str) -> None:
        window = self.open(hashtag)
        for entry in window:
            self._post_index.remove(entry)
        window.erase()
        del self.windows[hashtag]
        self.triggers.clear(hashtag)
        self.wanting_context.pop(hashtag, None)

    def retract_muted(self, is_muted: Callable[[bytes], bool], now: float) -> None:
        """Replace each latest summary that quotes a post which was muted after it was made."""
        for hashtag, window in self.windows.items():
            for line in window.header.sentences if window.header else ():
                for entry in self._post_index.of(line.post_id or ""):
                    if (entry.hashtag, entry.source) == (hashtag, line.source) and is_muted(entry.body):
                        self._retract(hashtag, entry.id, now, gone=True)

    def clear_journals(self) -> None:
        for journal in (self.journal, self.withdrawals.journal, self.quotes.journal):
            journal.clear()

    def _with_source(self, edit: Arrival) -> Arrival:
        """An edit that names no source takes that of the only post with its id under its own hashtags.

        Other hashtags are no evidence: a post there may be a stranger whose namesake is in another partition.
        """
        known: list[Entry | Quote] = [*self._post_index.of(edit.id), *self.quotes.about(edit.id)]
        sources = {each.source for each in known if each.hashtag in edit.hashtags}
        source = sources.pop() if len(sources) == 1 else None
        if source is None or source.startswith((FILE_PREFIX, FEED_PREFIX)):
            return edit
        post = replace(json.decode(edit.body, type=Post), source=source)
        return replace(edit, source=source, body=json.encode(post))

    def _is_void(self, arrival: Arrival) -> bool:
        own = self.withdrawals.about(arrival.id)
        if any(arrival.version < fact.version and _concerns(fact, arrival.source) for fact in own):
            return True
        original = self.withdrawals.about(arrival.repost_of or "")
        return any(fact.version == math.inf and _concerns(fact, arrival.source) for fact in original)

    def _withdraw(self, fact: Withdrawal, edit: Arrival | None, now: float) -> None:
        if fact in self.withdrawals.about(fact.id):
            return
        self.withdrawals.note(fact, now)
        for withdrawn in self.running.values():
            withdrawn.add(fact.id)
        for hashtag in self._post_index.hashtags_with(fact.id):
            self._withdraw_from(self.open(hashtag), fact, edit, now)
        for quote in self.quotes.about(fact.id):
            if _concerns(fact, quote.source):
                self._retract(quote.hashtag, quote.post_id, now, gone=edit is None)
                if edit is None:
                    self.quotes.strike(quote)

    def _retract(self, hashtag: str, post_id: str, now: float, *, gone: bool) -> None:
        window = self.open(hashtag)  # This makes an empty window if the hashtag's own has expired.
        header = window.change_header()
        header.to_retract[post_id] = gone or header.to_retract.get(post_id, False)
        header.sentences = tuple(line for line in header.sentences if line.post_id != post_id)
        self.triggers.review(window, now)

    def _withdraw_from(self, window: Window, fact: Withdrawal, edit: Arrival | None, now: float) -> None:
        replacements: dict[int, Entry | None] = {}
        for entry in window:
            if fact.id in (entry.id, entry.repost_of) and entry.version < fact.version:
                if not _concerns(fact, entry.source):
                    continue
                self._post_index.remove(entry)
                new = _edited(entry, edit) if edit and window.hashtag in edit.hashtags else None
                if new:
                    self._post_index.add(new)
                replacements[id(entry)] = new
        if replacements:
            window.replace(replacements)
            if window.summarized or window.hashtag in self.running:
                window.change_header().removals += 1
            self.trim(window, edit.arrived if edit else 0)
            self.triggers.review(window, now)


def _concerns(fact: Withdrawal, source: str | None) -> bool:
    """A delete that names no source errs on the side of deleting. An edit is of one post only."""
    return source == fact.source or (fact.source is None and fact.version == math.inf)


def _edited(entry: Entry, edit: Arrival) -> Entry:
    body = edit.body
    if entry.id != edit.id:
        repost = json.decode(entry.body, type=Post)
        body = json.encode(replace(repost, text=json.decode(edit.body, type=Post).text))
    return replace(entry, body=body, version=edit.version, spelling=edit.hashtags[entry.hashtag])


def _shared(entry: Entry, hashtag: str) -> Entry:
    """Let decoded entries share their strings, as those made on arrival do."""
    spelling = hashtag if entry.spelling == hashtag else intern(entry.spelling)
    return replace(entry, hashtag=hashtag, spelling=spelling, source=entry.source and intern(entry.source))
