"""Which posts were deleted or edited lately, whether or not a window holds them."""

import math
import zlib
from collections.abc import Container
from sys import intern

from consumer.windows.id_log import IdLog, Tombstone

DELETED = math.inf
"""The version of a deleted post: no text is newer."""


class Tombstones(IdLog[Tombstone]):
    """The newest known version of each post that was deleted or edited. Other posts are at version 0.

    `post_id in tombstones` is the quick test for the many posts that were neither.
    """

    def add(self, post_id: str, source: str | None, version: float, now: float) -> bool:
        """Return whether this is news. A delete without a source is of the id in every source."""
        tombstone = Tombstone(intern(post_id), source, version)
        if tombstone in self.about(post_id):
            return False
        self.note(tombstone, now)
        return True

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
