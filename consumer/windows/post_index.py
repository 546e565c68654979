"""Which windows hold a post, or reposts of it."""

from collections import Counter

from consumer.windows.window import Entry


class PostIndex:
    def __init__(self) -> None:
        self._by_id: dict[str, tuple[Entry, ...]] = {}
        self._reposts: dict[str, Counter[str]] = {}

    def of(self, post_id: str) -> tuple[Entry, ...]:
        return self._by_id.get(post_id, ())

    def hashtags_with(self, post_id: str) -> list[str]:
        """The windows that hold this id or a repost of it, whatever the source."""
        held = [entry.hashtag for entry in self.of(post_id)]
        return list(dict.fromkeys([*held, *self._reposts.get(post_id, ())]))

    def add(self, entry: Entry) -> None:
        self._by_id[entry.id] = (*self._by_id.get(entry.id, ()), entry)
        if entry.repost_of:
            self._reposts.setdefault(entry.repost_of, Counter())[entry.hashtag] += 1

    def remove(self, entry: Entry) -> None:
        held = self._by_id.pop(entry.id)
        if len(held) > 1:
            self._by_id[entry.id] = tuple(other for other in held if other is not entry)
        if entry.repost_of:
            counts = self._reposts[entry.repost_of]
            counts[entry.hashtag] -= 1
            if not counts[entry.hashtag]:
                del counts[entry.hashtag]
            if not counts:
                del self._reposts[entry.repost_of]
