"""Reads one flat record by its column names: a row of a table, or a crawler's JSON object."""

import re
from datetime import UTC, datetime, tzinfo
from typing import Any

from msgspec.structs import replace

from trlda.formats import values
from trlda.formats.events import THIS_FILE, BareRepost, Reading, Unreadable, retraction, withheld
from trlda.formats.html import from_cell
from trlda.formats.options import ReadOptions
from trlda.formats.platforms import bluesky, mastodon, weibo, x
from trlda.formats.tables.columns import Layout
from trlda.formats.times import BEIJING, parse_time
from trlda.formats.values import Fields, dig, is_true, name
from trlda.post import Post
from trlda.text.hashtags import find_hashtags

# As spreadsheets write them in English and Chinese, Spanish, French and Portuguese.
_CELL_ERRORS = frozenset(
    "#NAME? #VALUE! #REF! #NUM! #N/A #DIV/0! #NULL! #SPILL! #CALC! #ERROR! "
    "#¿NOMBRE? #¡VALOR! #¡REF! #¡NUM! #N/D #¡DIV/0! #¡NULO! "
    "#NOM? #VALEUR! #NOMBRE! #NUL! #NOME? #VALOR! #NÚM! #NULO!".split()
)
_MISSING = {"", "-", "na", "n/a", "nan", "inf", "none", "null", "\\n", *map(str.lower, _CELL_ERRORS)}
_PLATFORMS = (weibo.SOURCE, x.SOURCE, mastodon.SOURCE, bluesky.SOURCE)
_ROW_NUMBER = re.compile(r"\d{1,9}")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE]\+?\d\d|\d[.,]\d+[eE]\+?\d")
# As spreadsheets guard, group or lengthen a number: ="123", '123, 1,234 and 123.0.
_DRESSED_NUMBER = re.compile(r"""(?:="|')?(\d+|\d{1,3}(?:[,. \xa0\u202f]\d{3})+)(?:[.,]00?)?"?""")
_STATUS_LINK = re.compile(r"https?://(?:\w+\.)?(?:twitter|x)\.com/[\w/]+/status(?:es)?/(\d+)")
_WEIBO_LINK = re.compile(r"https?://(?:\w+\.)?weibo\.(?:com|cn)/")
_LISTED_TAG = re.compile(r"""['"](?:text|tag|name)['"]: ?u?['"]([^'"]*)""")
_PRINTED_FIELD = re.compile(r"""['"](\w{1,20})['"]: ?u?['"]([^'"]*)""")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_SEPARATORS = re.compile(r"[,;|，、]")
_AUTHOR_KEYS = ("screen_name", "username", "acct", "handle", "nick_name", "nickname", "name", "id", "_id")


class Row:
    """A record's values by role."""

    def __init__(self, record: Fields, layout: Layout) -> None:
        self._record, self._columns = record, layout.columns

    def all(self, role: str) -> list[Any]:
        """The values that are not blank, the likeliest first."""
        return [
            each
            for column in self._columns.get(role, ())
            if (each := self._record.get(column)) is not None
            and not (isinstance(each, str) and len(each) < 20 and each.strip().lower() in _MISSING)
        ]

    def first(self, role: str) -> Any:
        """The likeliest value, or None."""
        found = self.all(role) if role in self._columns else None
        return found[0] if found else None


def read_row(record: Fields, layout: Layout, options: ReadOptions) -> Reading:
    """The event of one record whose layout has a text column."""
    row = Row(record, layout)
    text = row.first("text")
    if isinstance(text, list | dict):
        return Unreadable("invalid", "the text must be a string")
    url = values.link(*row.all("url"))
    platform = layout.platform or _platform_of(url)
    id = _id(row, platform, url)
    # In a crawler's table, `source` is the app that posted.
    source = name(row.first("source")) if layout.own or row.first("source") in _PLATFORMS else None
    source = source or (THIS_FILE if id and _ROW_NUMBER.fullmatch(id) else platform)
    if is_true(row.first("deleted")):
        return retraction(id, source)
    if text is None and (cell := str(record.get(layout.columns["text"][0])).strip()) in _CELL_ERRORS:
        return Unreadable(
            "invalid", f"a spreadsheet replaced the text with {cell}; export the column as text"
        )
    zone = options.zone() or (BEIJING if platform == weibo.SOURCE or layout.chinese else UTC)
    text = from_cell(name(text) or "")
    if "twarc" in layout.columns:
        text = text.replace("\\n", "\n")
    post = Post(
        text,
        id,
        time_of(row, zone, options),
        author_of(row.first("author")) or _exact_id(row.first("user_id")),
        _hashtags(row, text, platform),
        values.language(row.first("language")),
        url or (x.status_url(id, None) if source == x.SOURCE else None),
        source,
        edited=is_true(row.first("edited")),
        edited_at=parse_time(row.first("edited_at"), zone, options.date_order),
    )
    if is_hidden(row.first("visibility")):
        return withheld(id, source, edited=post.edited or post.edited_at is not None)
    if platform == weibo.SOURCE:
        return _from_weibo(post, row)
    if original := _exact_id(row.first("repost_of")):
        link = x.status_url(original, None) if source == x.SOURCE else post.url
        return replace(
            post, text=from_cell(name(row.first("original")) or "") or text, repost_of=original, url=link
        )
    return post


def time_of(row: Row, zone: tzinfo, options: ReadOptions) -> datetime | None:
    """The first time that can be known. A date and a time of day may stand in two columns."""
    clock = row.first("clock")
    for written in row.all("time"):
        if clock is not None and written is not clock and ":" in str(clock):
            day = str(written).removesuffix(" 00:00:00")
            offset = name(row.first("zone")) or ""
            if ":" not in day and not day.isdecimal():
                written = f"{day} {clock} {offset if offset.startswith(('+', '-')) else ''}"
        if moment := parse_time(written, zone, options.date_order):
            return moment
    return None


def author_of(value: object) -> str | None:
    """An author's name, also out of a user object, or out of one that was printed into a cell."""
    if isinstance(value, str) and value.startswith(("{'", '{"')):
        value = dict(_PRINTED_FIELD.findall(value))
    return name(value) or name(*(dig(value, key) for key in _AUTHOR_KEYS))


def is_hidden(visibility: object) -> bool:
    """Whether a `visibility` is one of those that keep a post out of public timelines."""
    hidden = ("unlisted", "private", "direct", "limited", "local", "home", "followers", "specified")
    return isinstance(visibility, str) and values.plain(visibility) in hidden


def split_hashtags(cell: str) -> tuple[str, ...]:
    """The names in one string: `['a', 'b']`, `a,b`, `#a #b` or `#a##b#`."""
    cell = cell.strip()
    if cell.startswith(("[", "c(")):
        quoted = _LISTED_TAG.findall(cell) or [single or double for single, double in _QUOTED.findall(cell)]
        return values.hashtags(quoted or _SEPARATORS.split(cell.strip("[]")))
    return values.hashtags(part for piece in _SEPARATORS.split(cell) for part in re.split("[#＃]", piece))


def _hashtags(row: Row, text: str, platform: str | None) -> tuple[str, ...] | None:
    given, super_topic = row.first("hashtags"), name(row.first("super_topic"))
    if given is None and platform == weibo.SOURCE:
        given = row.first("topics")
    if given is None and super_topic is None:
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
        if platform == x.SOURCE:
            tags = values.hashtags(" ".join(tags).split())
    return values.hashtags([super_topic, *(tags or in_text)]) or None


def _platform_of(url: str | None) -> str | None:
    return url and (x.SOURCE if _STATUS_LINK.match(url) else weibo.SOURCE if _WEIBO_LINK.match(url) else None)


def _id(row: Row, platform: str | None, url: str | None) -> str | None:
    written = row.first("id")
    id = _exact_id(written)
    if platform == weibo.SOURCE:
        bid = name(row.first("bid"))
        spare = weibo.id_from_bid(bid)
        if id is None or (bid and id.endswith("0" * 10)):
            return spare if spare and len(spare) == 16 and _could_be(written, spare) else bid
    else:
        link = _STATUS_LINK.match(url or "")
        spare = link[1] if link else None
    return spare if spare and (id is None or (may_be_rounded(id) and _could_be(id, spare))) else id


def may_be_rounded(id: str) -> bool:
    """Whether an id has only zeros after the 15 digits that a spreadsheet keeps."""
    return len(id) > 15 and id.isdecimal() and not id[15:].strip("0")


def _could_be(ruined: object, id: str) -> bool:
    try:
        return ruined is None or abs(float(str(ruined).replace(",", ".")) / float(id) - 1) < 0.01
    except (ValueError, ZeroDivisionError):
        return False


def _exact_id(value: object) -> str | None:
    id = name(value, dig(value, "$oid"), dig(value, "$numberLong"))
    if id is None or (id.isascii() and id.isdecimal()) or len(id) > 40:
        return id
    if _SCIENTIFIC.fullmatch(id):
        return None
    number = _DRESSED_NUMBER.fullmatch(id)
    return "".join(str(int(each)) for each in number[1] if each.isdecimal()) if number else id


def _from_weibo(post: Post, row: Row) -> Reading:
    text, original = post.text, from_cell(name(row.first("original")) or "")
    if mentioned := name(row.first("mentions")):
        text = weibo.end_mentions(text, mentioned)
    text, original = weibo.split_scraped_repost(text) or (text, original)
    original_id = _exact_id(row.first("repost_of"))
    if (original or original_id) and not weibo.has_comment(text):
        url = weibo.status_url(original_id, None, None)
        copy = replace(post, text=original, hashtags=None, url=url, repost_of=original_id)
        return copy if original else BareRepost(copy)
    url = post.url or weibo.status_url(
        post.id, name(row.first("bid"), post.id), _exact_id(row.first("user_id"))
    )
    return replace(post, text=text, url=url)
