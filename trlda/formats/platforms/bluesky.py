"""Bluesky: both Jetstream protocols, labels, and search and feed pages. A post's id is its at:// URI."""

import re

from msgspec.structs import replace

from trlda.formats import values
from trlda.formats.events import (
    NOT_A_POST,
    BareRepost,
    Reading,
    Unreadable,
    account_removal,
    repost,
    retraction,
)
from trlda.formats.platforms.platform import Platform
from trlda.formats.times import parse_time
from trlda.formats.values import Fields, dig, fields, items, name, string
from trlda.post import Post
from trlda.text.hashtags import find_hashtags

SOURCE = "bluesky"

_POST = "app.bsky.feed.post"
_REPOST = "app.bsky.feed.repost"
_PROFILE = "app.bsky.actor.profile"
_V2_EVENT = "network.bsky.jetstream.subscribeEvents#"
_TAKEN_DOWN = frozenset(("!hide", "!takedown", "!suspend"))
_POST_URI = re.compile(r"at://([\w:.%-]+)/app\.bsky\.feed\.post/([\w:.~-]+)", re.ASCII)


def read(record: Fields) -> list[Reading] | None:
    """The events of one Jetstream message, post view or list of labels. None if it is not Bluesky's."""
    if "$type" in record:
        event = fields(record.get("payload")) or record
        if string(event.get("$type")).startswith(_V2_EVENT):
            return [_jetstream(event, commit=event)]
        if record["$type"] == "error":
            return [Unreadable("invalid", "this is Jetstream's error frame, not a post")]
    if "did" in record and "text" not in record and ("kind" in record or "commit" in record):
        return [_jetstream(record, fields(record.get("commit")))]
    view = fields(record.get("post")) or record
    content = view.get("record") or view.get("value")
    if not (string(view.get("uri")).startswith("at://") and isinstance(content, dict)):
        return _label_events(record) if "labels" in record or "val" in record else None
    if "text" not in content:
        return [NOT_A_POST]
    post = _post(view["uri"], name(dig(view, "author", "did")), content)
    labels = _labels(view.get("labels")) | _account_labels(view.get("author"))
    if labels & _TAKEN_DOWN:
        return [retraction(post.id, SOURCE)]
    if reposter := name(dig(record, "reason", "by", "did")):
        reason = record["reason"]
        id = name(reason.get("uri"), f"{post.id}#{reposter}")
        post = repost(Post("", id, parse_time(reason.get("indexedAt")), reposter, source=SOURCE), post)
        labels |= _account_labels(reason["by"])
    return [replace(post, quotable=False) if labels else post]


def _jetstream(event: Fields, commit: Fields) -> Reading:
    """The legacy protocol nests a commit's fields in the event, and v2 has them in the event itself."""
    did, collection = name(event.get("did")), commit.get("collection")
    if isinstance(active := dig(event, "account", "active"), bool):
        return account_removal(did, SOURCE, deleted=not active)
    if collection == _PROFILE and "!no-unauthenticated" in _labels(dig(commit, "record", "labels", "values")):
        return account_removal(did, SOURCE)
    if collection not in (_POST, _REPOST):
        return NOT_A_POST
    key = name(commit.get("rkey"))
    if not did or not key:
        return Unreadable("invalid", "a Jetstream commit needs a did and an rkey")
    uri = f"at://{did}/{collection}/{key}"
    if commit.get("operation") == "delete":
        return retraction(uri, SOURCE)
    post = _post(uri, did, fields(commit.get("record")))
    if collection == _REPOST:
        return BareRepost(replace(post, repost_of=name(dig(commit, "record", "subject", "uri"))))
    if commit.get("operation") == "update":
        return replace(post, edited=True, edited_at=parse_time(event.get("time_us") or event.get("time")))
    return post


def _labels(labels: object) -> set[str]:
    """The values of the labels that are in force."""
    return {string(each["val"]) for each in items(labels) if dig(each, "val") and not each.get("neg")}


def _account_labels(account: object) -> set[str]:
    """A moderator's labels, and system labels, which begin with `!`. An account's own `bot` hides nothing."""
    return _labels(
        [
            each
            for each in items(dig(account, "labels"))
            if dig(each, "src") != dig(account, "did") or string(dig(each, "val")).startswith("!")
        ]
    )


def _label_events(record: Fields) -> list[Reading] | None:
    """A labeler's output. It holds no text, so what it labels can only be taken out."""
    labels = [
        each
        for each in items(record.get("labels")) or [record]
        if string(dig(each, "src")).startswith("did:") and "uri" in each
    ]
    return [_label_event(label) for label in labels] if labels and "text" not in record else None


def _label_event(label: Fields) -> Reading:
    subject, is_lifted = string(label["uri"]), bool(label.get("neg"))
    if _POST_URI.fullmatch(subject) and not is_lifted:
        return retraction(subject, SOURCE)
    if subject.startswith("did:") and string(label.get("val")).startswith("!"):
        return account_removal(subject, SOURCE, deleted=not is_lifted)
    return NOT_A_POST


def _hashtags(record: Fields, text: str) -> tuple[str, ...] | None:
    """Facets are up to the posting client, and many bots send none. `tags` are in addition to the text's."""
    features = (feature for facet in items(record.get("facets")) for feature in items(dig(facet, "features")))
    in_text = values.hashtags(dig(feature, "tag") for feature in features)
    if not (additional := items(record.get("tags"))):
        return in_text or None
    return values.hashtags([*(in_text or (each.name for each in find_hashtags(text))), *additional]) or None


def _post(uri: str, author: str | None, record: Fields) -> Post:
    text = string(record.get("text")).strip()
    address = _POST_URI.fullmatch(uri)
    return Post(
        text,
        uri,
        parse_time(record.get("createdAt") or record.get("created_at")),
        author or (address[1] if address else None),
        _hashtags(record, text),
        values.language(next(iter(items(record.get("langs"))), None)),
        f"https://bsky.app/profile/{address[1]}/post/{address[2]}" if address else None,
        SOURCE,
        quotable="labels" not in record or not _labels(dig(record, "labels", "values")),
    )


PLATFORM = Platform(source=SOURCE, read=read, page_keys=("feed",), has_bare_reposts=True)
