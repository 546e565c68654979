"""Reads one flat record by its column names: a row of a table, or a crawler's JSON object."""

import re
from datetime import UTC

from msgspec.structs import replace

from trlda.formats import values
from trlda.formats.events import THIS_FILE, Reading, Unreadable, retraction, withheld
from trlda.formats.html import from_cell
from trlda.formats.options import ReadOptions
from trlda.formats.platforms import PLATFORMS
from trlda.formats.platforms.platform import Platform, TableRules
from trlda.formats.tables.cells import (
    CELL_ERRORS,
    Row,
    author_of,
    exact_id,
    is_hidden,
    is_quotable,
    repaired_id,
    split_hashtags,
    time_of,
)
from trlda.formats.tables.columns import Layout
from trlda.formats.times import BEIJING, parse_time
from trlda.formats.values import Fields, is_true, name, string
from trlda.post import Post
from trlda.text.hashtags import find_hashtags

_DEFAULT_RULES = TableRules()
_LINKS = [(each.tables.link, each) for each in PLATFORMS.values() if each.tables.link]
_ROW_NUMBER = re.compile(r"\d{1,9}")


def read_row(record: Fields, layout: Layout, options: ReadOptions) -> Reading:
    """The event of one record whose layout has a text column."""
    row = Row(record, layout.columns)
    text = row.first("text")
    if isinstance(text, list | dict):
        return Unreadable("invalid", "the text must be a string")
    url = values.link(*row.all("url"))
    linked_platform, linked_id = _read_link(url) if url else (None, None)
    platform = layout.platform or linked_platform
    rules = platform.tables if platform else _DEFAULT_RULES
    id = rules.read_id(row) if rules.read_id else repaired_id(exact_id(row.first("id")), linked_id)
    # In a crawler's table, `source` is the app that posted, such as "Twitter for iPhone".
    written = row.first("source")
    source = name(written) if written is not None and (layout.own or string(written) in PLATFORMS) else None
    source = source or (
        THIS_FILE if id and _ROW_NUMBER.fullmatch(id) else platform.source if platform else None
    )
    url_of = PLATFORMS[source].tables.url_of if source in PLATFORMS else None
    if is_true(row.first("deleted")):
        return retraction(id, source)
    if text is None and (cell := str(record.get(layout.columns["text"][0])).strip()) in CELL_ERRORS:
        return Unreadable(
            "invalid", f"a spreadsheet replaced the text with {cell}; export the column as text"
        )
    zone = options.zone() or rules.zone or (BEIJING if layout.chinese else UTC)
    text = from_cell(name(text) or "")
    if "escaped_newlines" in layout.columns:
        text = text.replace("\\n", "\n")
    author = author_of(row.first("author")) or exact_id(row.first("user_id"))
    author_id = exact_id(row.first("user_id")) if rules.has_account_ids or layout.own else None
    post = Post(
        text,
        id,
        time_of(row, zone, options),
        author,
        _hashtags(row, text, rules),
        values.language(row.first("language")),
        url or (url_of(id) if url_of else None),
        source,
        edited=is_true(row.first("edited")),
        edited_at=parse_time(row.first("edited_at"), zone, options.date_order),
        quotable=is_quotable(row),
        author_id=values.unless_same(author_id, author),
        canonical_id=name(row.first("canonical_id")) if layout.own else None,
    )
    if is_hidden(row):
        return withheld(id, source, edited=post.edited or post.edited_at is not None)
    original = exact_id(row.first("repost_of"))
    # In other rows, a column named `original_author` may be whoever posted the row.
    if original or layout.own:
        post = replace(
            post,
            original_author=author_of(row.first("original_author")),
            original_created_at=parse_time(row.first("original_time"), zone, options.date_order),
            original_author_id=exact_id(row.first("original_author_id")),
        )
    if rules.finish:
        return rules.finish(post, row)
    if original:
        link = url_of(original) if url_of else post.url
        return replace(
            post, text=from_cell(name(row.first("original")) or "") or text, repost_of=original, url=link
        )
    return post


def _hashtags(row: Row, text: str, rules: TableRules) -> tuple[str, ...] | None:
    given, community = None, name(row.first("community"))
    for role in rules.hashtag_roles:
        if (given := row.first(role)) is not None:
            break
    if given is None and community is None:
        return None
    in_text = [hashtag.name for hashtag in find_hashtags(text)]
    if isinstance(given, list):
        tags = values.hashtags(given)
    elif given == ",".join(in_text) or given == " ".join(in_text):  # A topic may hold a comma itself.
        tags = values.hashtags(in_text)
    elif not isinstance(given, str) or given.isdecimal() or given.lower() in ("true", "false"):
        tags = ()  # The column counts hashtags, or tells whether there are any.
    else:
        tags = split_hashtags(given)
        if rules.spaces_separate_hashtags:
            tags = values.hashtags(" ".join(tags).split())
    return values.hashtags([community, *(tags or in_text)]) or None


def _read_link(url: str) -> tuple[Platform | None, str | None]:
    """The platform that a link leads to, and the post's id if the link holds one."""
    for pattern, platform in _LINKS:
        if match := pattern.match(url):
            return platform, match.groupdict().get("id")
    return None, None
