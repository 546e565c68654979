"""Which posts were deleted or edited lately, whether or not a window holds them."""

import math
import zlib
from collections.abc import Container

from msgspec import Struct

from consumer.windows.changes import Deletes
from consumer.windows.deleted_ids import DeletedIds
from consumer.windows.digests import digest
from consumer.windows.id_log import IdLog

DELETED = math.inf
"""The version of a deleted post: no text is newer."""


class Tombstone(Struct, array_like=True, frozen=True, gc=False):
    """Versions of a post before `version` are void. A delete voids them all, with infinity."""

    id: str
    source: str | None
    version: float


class Tombstones:
    """The newest version that one partition knows of each deleted or edited post. Others are at version 0.

    Edits, and the posts of removed accounts, are in its own `log`. Deletes are in the instance's `deleted`,
    of which it sees those up to the stamp that it has `reached` in each stream.
    """

    def __init__(self, deleted: DeletedIds) -> None:
        self.log = IdLog(Tombstone, lambda tombstone: (digest(tombstone.id),), 1 << 12)
        self.reached: dict[int, int] = {}
        self.has_advanced = False
        """Whether `reached` changed since the last commit."""
        self._deleted = deleted

    def may_have(self, key: bytes) -> bool:
        """The quick test, by the digest of its id, for the many posts that are at version 0."""
        return key in self._deleted.table or key in self.log.places

    def about(self, post_id: str) -> list[Tombstone]:
        key = digest(post_id)
        if not self.may_have(key):
            return []
        deleted = [Tombstone(post_id, source, DELETED) for source in self._deleted.sources(key, self.reached)]
        return self.log.about(key) + deleted

    def add_block(self, block: Deletes) -> None:
        self._deleted.add(block)
        self.reached[block.stream] = max(block.stamp, self.reached.get(block.stream, 0))
        self.has_advanced = True

    def add(self, post_id: str, source: str | None, version: float, now: float) -> None:
        """A delete without a source is of the id in every source."""
        known = [each for each in self.log.about(digest(post_id)) if each.source == source]
        if all(each.version < version for each in known):
            for older in known:
                self.log.forget(older)
            self.log.add(Tombstone(post_id, source, version), now)

    def version(self, post_id: str, sources: Container[str | None]) -> float:
        return max(
            (
                each.version
                for each in self.about(post_id)
                if each.source in sources or (each.source, each.version) == (None, DELETED)
            ),
            default=0.0,
        )

    def sources(self, post_id: str) -> set[str | None]:
        """The sources in which this id was deleted or edited."""
        return {each.source for each in self.about(post_id)}

    def add_content(self, post_id: str, content: str, version: float, now: float) -> None:
        """Remember that an edit had this content. Only a checksum of it is kept."""
        self.add(_content_id(post_id, content), None, version, now)

    def content_version(self, post_id: str, content: str) -> float:
        """The latest edit that had this content, or 0."""
        return self.version(_content_id(post_id, content), {None})


def _content_id(post_id: str, content: str) -> str:
    return f"{post_id}\0{zlib.crc32(content.encode(errors='replace')):x}"
