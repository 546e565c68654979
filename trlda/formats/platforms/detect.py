"""Finds the posts in a JSON value, and hands each to its platform's reader."""

from collections.abc import Iterator
from functools import partial

from trlda.formats.events import NOT_A_POST, Reading, Unreadable
from trlda.formats.options import ReadOptions
from trlda.formats.platforms import PLATFORMS, connect, native
from trlda.formats.tables.columns import layout_of, listed
from trlda.formats.tables.rows import read_row
from trlda.formats.values import Fields, dig, is_true
from trlda.post import Post

_READERS = [platform.read for platform in PLATFORMS.values()]
_PAGE_KEYS = (
    *dict.fromkeys(key for platform in PLATFORMS.values() for key in platform.page_keys),
    *"posts tweets data results items records rows hits _source post tweet status".split(),
)
_NON_POST_KEYS = {key for platform in PLATFORMS.values() for key in platform.non_post_keys}
_COMPLETERS = [each.complete_from_page for each in PLATFORMS.values() if each.complete_from_page]
_DEEPEST = 12
# The usual keys of an API's error reply.
_ERROR_KEYS = frozenset(
    "error errors error_code error_description errno request code msg ok"
    " title detail type status message".split()
)
_API_ERROR = Unreadable(
    "invalid", "this is an API's error reply, not a post; that page may need fetching again"
)


def read_value(value: object, options: ReadOptions, depth: int = 0) -> Iterator[Reading]:
    """The events of a parsed JSON value: a post, a page of them, or an array of either."""
    if depth > _DEEPEST:
        yield Unreadable("too_deep", f"posts are looked for at most {_DEEPEST} levels deep")
    elif isinstance(value, dict):
        yield from _read_object(value, options, depth)
    elif isinstance(value, list) and any(isinstance(each, dict | list) for each in value):
        for each in value:
            yield from read_value(each, options, depth + 1)
    elif value == []:
        yield NOT_A_POST
    else:
        kind = "null" if value is None else type(value).__name__
        yield Unreadable("invalid", f"a post must be a JSON object, not {kind}")


def _read_object(value: Fields, options: ReadOptions, depth: int) -> Iterator[Reading]:
    if not value.keys().isdisjoint(connect.KEYS) and (
        unwrapped := connect.read(value, options, partial(read_value, options=options, depth=depth + 1))
    ):
        yield from unwrapped
        return
    named = options.named_fields
    if nested := {
        path: found for path in named.values() if (found := dig(value, *path.split("."))) is not None
    }:
        value = value | nested
    layout = layout_of(tuple(value), options)
    has_text = "text" in layout.columns
    if has_text and (rows := _data_frame(value, layout.columns["text"][0])):
        yield from read_value(rows, options, depth + 1)
        return
    if has_text and options.text_field not in (None, "text"):
        yield read_row(value, layout, options)
        return
    if native.is_own(value) and value:
        yield native.read(value, layout, options)
        return
    if (
        "account" in value
        and value.get("deleted") is not None
        and not has_text
        and "id" not in layout.columns
    ):
        yield native.read_account(value)
        return
    for read in _READERS:
        if (events := read(value)) is not None:
            yield from events
            return
    if _is_api_error(value):
        yield _API_ERROR
        return
    if "text" in value and layout.platform is None:
        yield native.read(value, layout, options)
        return
    inner = [value[key] for key in _PAGE_KEYS if key in value and _holds_objects(value[key])]
    if has_text and (not inner or _has_words(value, layout.columns["text"][0])):
        yield read_row(value, layout, options)
    elif is_true(value.get("deleted")):
        yield native.read(value, layout, options)
    elif inner:
        for event in read_value(next(filter(None, inner), []), options, depth + 1):
            yield _completed(event, value) if isinstance(event, Post) else event
    elif not _NON_POST_KEYS.isdisjoint(value):
        yield NOT_A_POST
    else:
        yield Unreadable("no_text", f"no key holds a text; the keys are {listed(value)}")


def _is_api_error(value: Fields) -> bool:
    if not _ERROR_KEYS.issuperset(value):
        return False
    status = value.get("status")
    failed = (isinstance(status, int) and status >= 400) or value.get("ok") == 0
    return failed or bool(value.get("error") or value.get("errors"))


def _data_frame(value: Fields, text_key: str) -> list[Fields]:
    """The rows of a table as pandas saves it by default: for each column, its cells by row number."""
    texts = value[text_key]
    if not isinstance(texts, dict) or len(value) > 200 or not all(map(str.isdecimal, texts)):
        return []
    if not all(isinstance(cells, dict) and len(cells) == len(texts) for cells in value.values()):
        return []
    return [{column: cells.get(row) for column, cells in value.items()} for row in texts]


def _holds_objects(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and (not value or isinstance(value[0], dict)))


def _has_words(value: Fields, key: str) -> bool:
    """Beside a page's data, `message` is the server's remark and not a post."""
    return isinstance(value[key], str) and key != "message"


def _completed(post: Post, page: Fields) -> Post:
    for complete in _COMPLETERS:
        post = complete(post, page)
    return post
