"""Which posts were seen with `quotable` false, so that no other copy or repost of them is quoted."""

from consumer.windows.digests import digest
from consumer.windows.id_log import IdLog


class Unquotable(IdLog[bytes]):
    def __init__(self) -> None:
        super().__init__(bytes, lambda key: (key,), 1 << 14)

    def has(self, post_id: str | None, source: str | None) -> bool:
        return bool(post_id and self.places.rows and _key(post_id, source) in self.places)

    def mark(self, post_id: str, source: str | None, now: float) -> None:
        if not self.has(post_id, source):
            self.add(_key(post_id, source), now)

    def unmark(self, post_id: str, source: str | None) -> None:
        self.forget(_key(post_id, source))


def _key(post_id: str, source: str | None) -> bytes:
    return digest(f"{source}\0{post_id}")
