"""Facts about post ids that outlive the windows: what was deleted or edited, and what was quoted."""

from collections import deque
from typing import Generic, TypeVar

from msgspec import Struct

_PAGE_FACTS = 64
_FACT_BYTES = 300
_PAGE_BYTES = 300


class Tombstone(Struct, array_like=True, frozen=True, gc=False):
    """Versions of a post before `version` are void. A delete voids them all, with infinity."""

    id: str
    source: str | None
    version: float


class Quote(Struct, array_like=True, frozen=True, gc=False):
    """A summary of `hashtag` quoted `post_id`, which is post `id` or a repost of it."""

    id: str
    source: str | None
    hashtag: str
    post_id: str


Fact = TypeVar("Fact", Tombstone, Quote)


class IdLogPage(Struct, Generic[Fact], array_like=True):
    """Facts noted in one transaction: one record of the changelog."""

    number: int
    noted: float
    facts: list[Fact]


class IdLog(Generic[Fact]):
    """Facts by post id, kept for `keep_seconds` in pages that go oldest first. `journal` has the changes."""

    def __init__(self, keep_seconds: float) -> None:
        self.journal: dict[int, IdLogPage[Fact] | None] = {}
        self.memory = 0
        self._keep_seconds = keep_seconds
        self._pages: deque[IdLogPage[Fact]] = deque()
        self._by_id: dict[str, tuple[tuple[Fact, IdLogPage[Fact]], ...]] = {}

    def load(self, pages: list[IdLogPage[Fact]]) -> None:
        for page in sorted(pages, key=lambda page: page.number):
            self._pages.append(page)
            self.memory += _PAGE_BYTES
            for fact in page.facts:
                self._index(fact, page)

    def __contains__(self, post_id: str | None) -> bool:
        return post_id in self._by_id

    def about(self, post_id: str) -> list[Fact]:
        return [fact for fact, _page in self._by_id.get(post_id, ())]

    def note(self, fact: Fact, now: float) -> None:
        """Remember a fact. A known one is written again only after a ninth of `keep_seconds`."""
        for known, page in self._by_id.get(fact.id, ()):
            if known == fact and now - page.noted < self._keep_seconds / 9:
                return
        last = self._pages[-1] if self._pages else None
        if not last or last.number not in self.journal or len(last.facts) >= _PAGE_FACTS:
            last = IdLogPage(last.number + 1 if last else 0, now, [])
            self._pages.append(last)
            self.journal[last.number] = last
            self.memory += _PAGE_BYTES
        last.noted = now
        last.facts.append(fact)
        self._index(fact, last)

    def forget(self, fact: Fact) -> None:
        """Drop a fact before it expires."""
        for known, page in self._by_id.get(fact.id, ()):
            if known == fact:
                page.facts.remove(fact)
                self.journal[page.number] = page
                self._unindex(fact, page)

    def expire(self, now: float, most_pages: int) -> None:
        for _ in range(most_pages):
            if not self._pages or self._pages[0].noted >= now - self._keep_seconds:
                return
            self.drop_oldest()

    def drop_oldest(self) -> None:
        page = self._pages.popleft()
        self.journal[page.number] = None
        self.memory -= _PAGE_BYTES
        for fact in page.facts:
            self._unindex(fact, page)

    def _index(self, fact: Fact, page: IdLogPage[Fact]) -> None:
        self._by_id[fact.id] = self._by_id.get(fact.id, ()) + ((fact, page),)  # noqa: RUF005
        self.memory += _FACT_BYTES

    def _unindex(self, fact: Fact, page: IdLogPage[Fact]) -> None:
        self.memory -= _FACT_BYTES
        if rest := tuple(
            pair for pair in self._by_id.pop(fact.id, ()) if pair[1] is not page or pair[0] != fact
        ):
            self._by_id[fact.id] = rest
