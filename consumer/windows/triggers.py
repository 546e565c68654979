"""When a hashtag is due for a summary, and which goes first."""

from collections import OrderedDict
from collections.abc import Container
from typing import NamedTuple

from consumer.records import Trigger
from consumer.settings import WindowSettings
from consumer.windows.window import Window


class Due(NamedTuple):
    """Sorts the most pressing first."""

    can_wait: bool
    since: float
    hashtag: str
    trigger: Trigger


class Triggers:
    """The due hashtags of a partition. Each stays due until `clear`, so also while it is being summarized.

    A hashtag has one flag, not a queue, so under overload a hot one only gets fewer refreshes.
    """

    def __init__(self, settings: WindowSettings) -> None:
        self._settings = settings
        self._urgent: OrderedDict[str, Due] = OrderedDict()
        self._due: OrderedDict[str, Due] = OrderedDict()
        self._quiet_at: OrderedDict[str, float] = OrderedDict()

    def __len__(self) -> int:
        return len(self._urgent) + len(self._due)

    def __contains__(self, hashtag: str) -> bool:
        return hashtag in self._due or hashtag in self._urgent

    def is_pending(self, hashtag: str) -> bool:
        """Whether it is due, or will be with no further post."""
        return hashtag in self or hashtag in self._quiet_at

    def review(self, window: Window, now: float) -> None:
        """Derive the trigger from the window's stored state, so that it survives a restart."""
        hashtag, header = window.hashtag, window.header
        new_posts = window.arrivals - (header.attempted if header else 0)
        if header and header.to_retract:
            self._due.pop(hashtag, None)
            self._urgent.setdefault(hashtag, Due(False, now, hashtag, "retraction"))
        elif new_posts >= self._settings.threshold:
            self.mark_due(hashtag, "threshold", now)
        elif header and header.removals:
            self.mark_due(hashtag, "retraction", now)
        elif header and header.context_unpublished:
            self.mark_due(hashtag, "context", now)
        elif header and header.revision and new_posts:
            self._quiet_at.setdefault(hashtag, now + self._settings.quiet_seconds)

    def mark_due(self, hashtag: str, trigger: Trigger, now: float) -> None:
        if hashtag not in self:
            self._due[hashtag] = Due(True, now, hashtag, trigger)

    def advance(self, now: float, *, ending: bool = False) -> None:
        while self._quiet_at:
            hashtag, quiet_at = next(iter(self._quiet_at.items()))
            if quiet_at > now and not ending:
                return
            del self._quiet_at[hashtag]
            self.mark_due(hashtag, "quiet", now)

    def first(self, besides: Container[str] = ()) -> Due | None:
        """The longest-waiting hashtag, after those whose summary quotes a deleted post."""
        for flags in (self._urgent, self._due):
            for hashtag, due in flags.items():
                if hashtag not in besides:
                    return due
        return None

    def clear(self, hashtag: str) -> None:
        for flags in (self._urgent, self._due, self._quiet_at):
            flags.pop(hashtag, None)
