"""Gives every post of a dump an id that no different post shares."""

import hashlib
import uuid
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from msgspec.structs import replace

from trlda.formats.events import FEED_PREFIX, FILE_PREFIX, THIS_FILE, Event, Retraction
from trlda.formats.tables.cells import may_be_rounded
from trlda.post import Post
from trlda.text.normal_forms import normal_form

_NAMING_EVENTS = 1_000
_REMEMBERED = 200_000


class RowIds:
    """Replaces ids that are missing or that two different posts share. One instance serves a whole run.

    A row number gets its file's name as its source, so row 7 of two files is two posts. A post with no id,
    or with one that a spreadsheet rounded to another post's, becomes `row-N`. Other ids are kept.
    """

    def __init__(self) -> None:
        self._rounded: dict[tuple[str | None, str], int] = {}
        self._first_posts: dict[str | None, int] = {}

    def assign(self, events: Iterable[Event], *, live: bool) -> Iterator[Event]:
        """One file's events, each post with an id. Unless `live`, it reads ahead to name the file."""
        numbered = self._numbered(events)
        for event in numbered:
            if not _is_local(event):
                yield event
                continue
            ahead = [event, *islice(numbered, 0 if live else _NAMING_EVENTS)]
            source = FEED_PREFIX + uuid.uuid4().hex[:16] if live else _name_of(ahead)
            for each in chain(ahead, numbered):
                yield replace(each, source=source) if _is_local(each) else each

    def _numbered(self, events: Iterable[Event]) -> Iterator[Event]:
        counted: dict[str, int] = {}
        restarted = counts_rows = False
        position = 0
        for event in events:
            if not isinstance(event, Post):
                yield event
                continue
            position += 1
            id, edit = event.id, event.edited or event.edited_at
            if position == 1 and id in ("0", "1") and event.source is None and not edit:
                # Post records keep their ids, unless an earlier file began with this id and another post.
                counts_rows = self._first_posts.setdefault(id, hash(event.text)) != hash(event.text)
            if id and counts_rows and event.source is None and id.isdecimal():
                event = replace(event, source=THIS_FILE)
            if id and event.source == THIS_FILE and not edit:
                # The count starts again in a second sheet, or where two files were joined.
                earlier = (
                    counted.setdefault(id, hash(event.text))
                    if len(counted) < _REMEMBERED
                    else counted.get(id)
                )
                clash = earlier not in (None, hash(event.text))
                restarted = restarted or clash
                id = None if clash or (restarted and len(counted) >= _REMEMBERED) else id
            elif id and not edit and may_be_rounded(id) and self._collides(event, id):
                id = None
            yield event if id else replace(event, id=f"row-{position}", source=THIS_FILE)

    def _collides(self, post: Post, id: str) -> bool:
        """Whether another post had this rounded id. Such posts are close together, so old ids can go."""
        if len(self._rounded) >= _REMEMBERED:
            self._rounded = dict(islice(self._rounded.items(), _REMEMBERED // 2, None))
        fingerprint = hash((post.text, post.author))
        return self._rounded.setdefault((post.source, id), fingerprint) != fingerprint


def _is_local(event: Event) -> bool:
    return isinstance(event, Post | Retraction) and event.source == THIS_FILE


def _name_of(events: list[Event]) -> str:
    """A hash of a file's first posts, so that its path, encoding and container do not change its name."""
    digest = hashlib.blake2b(digest_size=8)
    for event in events:
        if isinstance(event, Post):
            words = f"{event.author}\0{event.text}\0".split()
            digest.update(normal_form("NFKC", " ".join(words)).encode())
    return FILE_PREFIX + digest.hexdigest()
