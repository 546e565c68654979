"""X: API v1.1 and v2, their stream notices, twarc2, the account archive, snscrape and the web client."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from trlda.formats import values
from trlda.formats.events import NOT_A_POST, NOT_PUBLIC, Event, repost, retraction
from trlda.formats.html import unescape
from trlda.formats.limits import MAX_VERSIONS
from trlda.formats.platforms.platform import Platform, TableRules
from trlda.formats.times import parse_time
from trlda.formats.values import Fields, dig, fields, items, name, string
from trlda.post import Post

SOURCE = "x"

_TEXT_KEYS = ("full_text", "text", "rawContent", "content")
_TWEET_KEYS = frozenset(
    "id_str full_text extended_tweet retweeted_status edit_history_tweet_ids referenced_tweets note_tweet"
    " public_metrics __twarc rawContent renderedContent retweetedTweet".split()
)
_NOTICE_KEYS = frozenset(
    "limit scrub_geo user_withheld disconnect warning friends like user_delete user_protect user_suspend"
    " user_undelete user_unprotect user_unsuspend user_profile_modification undrop".split()
)
_RETWEET_PREFIX = re.compile(r"RT @(\w{1,50}): ")


def read(record: Fields) -> list[Event] | None:
    """The events of one tweet, page or notice. None if the record is not X's."""
    if _is_tweet(record):
        return list(_events(record, {}, {}))
    if _is_tweet(record.get("tweet")):
        return list(_events(record["tweet"], {}, {}))
    if "rest_id" in record and isinstance(record.get("legacy"), dict):
        return list(_events(_from_web_client(record), {}, {}))
    if "text" in record:
        return None
    data = record.get("data")
    tweets = [tweet for tweet in (data if isinstance(data, list) else [data]) if isinstance(tweet, dict)]
    if tweets and _is_v2_page(record, tweets[0]):
        users, originals = (_by_id(dig(record, "includes", kind)) for kind in ("users", "tweets"))
        return [event for tweet in tweets for event in _events(tweet, users, originals)]
    if dig(record, "meta", "result_count") == 0:
        return [NOT_A_POST]
    return _notice(fields(data) or record)


def _status_url(id: str | None, username: str | None = None) -> str | None:
    """The link to a tweet."""
    if not id or not id.isdecimal():
        return None
    account = username if username and re.fullmatch("[A-Za-z0-9_]+", username) else "i"
    return f"https://x.com/{account}/status/{id}"


def _is_tweet(record: object) -> bool:
    if not isinstance(record, dict) or record.keys().isdisjoint(_TEXT_KEYS):
        return False
    return (
        not record.keys().isdisjoint(_TWEET_KEYS)
        or ("author_id" in record and ("conversation_id" in record or "entities" in record))
        or (dig(record, "user", "screen_name") is not None and "created_at" in record)
    )


def _is_v2_page(record: Fields, first: Fields) -> bool:
    """Other services wrap posts in `data` too, but without these keys or such long numbers for ids."""
    id = string(first.get("id"))
    marked = "includes" in record or "matching_rules" in record or dig(record, "meta", "result_count")
    return "text" in first and bool(marked or "author_id" in first or (len(id) > 17 and id.isdecimal()))


def _by_id(objects: object) -> dict[str | None, Fields]:
    return {name(each["id"]): each for each in items(objects) if name(dig(each, "id"))}


def _notice(record: Fields) -> list[Event] | None:
    for kind in ("delete", "drop", "withheld"):
        if gone := fields(dig(record, kind, "status") or dig(record, kind, "tweet")):
            return [retraction(_id(gone), SOURCE)]
    if gone := fields(record.get("status_withheld")):
        return [retraction(_id(gone), SOURCE)]
    if edit := fields(record.get("tweet_edit")):
        return [retraction(id, SOURCE) for id in _distinct(edit.get("edit_tweet_ids"))[:-1]] or [NOT_A_POST]
    if record.get("action") == "delete" and "id" in record:
        return [retraction(_id(record), SOURCE)]
    is_notice = len(record) == 1 and (
        not _NOTICE_KEYS.isdisjoint(record) or dig(record, "delete", "favorite")
    )
    return [NOT_A_POST] if is_notice else None


def _events(
    tweet: Fields, users: dict[str | None, Fields], originals: dict[str | None, Fields]
) -> Iterator[Event]:
    post = _post(tweet, users)
    if tweet.get("deleted_at") or values.is_true(tweet.get("deleted")):
        yield retraction(post.id, SOURCE)
        return
    original = _original(tweet, originals)
    if any(_user(each, users).get("protected") is True for each in (tweet, original)):
        yield NOT_PUBLIC
    elif original:
        yield repost(post, _filled_in(_post(original, users), post))
    else:
        # An edit is a new tweet. Every version lists them all, oldest first.
        earlier = _versions(tweet)[:-1]
        yield from (retraction(id, SOURCE) for id in earlier)
        if post.id not in earlier:
            yield post


def _filled_in(original: Post, retweet: Post) -> Post:
    """Takes from "RT @name: text" what a page fetched without its expansions lacks of the original."""
    prefix = _RETWEET_PREFIX.match(retweet.text)
    if prefix and (original.author is None or original.author.isdecimal()):
        original = replace(original, author=prefix[1])
    if original.text:
        return original
    text = retweet.text[prefix.end() if prefix else 0 :]
    return replace(original, text=text, hashtags=retweet.hashtags, language=retweet.language)


def _post(tweet: Fields, users: dict[str | None, Fields]) -> Post:
    longer = fields(tweet.get("note_tweet") or tweet.get("extended_tweet"))
    whole = longer if string(longer.get("full_text"), longer.get("text")) else tweet
    text = string(*map(whole.get, _TEXT_KEYS))
    entities = whole.get("entities")
    tags = dig(entities, "hashtags") if isinstance(entities, dict) else whole.get("hashtags")
    user = _user(tweet, users)
    username = name(user.get("screen_name"), user.get("username"), tweet.get("username"))
    id = _id(tweet)
    return Post(
        unescape(text).strip(),
        id,
        parse_time(tweet.get("created_at") or tweet.get("date") or tweet.get("timestamp_ms")),
        username or name(tweet.get("author_id"), _id(user), tweet.get("user_id_str")),
        values.hashtags(tags) if isinstance(tags, list) else None,
        values.language(tweet.get("lang")),
        values.link(tweet.get("url")) or _status_url(id, username),
        SOURCE,
    )


def _id(record: Fields) -> str | None:
    return name(record.get("id_str"), record.get("id"))


def _user(tweet: Fields, users: dict[str | None, Fields]) -> Fields:
    return fields(tweet.get("user") or tweet.get("author") or users.get(name(tweet.get("author_id"))))


def _original(tweet: Fields, originals: dict[str | None, Fields]) -> Fields:
    for reference in items(tweet.get("referenced_tweets")):
        if dig(reference, "type") == "retweeted":
            return fields(originals.get(_id(reference), reference))
    return fields(tweet.get("retweeted_status") or tweet.get("retweetedTweet"))


def _versions(tweet: Fields) -> list[str]:
    ids = (
        tweet.get("edit_history_tweet_ids")
        or dig(tweet, "edit_history", "edit_tweet_ids")
        or dig(tweet, "edit_info", "initial", "editTweetIds")
        or dig(tweet, "edit_info", "edit", "editControlInitial", "editTweetIds")
    )
    return _distinct(ids)


def _distinct(ids: object) -> list[str]:
    return list(dict.fromkeys(id for each in items(ids)[-MAX_VERSIONS:] if (id := name(each))))


def _from_web_client(result: Fields) -> Fields:
    """A tweet of the site's GraphQL answers, in the shape of API v1.1."""
    user = fields(dig(result, "core", "user_results", "result"))
    note = dig(result, "note_tweet", "note_tweet_results", "result")
    original = fields(dig(result, "legacy", "retweeted_status_result", "result"))
    return fields(result.get("legacy")) | {
        "id_str": result.get("rest_id"),
        "user": fields(user.get("legacy")) | fields(user.get("core")) | fields(user.get("privacy")),
        "note_tweet": {"text": dig(note, "text"), "entities": dig(note, "entity_set")},
        "retweeted_status": original and _from_web_client(fields(original.get("tweet")) or original),
    }


PLATFORM = Platform(
    source=SOURCE,
    read=read,
    page_keys=("statuses",),
    archive_files=re.compile(r"tweets?(?:-part\d+)?\.js"),
    tables=TableRules(
        telltale_column=re.compile(
            "tweet|tweetid|tweettext|tweetcontent|originaltweet|tweeturl|retweets|retweetcount"
            "|retweetscount|isretweet|userscreenname|userfollowers|conversationid"
        ),
        link=re.compile(r"https?://(?:\w+\.)?(?:twitter|x)\.com/[\w/]+/status(?:es)?/(?P<id>\d+)"),
        column_names={
            "original_author": "retweetedusername retweetscreenname retweetedstatususerscreenname",
            "original_time": "retweetcreatedat retweetedstatuscreatedat",
            "escaped_newlines": "twarcretrievedat",
        },
        spaces_separate_hashtags=True,
        url_of=_status_url,
    ),
)
