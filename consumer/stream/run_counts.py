"""The counts printed after a dump, which explain a run that gave no summary."""

from collections import Counter

from consumer.display.formatting import counted
from consumer.stream.routing import NO_HASHTAG, Routed
from consumer.windows.changes import AccountChange, Arrival, Removal
from trlda.formats.events import Unreadable

_MOST_HASHTAGS = 500_000


class RunCounts:
    def __init__(self) -> None:
        self.posts = 0
        self.untagged = 0
        self.deletes = 0
        self.skipped: Counter[str] = Counter()
        self._hashtags: Counter[str] = Counter()
        self._first_too_large = ""
        """The limit that a readable post passed. A bad row has an origin, and is reported as it is read."""

    def count(self, routed: Routed) -> None:
        if isinstance(routed, Arrival):
            self.posts += 1
            self._hashtags.update(routed.hashtags.keys())
            if len(self._hashtags) > _MOST_HASHTAGS:
                self._hashtags = Counter(dict(self._hashtags.most_common(_MOST_HASHTAGS // 2)))
        elif isinstance(routed, Removal):
            self.deletes += 1
        elif isinstance(routed, AccountChange):
            self.deletes += routed.removed
        elif routed == NO_HASHTAG:
            self.posts += 1
            self.untagged += 1
        else:
            self.skipped[routed.reason] += 1
            if isinstance(routed, Unreadable) and routed.reason == "too_large" and not routed.origin:
                self._first_too_large = self._first_too_large or routed.detail

    def report(self, verb: str, threshold: int) -> str:
        deletes = f" and {counted(self.deletes, 'delete')}" if self.deletes else ""
        reasons = ", ".join(f"{count:,} {reason.replace('_', ' ')}" for reason, count in self.skipped.items())
        skipped = f"skipped {self.skipped.total():,}" + (f" ({reasons})" if reasons else "")
        reached = sum(count >= threshold for count in self._hashtags.values())
        lines = [
            f"{verb} {counted(self.posts, 'post')}{deletes}; {skipped}.",
            f"{counted(self.untagged, 'post')} had no hashtag. "
            f"{counted(reached, 'hashtag')} reached the threshold of {counted(threshold, 'post')}.",
        ]
        if self._first_too_large:
            lines.append(f"The first post that was too large: {self._first_too_large}.")
        if not reached and self._hashtags:
            hashtag, count = self._hashtags.most_common(1)[0]
            name = "".join(filter(str.isprintable, hashtag))
            lines.append(
                f"The largest is #{name}, with {counted(count, 'post')}. File every post under "
                "one hashtag with --as TAG, or lower --threshold."
            )
        elif not reached and self.posts:
            lines.append("File every post under one hashtag with --as TAG.")
        return "\n".join(lines)
