"""Bluesky: Jetstream events, and the posts of its search and feed pages. A post's id is its at:// URI."""

import re

from msgspec.structs import replace

from trlda.formats import values
from trlda.formats.events import NOT_A_POST, BareRepost, Reading, Unreadable, repost, retraction
from trlda.formats.platforms.platform import Platform
from trlda.formats.times import parse_time
from trlda.formats.values import Fields, dig, fields, items, name, string
from trlda.post import Post

SOURCE = "bluesky"

_POST = "app.bsky.feed.post"
_REPOST = "app.bsky.feed.repost"
_POST_URI = re.compile(r"at://([\w:.%-]+)/app\.bsky\.feed\.post/([\w:.~-]+)", re.ASCII)


def read(record: Fields) -> list[Reading] | None:
    """The event of one Jetstream message or post view. None if the record is not Bluesky's."""
    if "did" in record and "text" not in record and ("kind" in record or "commit" in record):
        return [_commit(record)]
    view = fields(record.get("post")) or record
    content = view.get("record") or view.get("value")
    if not (string(view.get("uri")).startswith("at://") and isinstance(content, dict)):
        return None
    if "text" not in content:
        return [NOT_A_POST]
    post = _post(view["uri"], name(dig(view, "author", "did")), content)
    if reposter := name(dig(record, "reason", "by", "did")):
        reason = record["reason"]
        id = name(reason.get("uri"), f"{post.id}#{reposter}")
        post = repost(Post("", id, parse_time(reason.get("indexedAt")), reposter, source=SOURCE), post)
    return [post]


def _commit(event: Fields) -> Reading:
    commit = fields(event.get("commit"))
    collection = commit.get("collection")
    if collection not in (_POST, _REPOST):
        return NOT_A_POST
    did, key = name(event["did"]), name(commit.get("rkey"))
    if not did or not key:
        return Unreadable("invalid", "a Jetstream commit needs a did and an rkey")
    uri = f"at://{did}/{collection}/{key}"
    if commit.get("operation") == "delete":
        return retraction(uri, SOURCE)
    post = _post(uri, did, fields(commit.get("record")))
    if collection == _REPOST:
        return BareRepost(replace(post, repost_of=name(dig(commit, "record", "subject", "uri"))))
    if commit.get("operation") == "update":
        return replace(post, edited=True, edited_at=parse_time(event.get("time_us")))
    return post


def _post(uri: str, author: str | None, record: Fields) -> Post:
    features = (feature for facet in items(record.get("facets")) for feature in items(dig(facet, "features")))
    address = _POST_URI.fullmatch(uri)
    return Post(
        string(record.get("text")).strip(),
        uri,
        parse_time(record.get("createdAt") or record.get("created_at")),
        author or (address[1] if address else None),
        # Facets are up to the posting client, and many bots send none: their text is searched instead.
        values.hashtags([*(dig(feature, "tag") for feature in features), *items(record.get("tags"))]) or None,
        values.language(next(iter(items(record.get("langs"))), None)),
        f"https://bsky.app/profile/{address[1]}/post/{address[2]}" if address else None,
        SOURCE,
    )


PLATFORM = Platform(source=SOURCE, read=read, page_keys=("feed",), has_bare_reposts=True)
