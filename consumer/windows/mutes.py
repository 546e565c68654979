"""Which posts the operator has muted, by hashtag, author or word."""

import re
from collections.abc import Iterable

from consumer.settings import HashtagSettings
from consumer.windows.keys import WindowKeys, caseless, listed
from trlda.post import Post

# Letters of scripts that put spaces between words. Only they can continue a word.
_SPACED_LETTER = "[0-9a-z\u00df-\u024f\u0370-\u06ff]"


class Mutes:
    """False when nothing is muted. Stored posts are checked too, as a mute may be newer than they are."""

    def __init__(self, settings: HashtagSettings) -> None:
        self._keys = WindowKeys(settings.alias)
        self._hashtags = {self._keys.of_name(name) for name in listed(settings.mute_hashtag)}
        self._authors = {_handle(author) for author in listed(settings.mute_author)}
        words = [whole_word(word) for word in settings.mute_word if word.strip()]
        self._words = re.compile("|".join(words)) if words else None

    def __bool__(self) -> bool:
        return bool(self._hashtags or self._authors or self._words)

    def match(self, post: Post, keys: Iterable[str] | None = None) -> bool:
        """Give the post's window `keys` if they are at hand, to save finding its hashtags again."""
        if self._hashtags and self._hashtags.intersection(self._keys.of_post(post) if keys is None else keys):
            return True
        for author in (post.author, post.original_author) if self._authors else ():
            if author and _handle(author) in self._authors:
                return True
        return bool(self._words and self._words.search(caseless(post.text)))


def whole_word(word: str) -> str:
    """A pattern that finds a word or a phrase in `caseless` text."""
    word = caseless(word).strip()
    before = f"(?<!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, word[0]) else ""
    after = f"(?!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, word[-1]) else ""
    return before + r"\s+".join(map(re.escape, word.split())) + after


def _handle(author: str) -> str:
    return caseless(author).strip().removeprefix("@")
