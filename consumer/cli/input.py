"""What every command that reads dumps shares: progress, the report of bad rows, and `--as`."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from trlda.errors import UsageError
from trlda.files import STANDARD_INPUT, require_file
from trlda.formats import values
from trlda.formats.containers.archives import ACCOUNT_POSTS
from trlda.formats.dumps import read_dumps
from trlda.formats.events import Event, Unreadable
from trlda.formats.limits import MAX_HASHTAG_CHARACTERS
from trlda.formats.options import ReadOptions
from trlda.formats.ordering import oldest_first
from trlda.post import Post
from trlda.text.hashtags import normalize

REPORTED_ROWS = 100
"""Bad rows past this many are only counted."""


def read_events(
    paths: Iterable[str | Path],
    options: ReadOptions,
    *,
    as_hashtag: str | None = None,
    ordered: bool = False,
    progress: bool = False,
) -> Iterator[Event]:
    """The events of the dumps, bad rows included, which are also reported on standard error.

    `ordered` sorts them oldest first, unless one is a pipe: a live feed has no end to wait for.
    A missing file or a bad `as_hashtag` raises UsageError at once, before anything is iterated.
    """
    paths = [file for path in paths for file in _archived_tweets(path) or [path]]
    if not paths:
        raise UsageError("no file was given; name one, or - for standard input")
    for path in paths:
        require_file(path)
    if as_hashtag is not None and not 0 < len(normalize(as_hashtag)) <= MAX_HASHTAG_CHARACTERS:
        raise UsageError(
            f"--as {as_hashtag[:40]!r} is not a hashtag; give 1 to {MAX_HASHTAG_CHARACTERS} characters"
        )
    live = any(map(is_live, paths))
    total = sum(Path(path).stat().st_size for path in paths if Path(path).is_file())
    events = _read(paths, options, total if progress and not live else None)
    if as_hashtag is not None:
        hashtags = values.hashtags([as_hashtag])
        events = (replace(event, hashtags=hashtags) if isinstance(event, Post) else event for event in events)
    return oldest_first(events) if ordered and not live else events


def is_live(path: str | Path) -> bool:
    """Whether a path is a pipe or a terminal. Standard input redirected from a file is not."""
    if str(path) == STANDARD_INPUT:
        return not sys.stdin.buffer.seekable()
    return not (Path(path).is_file() or Path(path).is_dir())


def _archived_tweets(path: str | Path) -> list[str | Path]:
    """The files of tweets, if this is the folder of an unzipped X account archive."""
    if not Path(path).is_dir():
        return []
    scripts = sorted([*Path(path).glob("*.js"), *Path(path).glob("data/*.js")])
    return [file for file in scripts if ACCOUNT_POSTS.fullmatch(file.name)]


def _read(paths: list[str | Path], options: ReadOptions, total: int | None) -> Iterator[Event]:
    bad = 0
    with progress_bar(total) as advance:
        for event in read_dumps(paths, options, advance):
            if isinstance(event, Unreadable):
                bad += 1
                if bad <= REPORTED_ROWS:
                    print(values.printable(f"skipped {event.origin}: {event.detail}"), file=sys.stderr)
            yield event
    if bad > REPORTED_ROWS:
        print(f"skipped {bad:,} bad rows in all; the first {REPORTED_ROWS} are listed above", file=sys.stderr)


@contextmanager
def progress_bar(total: int | None) -> Iterator[Callable[[int], None] | None]:
    if not total or not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    columns = (*Progress.get_default_columns(), DownloadColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Reading", total=total)
        yield lambda size: bar.advance(task, size)
