"""Decides which windows a post goes to."""

import math
from typing import TypeAlias

from msgspec import msgpack
from msgspec.structs import replace

from consumer.settings import HashtagSettings
from consumer.windows.changes import AccountChange, Arrival, Removal, accounts_of
from consumer.windows.keys import WindowKeys, listed
from consumer.windows.mutes import Mutes
from trlda.formats.checks import too_large
from trlda.formats.decode import encode
from trlda.formats.events import AccountRemoval, Event, PassedOver, Retraction, Unreadable
from trlda.formats.limits import MAX_HASHTAGS
from trlda.post import Post

Routed: TypeAlias = Arrival | Removal | AccountChange | PassedOver | Unreadable

NO_HASHTAG = PassedOver("no_hashtag")
NOT_WATCHED = PassedOver("not_watched")
MUTED = PassedOver("muted")

_LARGEST_POST_BYTES = 930_000
"""With its hashtags. The longest text fits, and with its ids the post still fits a Kafka message."""
_MOST_COPIED_BYTES = 70_000_000
"""What one post may add to all its windows, and so to a transaction. The longest text fits 100 times."""
_TOO_LARGE = too_large("the post with its hashtags", _LARGEST_POST_BYTES, "bytes")
_TOO_MANY_COPIES = too_large("the post, copied for each hashtag,", _MOST_COPIED_BYTES, "bytes")


class Router:
    """Turns an event into a change to windows, or says why not. It keeps no state, so any instance may."""

    def __init__(self, settings: HashtagSettings, *, untagged: str | None = None) -> None:
        """Posts without a hashtag are passed over, or filed under `untagged` when that is given."""
        self.keys = WindowKeys(settings.alias)
        self.mutes = Mutes(settings)
        self._has_mutes = bool(self.mutes)
        self._untagged = untagged
        self._watched = {self.keys.of_name(name) for name in listed(settings.watch)}

    def route(self, event: Event, position: str, now: float) -> Routed:
        """The event arrived `now`. `position` says where, and becomes the id of a post that has none."""
        if isinstance(event, Retraction):
            return Removal(event.id, event.source)
        if isinstance(event, AccountRemoval):
            return AccountChange(event.account, event.source, event.deleted, now)
        if not isinstance(event, Post):
            return event
        hashtags = self._hashtags(event)
        if isinstance(hashtags, Unreadable):
            return hashtags
        version = 0.0
        if event.id is None:
            event = replace(event, id=position)
        elif event.edited_at or event.edited:
            version = max(1.0, event.edited_at.timestamp() if event.edited_at else now)
            if not event.quotable:  # A platform may hide a post and leave its `edited_at` as it was.
                version = math.nextafter(version, math.inf)
        if isinstance(hashtags, PassedOver):
            if not version:
                return hashtags
            hashtags = {}  # The text that this edit replaces may still be in a window.
        body = encode(event)
        if len(body) + len(msgpack.encode(hashtags)) > _LARGEST_POST_BYTES:
            return _TOO_LARGE
        if len(body) * len(hashtags) > _MOST_COPIED_BYTES:
            return _TOO_MANY_COPIES
        return Arrival(
            hashtags,
            event.id or position,
            event.source,
            event.repost_of,
            version,
            now,
            body,
            *accounts_of(event),
            event.canonical_id,
            event.quotable,
        )

    def _hashtags(self, post: Post) -> dict[str, str] | PassedOver | Unreadable:
        hashtags = self.keys.of_post(post)
        if len(hashtags) > MAX_HASHTAGS:
            return Unreadable("too_large", f"{len(hashtags):,} hashtags; the limit is {MAX_HASHTAGS}")
        if self._has_mutes and self.mutes.match(post, hashtags):
            return MUTED
        if not hashtags:
            return NO_HASHTAG if self._untagged is None else {self._untagged: self._untagged}
        if self._watched:
            return {key: name for key, name in hashtags.items() if key in self._watched} or NOT_WATCHED
        return hashtags
