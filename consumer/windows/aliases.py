"""Which ids are one post's, as each Mastodon server has its own id for a status."""

from msgspec import Struct

from consumer.windows.digests import digest
from consumer.windows.id_log import IdLog

_MOST_IDS = 32
"""Each look-up reads all of a post's ids, so their number is bounded."""


class Alias(Struct, array_like=True, frozen=True, gc=False):
    id: str
    source: str | None
    canonical: bytes
    """The digest of the post's canonical id."""


class Aliases(IdLog[Alias]):
    """Each is found by its own id and by the canonical one. A post is filed under the first of its ids."""

    def __init__(self) -> None:
        super().__init__(Alias, lambda alias: dict.fromkeys((digest(alias.id), alias.canonical)), 1 << 14)

    def of(self, key: bytes, source: str | None) -> list[Alias]:
        """All of the post that has an id with this digest, oldest first."""
        if key not in self.places:
            return []
        canonical = next((each.canonical for each in self.about(key) if each.source == source), None)
        return [each for each in self.about(canonical) if each.source == source] if canonical else []

    def is_full(self, canonical: bytes) -> bool:
        return len(self.places.get(canonical)) >= _MOST_IDS

    def deleted_by(self, key: bytes, source: str | None) -> list[Alias]:
        """The same for a delete, which is of every source if it names none."""
        sources = [source] if source else dict.fromkeys(each.source for each in self.about(key))
        return [alias for each in sources for alias in self.of(key, each)]
