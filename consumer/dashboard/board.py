"""The summaries that the page shows: written by one thread, read by many."""

import heapq
import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from datetime import UTC, datetime

from msgspec import structs

from consumer.dashboard.history import RevisionHistory, outline
from consumer.dashboard.views import Detail, Ranking
from consumer.records import SummaryRecord
from consumer.trends.score import HALF_LIFE_SECONDS, RISING, score_at
from consumer.trends.volume import MINUTE, present
from consumer.windows.partition import SUMMARY_RETENTION_SECONDS
from trlda.text.hashtags import normalize

MAX_BYTES = 256 * 2**20


class Board:
    """Each hashtag's latest revisions, in memory. Every method is thread-safe.

    `add` takes each hashtag's records in the order of the summaries topic, and removes from earlier revisions
    what a record retracts. Past `max_bytes`, the hashtag that changed longest ago is evicted.
    """

    def __init__(self, max_bytes: int = MAX_BYTES, now: Callable[[], float] = time.time) -> None:
        self._max_bytes = max_bytes
        self._now = now
        self._lock = threading.Lock()
        self._histories: OrderedDict[str, RevisionHistory] = OrderedDict()
        self._bytes = 0
        self._delay: float | None = None
        self._live = True

    def set_live(self, live: bool) -> None:
        """Say whether new summaries can reach the board."""
        self._live = live

    def add(self, record: SummaryRecord) -> None:
        """Take the next record of the summaries topic. One seen before changes nothing."""
        with self._lock:
            history = self._histories.get(record.hashtag)
            size_before = history.size if history else 0
            if history is None or history.window_id != record.window.id:
                # Drop the old window's revisions: the deletion of a post they quote would go unreported.
                history = self._histories[record.hashtag] = RevisionHistory(record)
            elif record.revision > history.revision:
                history.add(record)
            else:
                return
            self._histories.move_to_end(record.hashtag)
            self._bytes += history.size - size_before
            self._delay = None
            while self._bytes > self._max_bytes and len(self._histories) > 1:
                self._bytes -= self._histories.popitem(last=False)[1].size

    def ranking(self, search: str = "", limit: int = 50) -> Ranking:
        """Rank the hashtags whose name or summary has every word of `search`; matching names come first."""
        terms = [term for word in search.split() if (term := normalize(word))]
        with self._lock:
            self._expire()
            clock = self._clock()
            matches = list(self._histories.values())
            for term in terms:
                matches = [h for h in matches if term in h.row.hashtag or term in h.words]
            first = heapq.nlargest(limit, matches, key=lambda history: _rank_key(history, terms, clock))
            return Ranking(
                live=self._live,
                clock=datetime.fromtimestamp(clock, UTC) if self._histories else None,
                total=len(self._histories),
                matches=len(matches),
                hashtags=[structs.replace(h.row, score=round(_score(h, clock), 1)) for h in first],
            )

    def detail(self, hashtag: str, revision: int | None = None) -> Detail | None:
        """Return a revision of a hashtag in any spelling: the latest, if that one is not kept."""
        with self._lock:
            self._expire()
            history = self._histories.get(hashtag) or self._histories.get(normalize(hashtag))
            if history is None:
                return None
            records, score = history.records(), _score(history, self._clock())
        return Detail(
            summary=next((record for record in records if record.revision == revision), records[0]),
            score=round(score, 1),
            revisions=[outline(record) for record in records],
        )

    def _expire(self) -> None:
        """Drop summaries past their topic's retention, as the service then stops retracting their posts."""
        oldest = self._now() - SUMMARY_RETENTION_SECONDS
        for hashtag in [name for name, history in self._histories.items() if history.generated_at < oldest]:
            self._bytes -= self._histories.pop(hashtag).size

    def _clock(self) -> float:
        """The present in post time: the wall clock, less how far the freshest summaries lag behind it.

        Live, that is the wall clock. In a replay it follows the posts, and runs on when they end.
        """
        if self._delay is None:
            readings = sorted(
                (history.trend.as_of.timestamp() - history.generated_at, 1)
                for history in self._histories.values()
                if history.trend
            )
            self._delay = max(0.0, -present(readings)) if readings else 0.0
        return max(0.0, (self._now() - self._delay) // MINUTE * MINUTE)


def _score(history: RevisionHistory, clock: float) -> float:
    return score_at(history.trend, clock) if history.trend else 0.0


def _rank_key(history: RevisionHistory, terms: list[str], clock: float) -> tuple[int, float, float, int]:
    name, trend, score = history.row.hashtag, history.trend, _score(history, clock)
    named = sum((term in name) + (term == name) for term in terms) if terms else 0
    # The logarithm of the last hour's authors, decayed like the score. It never underflows.
    activity = math.log2(1 + trend.authors) + trend.as_of.timestamp() / HALF_LIFE_SECONDS if trend else 0.0
    return named, score if score >= RISING else 0.0, activity, history.row.posts
