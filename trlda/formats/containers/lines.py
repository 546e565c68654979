"""Lines of bounded length, and the type of an event with its place in a file."""

from collections.abc import Iterator
from typing import TextIO, TypeAlias

from trlda.formats.events import Reading

Located: TypeAlias = tuple[str, Reading]
"""Where in its file an event stands, such as `line 7`, and the event."""


def numbered_lines(text: TextIO, longest: int) -> Iterator[tuple[int, str | None]]:
    """Each line as soon as it is whole. One that is too long is skipped piece by piece and given as None."""
    number = 0
    while line := text.readline(longest + 1):
        number += 1
        if len(line) <= longest or line.endswith("\n"):
            # Files that were joined end to end have byte order marks in the middle.
            yield number, line.removeprefix("\ufeff")
            continue
        while line and not line.endswith("\n"):
            line = text.readline(1 << 20)
        yield number, None
