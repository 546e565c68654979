"""X: API v1.1 and v2, their streams and activity events, twarc2, the archive, snscrape and the web client."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from trlda.formats import values
from trlda.formats.events import NOT_A_POST, NOT_PUBLIC, Event, repost, retraction
from trlda.formats.html import unescape
from trlda.formats.platforms.platform import Platform, TableRules
from trlda.formats.platforms.x_notices import id_of, read_errors, read_notice, versions
from trlda.formats.times import parse_time
from trlda.formats.values import Fields, dig, fields, items, name, string
from trlda.post import Post

SOURCE = "x"

_TEXT_KEYS = ("full_text", "text", "rawContent", "content")
_TWEET_KEYS = frozenset(
    "id_str full_text extended_tweet retweeted_status edit_history_tweet_ids referenced_tweets note_tweet"
    " public_metrics __twarc rawContent renderedContent retweetedTweet"
    " edit_history_post_ids referenced_posts note_post".split()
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
    if isinstance(data, dict) and "event_type" in data and "payload" in data:
        return _activity(data)
    if "for_user_id" in record:
        return _account_activity(record)
    tweets = [tweet for tweet in (data if isinstance(data, list) else [data]) if isinstance(tweet, dict)]
    if tweets and _is_v2_page(record, tweets[0]):
        return _page(tweets, fields(record.get("includes"))) + read_errors(record, SOURCE)
    if dig(record, "meta", "result_count") == 0:
        return [NOT_A_POST]
    return read_notice(fields(data) or record, SOURCE) or read_errors(record, SOURCE) or None


def _page(tweets: list[Fields], includes: Fields) -> list[Event]:
    users = _by_id(includes.get("users"))
    originals = _by_id(tweets) | _by_id(includes.get("tweets") or includes.get("posts"))
    return [event for tweet in tweets for event in _events(tweet, users, originals)]


def _activity(event: Fields) -> list[Event]:
    """An event of the Activity API. Its other kinds, such as direct messages, are no posts."""
    kind, tweet = event["event_type"], fields(event["payload"])
    if kind == "post.create":
        return _page([tweet], fields(event.get("includes")))
    return [retraction(id_of(tweet), SOURCE) if kind == "post.delete" else NOT_A_POST]


def _account_activity(message: Fields) -> list[Event]:
    """A message of the older Account Activity API."""
    events = _page([fields(tweet) for tweet in items(message.get("tweet_create_events"))], {})
    for deletion in items(message.get("tweet_delete_events")):
        events.append(retraction(id_of(fields(dig(deletion, "status"))), SOURCE))
    return events or [NOT_A_POST]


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


def _events(
    tweet: Fields, users: dict[str | None, Fields], originals: dict[str | None, Fields]
) -> Iterator[Event]:
    user, original = _user(tweet, users), _original(tweet, originals)
    post = _post(tweet, user)
    if tweet.get("deleted_at") or values.is_true(tweet.get("deleted")) or _is_withheld(tweet, user):
        yield retraction(post.id, SOURCE)
    elif original:
        writer = _user(original, users)
        if _is_withheld(original, writer):
            yield retraction(id_of(original), SOURCE)
        elif _is_private(tweet, user) or _is_private(original, writer):
            yield NOT_PUBLIC
        else:
            yield repost(post, _filled_in(_post(original, writer), post, tweet))
    else:
        # An edit is a new tweet. Every version lists them all, oldest first.
        earlier = _versions(tweet)[:-1]
        yield from (retraction(id, SOURCE) for id in earlier)
        if post.id not in earlier:
            yield NOT_PUBLIC if _is_private(tweet, user) else post


def _is_withheld(tweet: Fields, user: Fields) -> bool:
    """For a legal demand or a copyright claim. That comes after posting, so the tweet may be in a window."""
    return bool(
        tweet.get("withheld")
        or tweet.get("withheld_in_countries")
        or tweet.get("withheld_copyright")
        or user.get("withheld")
        or user.get("withheld_in_countries")
    )


def _is_private(tweet: Fields, user: Fields) -> bool:
    return user.get("protected") is True or ("scopes" in tweet and dig(tweet, "scopes", "followers") is True)


def _filled_in(original: Post, retweet: Post, tweet: Fields) -> Post:
    """Takes from "RT @name: text" what a page fetched without its expansions lacks of the original."""
    prefix = _RETWEET_PREFIX.match(retweet.text)
    if prefix and (original.author is None or original.author.isdecimal()):
        mentions = items(dig(tweet, "entities", "mentions"))
        ids = (name(each.get("id")) for each in mentions if dig(each, "username") == prefix[1])
        author_id = values.unless_same(original.author or next(ids, None), prefix[1])
        original = replace(original, author=prefix[1], author_id=author_id)
    if original.text:
        return original
    text = retweet.text[prefix.end() if prefix else 0 :]
    return replace(original, text=text, hashtags=retweet.hashtags, language=retweet.language)


def _post(tweet: Fields, user: Fields) -> Post:
    longer = fields(tweet.get("note_tweet") or tweet.get("note_post") or tweet.get("extended_tweet"))
    whole = longer if string(longer.get("full_text"), longer.get("text")) else tweet
    text = string(*map(whole.get, _TEXT_KEYS))
    entities = whole.get("entities")
    tags = dig(entities, "hashtags") if isinstance(entities, dict) else whole.get("hashtags")
    username = name(user.get("screen_name"), user.get("username"), tweet.get("username"))
    id, user_id = id_of(tweet), name(tweet.get("author_id")) or id_of(user) or name(tweet.get("user_id_str"))
    return Post(
        unescape(text).strip(),
        id,
        parse_time(tweet.get("created_at") or tweet.get("date") or tweet.get("timestamp_ms")),
        username or user_id,
        values.hashtags(tags) if isinstance(tags, list) else None,
        values.language(tweet.get("lang")),
        values.link(tweet.get("url")) or _status_url(id, username),
        SOURCE,
        quotable=tweet.get("possibly_sensitive") is not True,
        author_id=username and values.unless_same(user_id, username),
    )


def _user(tweet: Fields, users: dict[str | None, Fields]) -> Fields:
    return fields(tweet.get("user") or tweet.get("author") or users.get(name(tweet.get("author_id"))))


def _original(tweet: Fields, originals: dict[str | None, Fields]) -> Fields:
    for reference in items(tweet.get("referenced_tweets") or tweet.get("referenced_posts")):
        if dig(reference, "type") in ("retweeted", "reposted"):
            return fields(originals.get(id_of(reference), reference))
    return fields(tweet.get("retweeted_status") or tweet.get("retweetedTweet"))


def _versions(tweet: Fields) -> list[str]:
    ids = (
        tweet.get("edit_history_tweet_ids")
        or tweet.get("edit_history_post_ids")
        or dig(tweet, "edit_history", "edit_tweet_ids")
        or dig(tweet, "edit_info", "initial", "editTweetIds")
        or dig(tweet, "edit_info", "edit", "editControlInitial", "editTweetIds")
    )
    return versions(ids)


def _from_web_client(result: Fields) -> Fields:
    """A tweet of the site's GraphQL answers, in the shape of API v1.1."""
    user = fields(dig(result, "core", "user_results", "result"))
    profile = fields(user.get("legacy")) | fields(user.get("core")) | fields(user.get("privacy"))
    note = dig(result, "note_tweet", "note_tweet_results", "result")
    original = fields(dig(result, "legacy", "retweeted_status_result", "result"))
    return fields(result.get("legacy")) | {
        "id_str": result.get("rest_id"),
        "user": profile | {"id_str": user.get("rest_id")},
        # For subscribers, or for a circle.
        "scopes": {
            "followers": bool(result.get("exclusivityInfo") or result.get("trusted_friends_info_result"))
        },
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
            "private": "protected userprotected authorprotected",
            "warning": "possiblysensitive withheldincountries withheldcopyright withheldcountrycodes",
            "escaped_newlines": "twarcretrievedat",
        },
        spaces_separate_hashtags=True,
        has_account_ids=True,
        url_of=_status_url,
    ),
)
