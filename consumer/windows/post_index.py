"""Which windows hold a post, reposts of it, or an account's posts."""

from collections.abc import Collection

from consumer.windows.digests import digest
from consumer.windows.window import Entry


class _HashtagCounts:
    """The hashtags under which each key occurs. Most keys occur once, and those hold only the hashtag."""

    def __init__(self) -> None:
        self.by_key: dict[str, str | dict[str, int]] = {}

    def of(self, key: str) -> list[str]:
        found = self.by_key.get(key, ())
        return [found] if isinstance(found, str) else list(found)

    def add(self, key: str, hashtag: str) -> None:
        found = self.by_key.get(key)
        if found is None:
            self.by_key[key] = hashtag
            return
        if isinstance(found, str):
            found = self.by_key[key] = {found: 1}
        found[hashtag] = found.get(hashtag, 0) + 1

    def remove(self, key: str, hashtag: str) -> None:
        found = self.by_key[key]
        if not isinstance(found, str):
            found[hashtag] -= 1
            if not found[hashtag]:
                del found[hashtag]
        if isinstance(found, str) or not found:
            del self.by_key[key]


class PostIndex:
    """Posts are filed under the digests of their ids, since a delete brings no more than that."""

    def __init__(self) -> None:
        # Most posts are in one window, and those go without a tuple.
        self._entries: dict[bytes, Entry | tuple[Entry, ...]] = {}
        self._originals: dict[bytes, str] = {}
        self._reposts = _HashtagCounts()
        self._accounts = _HashtagCounts()

    def of(self, post_id: str) -> tuple[Entry, ...]:
        return self.of_digest(digest(post_id))

    def of_digest(self, key: bytes) -> tuple[Entry, ...]:
        held = self._entries.get(key, ())
        return held if isinstance(held, tuple) else (held,)

    def ids_among(self, keys: Collection[bytes]) -> set[str]:
        """The ids with one of these digests that are held or reposted."""
        held = {self.of_digest(key)[0].id for key in self._entries.keys() & keys}
        return held.union(self._originals[key] for key in self._originals.keys() & keys)

    def hashtags_with(self, post_id: str) -> list[str]:
        """The windows that hold this id or a repost of it, whatever the source."""
        held = [entry.hashtag for entry in self.of(post_id)]
        return list(dict.fromkeys([*held, *self._reposts.of(post_id)]))

    def hashtags_by(self, account: str) -> list[str]:
        """The windows that hold this account's posts or reposts of them, whatever the source."""
        return self._accounts.of(account)

    def add(self, entry: Entry, key: bytes) -> None:
        """`key` is the digest of its id, here and in `remove`."""
        if self._entries.setdefault(key, entry) is not entry:
            self._entries[key] = (*self.of_digest(key), entry)
        if entry.repost_of:
            if entry.repost_of not in self._reposts.by_key:
                self._originals[digest(entry.repost_of)] = entry.repost_of
            self._reposts.add(entry.repost_of, entry.hashtag)
        if entry.account:
            self._accounts.add(entry.account, entry.hashtag)
        if entry.original_account:
            self._accounts.add(entry.original_account, entry.hashtag)

    def remove(self, entry: Entry, key: bytes) -> None:
        held = self._entries.pop(key)
        if isinstance(held, tuple) and len(held) > 1:
            self._entries[key] = tuple(other for other in held if other is not entry)
        if entry.repost_of:
            self._reposts.remove(entry.repost_of, entry.hashtag)
            if entry.repost_of not in self._reposts.by_key:
                del self._originals[digest(entry.repost_of)]
        if entry.account:
            self._accounts.remove(entry.account, entry.hashtag)
        if entry.original_account:
            self._accounts.remove(entry.original_account, entry.hashtag)
