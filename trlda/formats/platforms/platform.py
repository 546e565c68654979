"""What a platform's module tells the readers."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo

from trlda.formats.events import Reading
from trlda.formats.tables.cells import Row
from trlda.formats.values import Fields
from trlda.post import Post


@dataclass(frozen=True, kw_only=True)
class TableRules:
    """How to recognize and read a platform's exports: CSV files, sheets and flat JSON objects.

    The defaults read a table of no known platform.
    """

    telltale_column: re.Pattern[str] | None = None
    """A table is the platform's if this matches a whole column name, in the form that `plain` gives."""
    link: re.Pattern[str] | None = None
    """Failing that, a row is if this matches the start of its link. A group `id` is the post's id."""
    column_names: Mapping[str, str] = field(default_factory=dict)
    """More names for each role, with spaces between them. They are known in every table."""
    zone: tzinfo | None = None
    """The zone of times without an offset."""
    hashtag_roles: tuple[str, ...] = ("hashtags",)
    """Where a row lists its hashtags. The first role with a value is read."""
    spaces_separate_hashtags: bool = False
    """Whether a cell `flood rain` lists two hashtags."""
    has_account_ids: bool = False
    """Whether the removal of an account names it by the id in a row's `user_id`."""
    read_id: Callable[[Row], str | None] | None = None
    """Replaces the usual reading of a row's id."""
    url_of: Callable[[str | None], str | None] | None = None
    """Makes the link to a post from its id."""
    finish: Callable[[Post, Row], Reading] | None = None
    """The last step for a row's post. It replaces the usual reading of a repost."""


@dataclass(frozen=True, kw_only=True)
class Platform:
    """All that the readers know of one platform. Only `source` and `read` are required.

    The functions get values of any type, as they stood in the input, and must not raise.
    """

    source: str
    """The `source` of its posts."""
    read: Callable[[Fields], Sequence[Reading] | None]
    """The events of one JSON object, or None if the object is not this platform's."""
    page_keys: tuple[str, ...] = ()
    """The keys under which its API pages hold posts."""
    non_post_keys: tuple[str, ...] = ()
    """An object that has one of these keys and no post is passed over, and not reported as unreadable."""
    complete_from_page: Callable[[Post, Fields], Post] | None = None
    """Adds to a post what the page around it says. It is called for the pages of every platform."""
    archive_files: re.Pattern[str] | None = None
    """The names of the files that hold the posts in an account's archive."""
    has_bare_reposts: bool = False
    """Whether a repost may come without its original's text, so that recent posts must be kept."""
    tables: TableRules = TableRules()
    """How to read its exports."""
