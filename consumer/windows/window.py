"""One hashtag's recent posts, in the pieces that the changelog stores."""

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
# What CPython spends beside a post's bytes, its place in the indexes included. A test checks these.
_ENTRY_BYTES = 400
_SEGMENT_BYTES = 200
_WINDOW_BYTES = 400
_VOLUME_BYTES = 2000
_SENTENCE_BYTES = 1500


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


class Segment(Struct, array_like=True, gc=False):
    """Posts that arrived in one transaction: one record of the changelog."""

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
    """A post's body, with the text of another."""
    return json.encode(replace(decode_post(body), text=decode_post(other).text))


class Window:
    """A hashtag's posts in order of arrival. Change it through its `Partition`, which indexes them."""

    __slots__ = ("_free_slots", "_journal", "arrivals", "bytes", "hashtag", "header", "posts", "segments")

    def __init__(self, hashtag: str, journal: Journal) -> None:
        self.hashtag = hashtag
        self.header: Header | None = None
        self.segments: list[Segment] = []
        self.arrivals = 0
        self.posts = 0
        self.bytes = 0
        self._journal = journal
        self._free_slots: tuple[int, ...] = ()

    def load(self, header: Header | None, segments: list[Segment]) -> None:
        self.header = header
        self.segments = sorted(segments, key=lambda segment: segment.arrivals)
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
        last = self.segments[-1] if self.segments else None
        # A stored segment is not written again for one more post: that would multiply the changelog.
        if last and self._journal.get((self.hashtag, last.slot)) is last and _has_room(last, entry):
            last.entries.append(entry)
            last.arrivals = self.arrivals
        else:
            self.segments.append(self._new_segment(self.arrivals, [entry]))

    def trim(self, settings: WindowSettings, now: float) -> list[Entry]:
        """Drop and return the oldest posts, while there are too many or they are too old."""
        dropped = []
        earliest = now - settings.window_hours * 3600
        while self.posts and (
            self.posts > settings.window_posts
            or self.segments[0].entries[0].arrived < earliest
            or (self.bytes > settings.window_bytes and self.posts > 1)
        ):
            entry = self._take(0, 0)
            header = self.change_header()
            byline = _decode_byline(entry.body)
            header.add_to_past(post_time(byline.created_at, entry.arrived), byline.author)
            if entry.arrived < earliest:
                header.discount_expired(self.arrivals - self.posts)
            dropped.append(entry)
        return dropped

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


def _size(segment: Segment) -> int:
    return sum(len(entry.body) for entry in segment.entries)


def _has_room(segment: Segment, entry: Entry) -> bool:
    """A segment of ordinary posts cannot grow too large, so its bytes are not summed."""
    ordinary = max(len(entry.body), len(segment.entries[0].body)) * _SEGMENT_POSTS <= RECORD_BYTES
    fits = ordinary or _size(segment) + len(entry.body) <= RECORD_BYTES
    return fits and len(segment.entries) < _SEGMENT_POSTS
