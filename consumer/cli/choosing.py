"""Chooses the topics of saved dumps, for `trlda summarize` and `trlda claims`."""

import shlex
from collections.abc import Iterable, Sequence

from consumer.batch.summarize import choose
from consumer.batch.topics import UNTAGGED, count_mentions, fill_windows, tagged
from consumer.display.formatting import counted
from consumer.settings import HashtagSettings, WindowSettings
from consumer.summaries.build import Topic
from consumer.windows.keys import WindowKeys
from trlda.errors import UsageError
from trlda.formats.events import Event

_MOST_TOPICS = 5
_FEWEST_MENTIONS = 5


class DumpTopics:
    """Every post of some dumps, filed by hashtag. Dumps without a post raise UsageError."""

    def __init__(self, events: Iterable[Event], settings: HashtagSettings) -> None:
        self._keys = WindowKeys(settings.alias)
        self._windows = fill_windows(events, settings)
        self._topics = tagged(self._windows, settings)
        if not self._topics:
            raise UsageError(
                "No post was found, or none that the filters let through. See `trlda convert FILE`."
            )

    @property
    def hashtags(self) -> int:
        """How many there are to choose from. With none, all the posts are one topic."""
        return len(self._topics) - (UNTAGGED in self._topics)

    def choose(self, names: Sequence[str], top: int | None) -> list[Topic]:
        """The named hashtags, or else the `top` largest, or else those large enough to be of note."""
        return choose(self._topics, list(map(self._keys.of_name, names)), top or self._count_notable())

    def advice(self, chosen: Sequence[Topic], flags: str) -> list[str]:
        """Sentences on how to reach the posts that were left out. `flags` are those that choose hashtags."""
        parts = [f"Choose others with {flags}."] if len(chosen) < self.hashtags else []
        largest = chosen[0]
        mentions, exact = count_mentions(largest.hashtag, self._windows)
        if mentions >= max(_FEWEST_MENTIONS, len(largest.posts) / 5):
            name = printable_name(largest)
            parts.append(
                f"{'' if exact else 'About '}{counted(mentions, 'post')} without #{name} hold its name. "
                f"To make every post one topic, add --as {name if name.isalnum() else shlex.quote(name)}"
            )
        elif len(self._windows) > 1:
            parts.append("Make every post one topic with --as TAG.")
        return parts

    def _count_notable(self) -> int:
        sizes = [window.posts for window in self._topics.values()][:_MOST_TOPICS]
        return sum(size >= min(WindowSettings.threshold, sizes[0] / 10) for size in sizes)


def printable_name(topic: Topic) -> str:
    return "".join(filter(str.isprintable, topic.spelling))
