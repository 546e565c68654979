"""Decides which windows a post goes to."""

import re
import unicodedata
from functools import lru_cache

from msgspec import json
from msgspec.structs import replace

from consumer.settings import HashtagSettings
from consumer.windows.changes import Arrival, Change, Removal
from trlda.errors import UsageError
from trlda.formats.decode import encode
from trlda.formats.events import Event, PassedOver, Retraction, Unreadable
from trlda.formats.limits import MAX_HASHTAG_CHARACTERS, MAX_HASHTAGS
from trlda.post import Post
from trlda.text.hashtags import find_hashtags, normalize

NO_HASHTAG = PassedOver("no_hashtag")
NOT_WATCHED = PassedOver("not_watched")
MUTED = PassedOver("muted")

_LARGEST_POST_BYTES = 700_000
"""The longest text fits, and with its hashtags the post still fits a Kafka message."""

# Letters of scripts that put spaces between words. Only they can continue a word.
_SPACED_LETTER = "[0-9a-z\u00df-\u024f\u0370-\u06ff]"
_normalize = lru_cache(4096)(normalize)


class Router:
    def __init__(self, settings: HashtagSettings, *, untagged: str | None = None) -> None:
        """Posts without a hashtag are passed over, or filed under `untagged` when that is given."""
        self._untagged = untagged
        self._aliases = _read_aliases(settings.alias)
        self._watched = {self.key(name) for name in _listed(settings.watch)}
        self._muted_hashtags = {self.key(name) for name in _listed(settings.mute_hashtag)}
        self._muted_authors = {_handle(author) for author in _listed(settings.mute_author)}
        words = [whole_word(word) for word in settings.mute_word if word.strip()]
        self._muted_words = re.compile("|".join(words)) if words else None

    def key(self, hashtag: str) -> str:
        """The window that a hashtag is filed in, however it is written."""
        key = _normalize(hashtag) if len(hashtag) <= MAX_HASHTAG_CHARACTERS else normalize(hashtag)
        return self._aliases.get(key, key)

    def route(self, event: Event, position: str, now: float) -> Change | PassedOver | Unreadable:
        """`position` says where the event was read, and becomes the id of a post that has none."""
        if isinstance(event, Retraction):
            return Removal(event.id, event.source)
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
        if isinstance(hashtags, PassedOver):
            if not version:
                return hashtags
            hashtags = {}  # The text that this edit replaces may still be in a window.
        body = encode(event)
        if len(body) > _LARGEST_POST_BYTES:
            return Unreadable("too_large", f"the post takes more than {_LARGEST_POST_BYTES:,} bytes")
        return Arrival(hashtags, event.id or position, event.source, event.repost_of, version, now, body)

    def mutes(self, body: bytes) -> bool:
        """Whether a stored post is muted. It may have been routed before the mute was set."""
        if not (self._muted_hashtags or self._muted_authors or self._muted_words):
            return False
        return self._hashtags(json.decode(body, type=Post)) is MUTED

    def _hashtags(self, post: Post) -> dict[str, str] | PassedOver | Unreadable:
        names = post.hashtags
        hashtags: dict[str, str] = {}
        for name in [found.name for found in find_hashtags(post.text)] if names is None else names:
            if (key := self.key(name)) and max(len(key), len(name)) <= MAX_HASHTAG_CHARACTERS:
                hashtags.setdefault(key, name)
        if len(hashtags) > MAX_HASHTAGS:
            return Unreadable("too_large", f"{len(hashtags):,} hashtags; the limit is {MAX_HASHTAGS}")
        if self._is_muted(post, hashtags):
            return MUTED
        if not hashtags:
            return NO_HASHTAG if self._untagged is None else {self._untagged: self._untagged}
        if self._watched:
            return {key: name for key, name in hashtags.items() if key in self._watched} or NOT_WATCHED
        return hashtags

    def _is_muted(self, post: Post, hashtags: dict[str, str]) -> bool:
        return bool(
            (self._muted_hashtags and not self._muted_hashtags.isdisjoint(hashtags))
            or (self._muted_authors and post.author and _handle(post.author) in self._muted_authors)
            or (self._muted_words and self._muted_words.search(fold(post.text)))
        )


def _read_aliases(pairs: tuple[str, ...]) -> dict[str, str]:
    direct = {}
    for pair in pairs:
        variant, _, target = map(normalize, fold(pair).partition("="))
        if not (variant and target):
            raise UsageError(f"--alias is {pair!r}; write it as FROM=TO.")
        if variant != target:
            direct[variant] = target
    resolved = {}
    for variant, target in direct.items():
        for _hop in direct:
            target = direct.get(target, target)
        if target in direct:
            raise UsageError(f"--alias leads in a circle from {variant!r}; end the chain at one hashtag.")
        resolved[variant] = target
    return resolved


def _listed(values: tuple[str, ...]) -> set[str]:
    """`a,b` may be one name or two, and matches either way."""
    return {name for value in values for name in (value, *value.split(",")) if name.strip()}


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _handle(author: str) -> str:
    return fold(author).strip().removeprefix("@")


def whole_word(word: str) -> str:
    """A pattern that finds a word or a phrase in folded text."""
    word = fold(word).strip()
    before = f"(?<!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, word[0]) else ""
    after = f"(?!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, word[-1]) else ""
    return before + r"\s+".join(map(re.escape, word.split())) + after
