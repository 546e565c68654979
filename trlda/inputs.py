"""Checks what a caller passed as posts, and puts them in order."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from numbers import Integral
from operator import attrgetter
from typing import Any

import msgspec

from trlda.errors import UsageError
from trlda.post import Post

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_FIELDS = Post.__struct_fields__
_TIMES = (datetime, type(None))


def oldest_first(given: Iterable[Any]) -> list[Post]:
    """Each post once, as last edited. Posts without a time follow the others, in the order given."""
    if isinstance(given, str | bytes | Post | Mapping) or not isinstance(given, Iterable):
        raise UsageError(f"The posts are one {type(given).__name__}: give a list of texts or of Posts.")
    if hasattr(given, "columns"):  # A data frame iterates over the names of its columns.
        raise UsageError('The posts are a table: give its column of text, or its to_dict("records").')
    distinct: dict[object, Post] = {}
    for place, item in enumerate(given):
        is_sound = type(item) is Post and type(item.text) is str and type(item.created_at) in _TIMES
        if not (post := item if is_sound else _as_post(item, place)):
            continue
        key = place if post.id is None else (post.source, post.id)
        if (known := distinct.setdefault(key, post)) is not post and _replaces(post, known):
            distinct[key] = post
    dated = [post for post in distinct.values() if post.created_at]
    try:
        dated.sort(key=attrgetter("created_at"))
    except TypeError:  # Some times have an offset and some have none.
        dated = sorted(
            (post for post in distinct.values() if post.created_at), key=lambda post: _moment(post.created_at)
        )
    return dated + [post for post in distinct.values() if not post.created_at]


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
    if key in ("id", "author", "repost_of") and isinstance(value, Integral):
        return str(value)
    if key in ("created_at", "edited_at") and isinstance(value, str | datetime):
        return datetime.fromisoformat(str(value))
    return value


def _replaces(post: Post, known: Post) -> bool:
    if post.edited_at and known.edited_at:
        return _moment(post.edited_at) > _moment(known.edited_at)
    return post.edited or post.edited_at is not None


def _moment(time: datetime | None) -> timedelta:
    """A time in a form that compares with any other. One without an offset is read as UTC."""
    time = time or _EPOCH
    return (time if time.tzinfo else time.replace(tzinfo=UTC)) - _EPOCH
