"""Checks what a caller passed as posts, applies their edits, and puts them in order."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from numbers import Integral
from operator import attrgetter
from typing import Any

import msgspec

from trlda.errors import UsageError
from trlda.formats.events import FEED_PREFIX, FILE_PREFIX, with_prefix_author
from trlda.post import Post

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_FIELDS = Post.__struct_fields__
_NAMES = ("id", "author", "repost_of", "original_author", "author_id", "original_author_id", "canonical_id")
_TIMES = (datetime, type(None))


def oldest_first(given: Iterable[Any]) -> list[Post]:
    """Each post once, as last edited. Posts without a time follow the others, in the order given."""
    if isinstance(given, str | bytes | Post | Mapping) or not isinstance(given, Iterable):
        raise UsageError(f"The posts are one {type(given).__name__}: give a list of texts or of Posts.")
    if hasattr(given, "columns"):  # A data frame iterates over the names of its columns.
        raise UsageError('The posts are a table: give its column of text, or its to_dict("records").')
    posts = []
    for place, item in enumerate(given):
        is_sound = type(item) is Post and type(item.text) is str and type(item.created_at) in _TIMES
        if post := item if is_sound else _as_post(item, place):
            posts.append(with_prefix_author(post))
    posts = _newest_versions(posts)
    dated = [post for post in posts if post.created_at]
    try:
        dated = sorted(dated, key=attrgetter("created_at"))
    except TypeError:  # Some times have an offset and some have none.
        dated.sort(key=lambda post: _moment(post.created_at))
    return dated + [post for post in posts if not post.created_at]


def may_be_omitted(source: str | None) -> bool:
    """Whether an edit that names no source can be of a post from this one. Row numbers are too common."""
    return source is not None and not source.startswith((FILE_PREFIX, FEED_PREFIX))


def _newest_versions(posts: list[Post]) -> list[Post]:
    """Each post once, in the place of its first version. A repost follows its original's text and quoting."""
    edited = {post.id for post in posts if post.edited or post.edited_at} - {None}
    if edited:
        posts = _with_sources(posts, edited)
    canonical = {
        (post.source, post.id): (post.source, post.canonical_id)
        for post in posts
        if post.canonical_id and post.id
    }
    distinct: dict[object, Post] = {}
    for place, post in enumerate(posts):
        key: object = place if post.id is None else _key(post.source, post.id, canonical)
        known = distinct.setdefault(key, post)
        if known is post:
            continue
        if _replaces(post, known):
            distinct[key] = post
        elif not post.quotable and not _replaces(known, post):  # The same version, seen again with a label.
            distinct[key] = msgspec.structs.replace(known, quotable=False)
    for key, post in distinct.items():
        if post.repost_of and (original := distinct.get(_key(post.source, post.repost_of, canonical))):
            if _replaces(original, post):
                distinct[key] = post = msgspec.structs.replace(post, text=original.text)
            if not original.quotable:
                distinct[key] = msgspec.structs.replace(post, quotable=False)
    return list(distinct.values())


def _key(source: str | None, id: str, canonical: Mapping[Any, object]) -> object:
    return canonical.get((source, id), (source, id))


def _with_sources(posts: list[Post], edited: set[str | None]) -> list[Post]:
    """An edit that names no source takes that of the posts with its id and their reposts, if they agree."""
    sources: defaultdict[str | None, set[str | None]] = defaultdict(set)
    for post in posts:
        if post.source is not None or not (post.edited or post.edited_at):
            for post_id in edited.intersection((post.id, post.repost_of)):
                sources[post_id].add(post.source)
    only = {key: next(iter(found)) for key, found in sources.items() if len(found) == 1}
    return [
        msgspec.structs.replace(post, source=only[post.id])
        if post.source is None and may_be_omitted(only.get(post.id))
        else post
        for post in posts
    ]


def _as_post(item: object, place: int) -> Post | None:
    """An empty cell of a table is no post."""
    if isinstance(item, str):
        return Post(str(item))
    if isinstance(item, Post):
        item = msgspec.structs.asdict(item)
    if not isinstance(item, Mapping):
        if _is_empty(item):
            return None
        raise UsageError(f"Post {place} is of type {type(item).__name__}: give a text or a Post.")
    if "text" in item and _is_empty(item["text"]):
        return None
    try:
        values = {key: _plain(key, item[key]) for key in _FIELDS if not _is_empty(item.get(key))}
        return msgspec.convert(values, Post, strict=False)
    except ValueError as error:
        raise UsageError(f"Post {place} is not a post record ({error}): see trlda.Post.") from None


def _is_empty(value: object) -> bool:
    return not isinstance(value, str) and str(value) in ("None", "nan", "NaT", "<NA>")


def _plain(key: str, value: object) -> object:
    # A data frame turns a column of integers into floats if it has a gap. Past 2**53 they have lost digits.
    if key in _NAMES and (isinstance(value, Integral) or (isinstance(value, float) and abs(value) < 2**53)):
        return str(value).removesuffix(".0")
    if key.endswith("_at") and isinstance(value, str | datetime):
        return datetime.fromisoformat(str(value))
    if key in ("edited", "quotable"):  # NumPy's truth values are not Python's.
        return str(value).removesuffix(".0")
    return value


def _replaces(post: Post, known: Post) -> bool:
    """A dated edit beats earlier and undated ones. Of two undated edits, the later given wins."""
    if known.edited_at:
        return post.edited_at is not None and _moment(post.edited_at) > _moment(known.edited_at)
    return post.edited or post.edited_at is not None


def _moment(time: datetime | None) -> timedelta:
    """A time in a form that compares with any other. One without an offset is read as UTC."""
    time = time or _EPOCH
    return (time if time.tzinfo else time.replace(tzinfo=UTC)) - _EPOCH
