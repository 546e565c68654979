"""Our own post record, both as `encode` writes it and as people type it."""

from contextlib import suppress
from datetime import UTC, datetime

import msgspec

from trlda.formats import values
from trlda.formats.events import Event, Unreadable, account_removal, retraction, withheld
from trlda.formats.options import ReadOptions
from trlda.formats.tables.cells import Row, author_of, is_hidden, is_quotable, split_hashtags, time_of
from trlda.formats.tables.columns import Layout
from trlda.formats.times import is_plausible, parse_time
from trlda.formats.values import Fields, is_true, name
from trlda.post import Post

SCHEMA = 1


class _Exact(Post, frozen=True, forbid_unknown_fields=True, gc=False):
    """A record with nothing but a post's fields, each of the right type."""


_decode_exact = msgspec.json.Decoder(_Exact).decode
_KEYS = frozenset((*Post.__struct_fields__, "schema", "deleted"))


def read_exact(message: bytes | str) -> Post | None:
    """The fast path: the post, if the message is a record that needs no normalizing."""
    try:
        post = Post(*msgspec.structs.astuple(_decode_exact(message)))
    except (ValueError, RecursionError):
        return None
    return post if _is_normalized(post) else None


def _is_normalized(post: Post) -> bool:
    return (
        post.id != ""
        and post.source != ""
        and (post.author is None or post.author == name(post.author))
        and (post.original_author is None or post.original_author == name(post.original_author))
        and post.repost_of != ""
        and (post.author_id is None or (post.author is not None and post.author_id not in ("", post.author)))
        and post.original_author_id != ""
        and post.canonical_id != ""
        and _is_valid_time(post.created_at)
        and _is_valid_time(post.edited_at)
        and _is_valid_time(post.original_created_at)
        and (not post.hashtags or post.hashtags == values.hashtags(post.hashtags))
        and (post.language is None or post.language == values.language(post.language))
        and (post.url is None or post.url == values.link(post.url))
    )


def is_own(record: Fields) -> bool:
    """Whether an object has no key but ours, so that it cannot be a platform's."""
    return _KEYS.issuperset(record)


def read_account(record: Fields) -> Event:
    """The event of an account's record, which has `account` and `deleted`, and no text or id."""
    account, source = _verbatim(record["account"]), _verbatim(record.get("source"))
    return account_removal(account, source, deleted=is_true(record["deleted"]))


def read(record: Fields, layout: Layout, options: ReadOptions) -> Event:
    """The event of a record with loose types, nulls or extra keys. Its text and id stay as they are."""
    schema = record.get("schema")
    if (version := name(schema)) and version.isdecimal() and version != str(SCHEMA):
        return Unreadable(
            "schema", f"the record has schema {version[:9]}, and this trlda reads {SCHEMA}; upgrade it"
        )
    if layout.exact and not options.named_fields:
        with suppress(ValueError):
            if _is_normalized(post := msgspec.convert(record, Post)):
                return post
    for key, kinds, wanted in (
        ("text", str, "a string"),
        ("id", str | int | float, "a string or a number"),
        ("hashtags", list | str, "an array of strings"),
    ):
        value = record.get(key)
        if value is not None and (not isinstance(value, kinds) or isinstance(value, bool)):
            return Unreadable("invalid", f"{key} must be {wanted}, not {type(value).__name__}")
    row = Row(record, layout.columns)
    id = _verbatim(record.get("id") if options.id_field is None else None) or name(row.first("id"))
    source = _verbatim(record.get("source"))
    if is_true(record.get("deleted")):
        return retraction(id, source)
    if record.get("text") is None:
        return Unreadable("no_text", "a post record needs a text")
    zone, order = options.zone() or UTC, options.date_order
    edited, edited_at = is_true(record.get("edited")), parse_time(record.get("edited_at"), zone, order)
    if is_hidden(row):
        return withheld(id, source, edited=edited or edited_at is not None)
    tags = row.first("hashtags") if options.hashtags_field else record.get("hashtags")
    author = name(record.get("author") if options.author_field is None else None)
    author = author or author_of(row.first("author") or row.first("user_id"))
    return Post(
        record["text"],
        id,
        time_of(row, zone, options),
        author,
        values.hashtags(tags) if isinstance(tags, list) else split_hashtags(name(tags) or "") or None,
        values.language(row.first("language")),
        values.link(*row.all("url")),
        source,
        _verbatim(record.get("repost_of")),
        edited,
        edited_at,
        author_of(record.get("original_author")),
        parse_time(record.get("original_created_at"), zone, order),
        is_quotable(row),
        values.unless_same(_verbatim(record.get("author_id")), author),
        _verbatim(record.get("original_author_id")),
        _verbatim(record.get("canonical_id")),
    )


def _verbatim(value: object) -> str | None:
    return value or None if isinstance(value, str) else name(value)


def _is_valid_time(moment: datetime | None) -> bool:
    return moment is None or (moment.tzinfo is not None and is_plausible(moment))
