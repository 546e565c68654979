"""`trlda convert`: what the reader saw."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from msgspec.structs import replace

from consumer.cli import options
from consumer.cli.input import is_live, read_events
from trlda.formats import values
from trlda.formats.checks import checked
from trlda.formats.decode import encode, escape_controls
from trlda.formats.events import PassedOver, Record
from trlda.formats.options import ReadOptions
from trlda.post import Post
from trlda.text.hashtags import find_hashtags

DEFAULTS = ReadOptions()


def convert(
    *files: Path,
    as_hashtag: options.As = None,
    oldest_first: Annotated[bool, Parameter(negative=())] = False,
    json: Annotated[options.Json, Parameter(show=False)] = True,
    reading: options.Reading = DEFAULTS,
) -> None:
    """Print the posts of saved dumps as post records, one a line.

    Args:
        files: Dumps in any known format. `-` is standard input.
        oldest_first: Sort by time instead of keeping the files' order.
    """
    output = sys.stdout.buffer
    live = any(map(is_live, files))
    counts: Counter[str] = Counter()
    progress = not sys.stdout.isatty()
    for event in read_events(files, reading, as_hashtag=as_hashtag, ordered=oldest_first, progress=progress):
        if isinstance(event, Record):
            counts["posts" if isinstance(event, Post) else "deletions"] += 1
            record = encode(_with_hashtags(event) if isinstance(event, Post) else event)
            output.write(escape_controls(record) + b"\n")
            if live:
                output.flush()
        else:
            counts[f"passed over as {event.reason}" if isinstance(event, PassedOver) else "unreadable"] += 1
    output.flush()
    if sys.stderr.isatty() or counts.keys() - {"posts", "deletions"} or not counts:
        print(
            ", ".join(f"{what}: {count:,}" for what, count in ({"posts": 0} | counts).items()),
            file=sys.stderr,
        )


def _with_hashtags(post: Post) -> Post:
    """Shows the hashtags found in the text too, unless the record would then be refused."""
    if post.hashtags is not None:
        return post
    shown = replace(post, hashtags=values.hashtags(each.name for each in find_hashtags(post.text)) or None)
    return shown if checked(shown) is shown else post
