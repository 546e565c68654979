"""Weibo: the statuses of its APIs, and the rows and pages that crawlers save."""

import re
import string as characters

from msgspec.structs import replace

from trlda.formats.events import NOT_PUBLIC, BareRepost, Event, Reading, repost, retraction
from trlda.formats.html import from_cell, from_html
from trlda.formats.platforms.platform import Platform, TableRules
from trlda.formats.tables.cells import Row, author_of, could_be, exact_id, repaired_id
from trlda.formats.times import BEIJING, parse_time
from trlda.formats.values import Fields, dig, fields, is_true, name, string
from trlda.post import Post

SOURCE = "weibo"

_STATUS_KEYS = frozenset(("mid", "idstr", "bid", "mblogid", "text_raw", "isLongText", "attitudes_count"))
_BASE62 = characters.digits + characters.ascii_lowercase + characters.ascii_uppercase
_BID = re.compile(r"(?!\d+$)[0-9A-Za-z]{8,10}")
_NO_COMMENT = re.compile(r"(?:转发微博|轉發微博|转发|轉發|快转微博|repost)?[。.\s\u200b]*", re.IGNORECASE)
_CHAIN = re.compile(r"// ?@")
_SCRAPED_REPOST = re.compile(r"转发理由[:：](.*?)(?:原始用户[:：](.{0,100}?))?转发内容[:：](.*)", re.DOTALL)
# What stands in place of an original that is gone: "Sorry, its author deleted this post. See the help".
_NOTICE = re.compile(r"抱歉，此微博已被(?:作者)?删除|(?:抱歉，|该微博|该账号).{0,80}查看帮助")
_MENTION = re.compile(r"@([\w-]+)")


def read(record: Fields) -> list[Event] | None:
    """The event of one status. None if the record is not a Weibo status."""
    if isinstance(record.get("mblog"), dict):
        record = record["mblog"]
    elif not _is_status(record):
        return None
    post = _post(record)
    if _is_gone(record):
        return _retracted(post.id) or [NOT_PUBLIC]
    original = fields(record.get("retweeted_status") or record.get("retweet"))
    if not original:
        return [post]
    # In place of a deleted or hidden original, Weibo sends a notice that has no user.
    if (
        _is_gone(original)
        or original.get("user", True) is None
        or _NOTICE.match(string(original.get("text")))
    ):
        return [*_retracted(_id(original)), post if _has_comment(post.text) else NOT_PUBLIC]
    return [post if _has_comment(post.text) else repost(post, _post(original))]


def _is_gone(status: Fields) -> bool:
    """A restricted status may have been public before: changing who can see it leaves no `edit_at`."""
    return is_true(status.get("deleted")) or dig(status, "visible", "type") not in (None, 0, "0")


def _retracted(id: str | None) -> list[Event]:
    return [retraction(id, SOURCE)] if id else []


def _id(status: Fields) -> str | None:
    return name(status.get("idstr"), status.get("id"), status.get("mid"))


def _is_status(record: Fields) -> bool:
    if "text" not in record and "text_raw" not in record:
        return False
    if _STATUS_KEYS.isdisjoint(record) and " +0800 " not in string(record.get("created_at")):
        return False
    # A crawler's flat record has none of these, and is read by its column names.
    return any(
        isinstance(record.get(key), dict) for key in ("user", "retweeted_status", "retweet", "longText")
    )


def _has_comment(text: str) -> bool:
    """Whether a repost adds words of its own, ahead of any chain of earlier reposts."""
    return not _NO_COMMENT.fullmatch(_CHAIN.split(text, maxsplit=1)[0].strip())


def _split_scraped_repost(text: str) -> tuple[str, str | None, str] | None:
    """The comment, the original's author and its text, where a weibo.cn scraper has put them in one cell."""
    match = _SCRAPED_REPOST.match(text)
    return (match[1].strip(), name(match[2]), match[3].strip()) if match else None


def id_from_bid(bid: str | None) -> str | None:
    """The number behind the short id of a link: each four base-62 characters stand for seven digits."""
    if not bid or not _BID.fullmatch(bid):
        return None
    groups = [bid[max(end - 4, 0) : end] for end in range(len(bid), 0, -4)]
    numbers = [
        sum(_BASE62.index(each) * 62**place for place, each in enumerate(group[::-1])) for group in groups
    ]
    if max(numbers) >= 10**7:
        return None
    return str(sum(number * 10 ** (7 * place) for place, number in enumerate(numbers)))


def _status_url(id: str | None, bid: str | None, user_id: str | None) -> str | None:
    """The link to a status."""
    if bid and _BID.fullmatch(bid) and user_id and user_id.isdecimal():
        return f"https://weibo.com/{user_id}/{bid}"
    key = id if id and len(id) > 9 and id.isdecimal() else bid if bid and _BID.fullmatch(bid) else None
    return key and f"https://m.weibo.cn/detail/{key}"


def _end_mentions(text: str, mentioned: str) -> str:
    """Puts back the space after each `@name`, which weibo-search strips, from its list of the names."""
    names = sorted(filter(None, mentioned.split(",")[:100]), key=len, reverse=True)

    def spaced(mention: re.Match[str]) -> str:
        known = next((each for each in names if mention[1].startswith(each)), mention[1])
        return f"@{known} {mention[1][len(known) :]}".rstrip()

    return _MENTION.sub(spaced, text)


def _post(status: Fields) -> Post:
    id = _id(status)
    user = fields(status.get("user")) or {
        "screen_name": status.get("screen_name"),
        "id": status.get("user_id"),
    }
    long_text = status.get("longText")
    whole = string(
        dig(long_text, "longTextContent"), dig(long_text, "content"), long_text, status.get("longTextContent")
    )
    whole = whole or string(status.get("text_raw"))
    return Post(
        from_cell(whole) if whole else from_html(string(status.get("text"))),
        id,
        parse_time(status.get("full_created_at") or status.get("created_at"), BEIJING),
        name(user.get("screen_name"), user.get("id")),
        url=_status_url(id, name(status.get("bid"), status.get("mblogid")), name(user.get("id"))),
        source=SOURCE,
        edited_at=parse_time(status.get("edit_at"), BEIJING),
    )


def _with_owner(post: Post, page: Fields) -> Post:
    """Crawlers of one account name the user once, beside the posts."""
    owner = author_of(page.get("user")) if "weibo" in page else None
    if owner and post.author in (None, name(dig(page, "user", "id"))):
        return replace(post, author=owner)
    return post


def _row_id(row: Row) -> str | None:
    """The numeric id, recovered from the short id if a spreadsheet rounded it. Failing that, the short id."""
    written, bid = row.first("id"), name(row.first("short_id"))
    id, recovered = exact_id(written), id_from_bid(bid)
    if id is None or (bid and id.endswith("0" * 10)):
        return recovered if recovered and len(recovered) == 16 and could_be(written, recovered) else bid
    return repaired_id(id, recovered)


def _finish_row(post: Post, row: Row) -> Reading:
    """A repost without a comment becomes a copy of its original. Any other post keeps its own words."""
    text, original = post.text, from_cell(name(row.first("original")) or "")
    if mentioned := name(row.first("mentions")):
        text = _end_mentions(text, mentioned)
    text, writer, original = _split_scraped_repost(text) or (text, post.original_author, original)
    original_id = exact_id(row.first("repost_of"))
    if (original or original_id) and not _has_comment(text):
        if _NOTICE.match(original):
            return retraction(original_id, SOURCE) if original_id else NOT_PUBLIC
        url = _status_url(original_id, None, None)
        copy = replace(
            post, text=original, hashtags=None, url=url, repost_of=original_id, original_author=writer
        )
        return copy if original else BareRepost(copy)
    url = post.url or _status_url(
        post.id, name(row.first("short_id"), post.id), exact_id(row.first("user_id"))
    )
    return replace(post, text=text, url=url, original_author=None, original_created_at=None)


PLATFORM = Platform(
    source=SOURCE,
    read=read,
    page_keys=("card_group", "cards", "statuses", "weibo", "list"),
    non_post_keys=("card_type",),
    complete_from_page=_with_owner,
    has_bare_reposts=True,
    tables=TableRules(
        telltale_column=re.compile(
            ".*微博.*|bid|mblogid|weiboid|noteid|attitudescount|publishtool|upnum|头条文章url|发布工具|转发数"
        ),
        link=re.compile(r"https?://(?:\w+\.)?weibo\.(?:com|cn)/"),
        column_names={
            "short_id": "bid mblogid 微博bid",
            "community": "话题名称 超话名称 超话",
            "original_author": "源用户昵称 源用户id",
            "original_time": "源微博完整日期 源微博日期",
            "topics": "topics",
            "mentions": "艾特用户",
        },
        zone=BEIJING,
        hashtag_roles=("hashtags", "topics"),
        read_id=_row_id,
        finish=_finish_row,
    ),
)
