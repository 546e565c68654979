"""Finds the text of reposts that only name their original, as Bluesky's and weibo-search's do."""

from collections import OrderedDict

from trlda.formats.events import NO_ORIGINAL, BareRepost, Event, Reading, Retraction, repost
from trlda.formats.platforms import PLATFORMS
from trlda.post import Post

_SOURCES = {source for source, platform in PLATFORMS.items() if platform.has_bare_reposts}
_HELD_CHARACTERS = 20_000_000
_OVERHEAD = 400


class Originals:
    """The latest posts of the platforms that have bare reposts, by id.

    Every event of a run must pass through `resolve` in order, so that a deleted post is not copied.
    Past 20 million characters, the oldest posts are evicted.
    """

    def __init__(self) -> None:
        self._posts: OrderedDict[str | None, Post] = OrderedDict()
        self._size = 0

    def resolve(self, event: Reading) -> Event:
        """The event itself, or for a bare repost a copy of its original if that has been read."""
        if isinstance(event, BareRepost):
            original = self._posts.get(event.post.repost_of)
            return repost(event.post, original) if original else NO_ORIGINAL
        if isinstance(event, Retraction):
            self._forget(event.id)
        elif isinstance(event, Post) and event.source in _SOURCES and event.id:
            self._forget(event.id)
            self._posts[event.id] = event
            self._size += len(event.text) + _OVERHEAD
            while self._size > _HELD_CHARACTERS:
                self._forget(next(iter(self._posts)))
        return event

    def _forget(self, id: str | None) -> None:
        if post := self._posts.pop(id, None):
            self._size -= len(post.text) + _OVERHEAD
