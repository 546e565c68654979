"""Facts about ids that outlive the windows, such as what was edited and what was quoted."""

import math
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

from msgspec import Struct, msgpack

from consumer.windows.digests import DigestTable

_PAGE_FACTS = 64
_PAGE_IDLE_SECONDS = 60
_PAGE_BYTES = 250
_OPEN_FACT_BYTES = 150
_PLACE_BYTES = 5

Fact = TypeVar("Fact")


class IdLogPage(Struct, Generic[Fact], array_like=True):
    """One record of the changelog. It is written again with each new fact, until it is full."""

    number: int
    noted: float
    """When its latest fact was."""
    facts: list[Fact | None]
    """None stands for one that was forgotten."""


class IdLog(Generic[Fact]):
    """Facts of one `kind`, each found by the digests that `keys` gives for it. Pages go oldest first.

    The first of a fact's keys should be one that few others share, as it is used to find the fact's copies.
    Only the last page is held as objects, so a fact takes little more memory than its encoding.
    """

    def __init__(self, kind: type[Fact], keys: Callable[[Fact], Iterable[bytes]], buckets: int) -> None:
        self.decoder: msgpack.Decoder[IdLogPage[Fact]] = msgpack.Decoder(IdLogPage[kind])  # type: ignore[valid-type]
        self.places = DigestTable(_PLACE_BYTES, buckets)
        """`key in places` is the quick test for the many ids without a fact."""
        self.journal: set[int] = set()
        """The numbers of the pages that changed since the last commit."""
        self._keys = keys
        self._closed: OrderedDict[int, tuple[float, bytes]] = OrderedDict()
        self._closed_bytes = 0
        self._open: IdLogPage[Fact] = IdLogPage(0, -math.inf, [])

    @property
    def memory(self) -> int:
        return self.places.memory + self._closed_bytes + len(self._open.facts) * _OPEN_FACT_BYTES

    @property
    def oldest(self) -> float:
        """When the first page was noted, or infinity if there is none."""
        for noted, _ in self._closed.values():
            return noted
        return self._open.noted if self._open.facts else math.inf

    def load(self, page: IdLogPage[Fact]) -> None:
        """Take the stored pages in the order of their numbers."""
        for key, place in self._rows(page):
            self.places.add(key, place)
        self._open = page
        self._close()

    def changes(self) -> Iterator[tuple[int, IdLogPage[Fact] | None]]:
        for number in sorted(self.journal):
            yield (
                number,
                self._page(number) if number in self._closed or number == self._open.number else None,
            )

    def about(self, key: bytes) -> list[Fact]:
        return [fact for fact, _page, _at in self._found(key)]

    def add(self, fact: Fact, now: float) -> None:
        page = self._open
        if page.facts and (len(page.facts) >= _PAGE_FACTS or now - page.noted > _PAGE_IDLE_SECONDS):
            page = self._close()
        place = _place(page.number, len(page.facts))
        for key in self._keys(fact):
            self.places.add(key, place)
        page.facts.append(fact)
        page.noted = max(page.noted, now)
        self.journal.add(page.number)

    def renew(self, fact: Fact, now: float, after_seconds: float) -> None:
        """Add a fact, unless it was added lately."""
        if not any(now - page.noted < after_seconds for page, _at in self._copies(fact)):
            self.add(fact, now)

    def forget(self, fact: Fact) -> None:
        for page, at in self._copies(fact):
            for key in self._keys(fact):
                self.places.remove(key, _place(page.number, at))
            page.facts[at] = None
            self.journal.add(page.number)
            if page is not self._open:
                self._store(page)

    def expire(self, before: float, most_pages: int) -> None:
        for _ in range(most_pages):
            if self.oldest >= before:
                return
            self.drop_oldest()

    def drop_oldest(self) -> list[Fact]:
        """Drop a page, and return its facts."""
        if not self._closed:
            self._close()
        number, (_, encoded) = self._closed.popitem(last=False)
        self._closed_bytes -= _PAGE_BYTES + len(encoded)
        self.journal.add(number)
        page = self.decoder.decode(encoded)
        for key, place in self._rows(page):
            self.places.remove(key, place)
        return [fact for fact in page.facts if fact is not None]

    def _found(self, key: bytes) -> Iterator[tuple[Fact, IdLogPage[Fact], int]]:
        for place in self.places.get(key):
            number, at = divmod(int.from_bytes(place), _PAGE_FACTS)
            page = self._page(number)
            if (fact := page.facts[at]) is not None:
                yield fact, page, at

    def _copies(self, fact: Fact) -> Iterator[tuple[IdLogPage[Fact], int]]:
        found = self._found(next(iter(self._keys(fact))))
        return ((page, at) for known, page, at in found if known == fact)

    def _rows(self, page: IdLogPage[Fact]) -> Iterator[tuple[bytes, bytes]]:
        for at, fact in enumerate(page.facts):
            for key in () if fact is None else self._keys(fact):
                yield key, _place(page.number, at)

    def _page(self, number: int) -> IdLogPage[Fact]:
        return self._open if number == self._open.number else self.decoder.decode(self._closed[number][1])

    def _close(self) -> IdLogPage[Fact]:
        self._store(self._open)
        self._open = IdLogPage(self._open.number + 1, -math.inf, [])
        return self._open

    def _store(self, page: IdLogPage[Fact]) -> None:
        encoded, before = msgpack.encode(page), self._closed.get(page.number)
        self._closed[page.number] = page.noted, encoded
        self._closed_bytes += len(encoded) + (-len(before[1]) if before else _PAGE_BYTES)


def _place(number: int, at: int) -> bytes:
    return (number * _PAGE_FACTS + at).to_bytes(_PLACE_BYTES)
