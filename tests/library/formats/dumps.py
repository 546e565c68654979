"""Shared by the tests of the readers."""

from pathlib import Path

from trlda.formats.dumps import read_dumps
from trlda.formats.events import Unreadable
from trlda.formats.options import ReadOptions
from trlda.post import Post

FIXTURES = Path(__file__).parent / "fixtures"
EVENTS = Path(__file__).parent / "events"
TEXT_FIXTURES = sorted(path for path in FIXTURES.iterdir() if path.suffix not in (".md", ".xls", ".xlsx"))


def read(*paths, **options):
    return list(read_dumps(paths, ReadOptions(**options)))


def posts(events):
    return [event for event in events if isinstance(event, Post)]


def texts(events):
    return [post.text for post in posts(events)]


def bad_places(events):
    return [event.origin.split(", ", 1)[1] for event in events if isinstance(event, Unreadable)]
