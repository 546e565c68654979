"""One hashtag's recent posts, in the pieces that the changelog stores."""

from bisect import insort
from collections.abc import Iterator
from datetime import datetime
from typing import TypeAlias

from msgspec import Struct, json
from msgspec.structs import replace

from consumer.settings import WindowSettings
from consumer.trends.volume import post_time
from consumer.windows.envelope import RECORD_BYTES
from consumer.windows.header import Header
from trlda.post import Post

_SEGMENT_POSTS = 64
_ORDINARY_BYTES = RECORD_BYTES // _SEGMENT_POSTS
# What CPython spends beside a post's bytes, its place in the indexes included. A test checks these.
_ENTRY_BYTES = 520
_SEGMENT_BYTES = 200
_WINDOW_BYTES = 400
_VOLUME_BYTES = 2000
_SENTENCE_BYTES = 3000


class Entry(Struct, array_like=True, frozen=True, gc=False):
    """A post in a window."""

    hashtag: str
    spelling: str
    id: str
    source: str | None
    repost_of: str | None
    version: float
    arrived: float
    body: bytes
    account: str | None = None
    original_account: str | None = None


class Segment(Struct, array_like=True, gc=False):
    """Posts taken in one transaction, in order of arrival: one record of the changelog."""

    slot: int
    """Part of the record's key. Slots are reused, so a compacted window does not grow with traffic."""
    arrivals: int
    """The window's count of arrivals after the last of these."""
    entries: list[Entry]


HEADER_SLOT = -1
Journal: TypeAlias = dict[tuple[str, int], Segment | Header | None]
"""The pieces changed since the last commit, by hashtag and slot. None is a piece that is gone."""


class _Byline(Struct, gc=False):
    created_at: datetime | None = None
    author: str | None = None


_decode_byline = json.Decoder(_Byline).decode
decode_post = json.Decoder(Post).decode


def with_text(body: bytes, other: bytes) -> bytes:
    """A post's body, with another's text and hashtags. It may be quoted only if both may."""
    post, newer = decode_post(body), decode_post(other)
    quotable = post.quotable and newer.quotable
    return json.encode(replace(post, text=newer.text, hashtags=newer.hashtags, quotable=quotable))


def unquotable(body: bytes) -> bytes:
    return json.encode(replace(decode_post(body), quotable=False))


class Window:
    """A hashtag's latest posts. Change it through its `Partition`, which indexes them.

    Instances that work off a backlog do so at their own pace, so posts may come out of order. The segments
    are kept in order of their first post's arrival, and the oldest post is always the one that leaves.
    """

    __slots__ = (
        "_free_slots",
        "_journal",
        "_open",
        "arrivals",
        "bytes",
        "hashtag",
        "header",
        "posts",
        "segments",
    )

    def __init__(self, hashtag: str, journal: Journal) -> None:
        self.hashtag = hashtag
        self.header: Header | None = None
        self.segments: list[Segment] = []
        self.arrivals = 0
        self.posts = 0
        self.bytes = 0
        self._journal = journal
        self._free_slots: tuple[int, ...] = ()
        self._open: Segment | None = None

    def load(self, header: Header | None, segments: list[Segment]) -> None:
        self.header = header
        self.segments = sorted(segments, key=_age)
        self.arrivals = max([header.arrivals if header else 0] + [segment.arrivals for segment in segments])
        self.posts = sum(len(segment.entries) for segment in segments)
        self.bytes = sum(len(entry.body) for entry in self)
        used = {segment.slot for segment in segments}
        self._free_slots = tuple(slot for slot in range(max(used, default=0)) if slot not in used)

    def __iter__(self) -> Iterator[Entry]:
        return (entry for segment in self.segments for entry in segment.entries)

    def copies_of(self, post_id: str) -> Iterator[Entry]:
        """The posts with this id, whatever their source, and their reposts."""
        return (entry for entry in self if post_id in (entry.id, entry.repost_of))

    @property
    def memory(self) -> int:
        size = _WINDOW_BYTES + _SEGMENT_BYTES * len(self.segments) + _ENTRY_BYTES * self.posts + self.bytes
        if self.header:
            size += _VOLUME_BYTES + _SENTENCE_BYTES * len(self.header.sentences)
        return size

    @property
    def last_arrival(self) -> float:
        return self.segments[-1].entries[-1].arrived if self.posts else 0

    @property
    def summarized(self) -> bool:
        return self.header is not None and self.header.revision > 0

    def change_header(self) -> Header:
        """Return the header, to be changed and stored."""
        header = self.header = self.header or Header()
        header.set_arrivals(self.arrivals)
        self._journal[self.hashtag, HEADER_SLOT] = header
        return header

    def append(self, entry: Entry) -> None:
        self.arrivals += 1
        self.posts += 1
        self.bytes += len(entry.body)
        last = self._open
        # A stored segment is not written again for one more post: that would multiply the changelog.
        if last and self._journal.get((self.hashtag, last.slot)) is last and _has_room(last, entry):
            last.entries.append(entry)
            last.arrivals = self.arrivals
        else:
            self._open = self._new_segment(self.arrivals, [entry])
            if self.segments and entry.arrived < self.segments[-1].entries[0].arrived:
                insort(self.segments, self._open, key=_age)
            else:
                self.segments.append(self._open)

    def trim(self, settings: WindowSettings, now: float) -> list[Entry]:
        """Drop and return the oldest posts, while there are too many or they are too old."""
        dropped = []
        earliest = now - settings.window_hours * 3600
        while self.has_excess(settings, now):
            entry = self._take(0, 0)
            segments = self.segments
            if len(segments) > 1 and segments[0].entries[0].arrived >= segments[1].entries[0].arrived:
                insort(segments, segments.pop(0), key=_age)
            header = self.change_header()
            byline = _decode_byline(entry.body)
            header.add_to_past(post_time(byline.created_at, entry.arrived), byline.author)
            if entry.arrived < earliest:
                header.discount_expired(self.arrivals - self.posts)
            dropped.append(entry)
        return dropped

    def has_excess(self, settings: WindowSettings, now: float) -> bool:
        return self.posts > 0 and (
            self.posts > settings.window_posts
            or self.segments[0].entries[0].arrived < now - settings.window_hours * 3600
            or (self.bytes > settings.window_bytes and self.posts > 1)
        )

    def replace(self, replacements: dict[int, Entry | None]) -> None:
        """Swap or remove the entries with the given `id()`s, keeping the order of the rest."""
        for index in reversed(range(len(self.segments))):
            segment = self.segments[index]
            for place in reversed([at for at, old in enumerate(segment.entries) if id(old) in replacements]):
                if new := replacements[id(segment.entries[place])]:
                    self.bytes += len(new.body) - len(segment.entries[place].body)
                    segment.entries[place] = new
                    self._journal[self.hashtag, segment.slot] = segment
                else:
                    self._take(index, place)
        self._split_oversized()
        self.segments.sort(key=_age)
        self.change_header()

    def erase(self) -> None:
        for segment in self.segments:
            self._journal[self.hashtag, segment.slot] = None
        if self.header:
            self._journal[self.hashtag, HEADER_SLOT] = None

    def _new_segment(self, arrivals: int, entries: list[Entry]) -> Segment:
        slot = self._free_slots[-1] if self._free_slots else len(self.segments)
        self._free_slots = self._free_slots[:-1]
        segment = self._journal[self.hashtag, slot] = Segment(slot, arrivals, entries)
        return segment

    def _take(self, index: int, place: int) -> Entry:
        segment = self.segments[index]
        entry = segment.entries.pop(place)
        self.posts -= 1
        self.bytes -= len(entry.body)
        self._journal[self.hashtag, segment.slot] = segment if segment.entries else None
        if not segment.entries:
            del self.segments[index]
            self._free_slots += (segment.slot,)
        return entry

    def _split_oversized(self) -> None:
        """Edits can grow a segment past what a Kafka message holds."""
        for index in reversed(range(len(self.segments))):
            segment = self.segments[index]
            stored = self._journal.get((self.hashtag, segment.slot)) is segment
            while stored and len(segment.entries) > 1 and _size(segment) > RECORD_BYTES:
                self.segments.insert(index + 1, self._new_segment(segment.arrivals, [segment.entries.pop()]))
                segment.arrivals -= 1


def _age(segment: Segment) -> tuple[float, int]:
    return segment.entries[0].arrived, segment.arrivals


def _size(segment: Segment) -> int:
    return sum(len(entry.body) for entry in segment.entries)


def _has_room(segment: Segment, entry: Entry) -> bool:
    """A segment of ordinary posts cannot grow too large, so its bytes are not summed."""
    entries, size = segment.entries, len(entry.body)
    if len(entries) >= _SEGMENT_POSTS or entry.arrived < entries[-1].arrived:
        return False
    is_ordinary = size <= _ORDINARY_BYTES and len(entries[0].body) <= _ORDINARY_BYTES
    return is_ordinary or _size(segment) + size <= RECORD_BYTES
