"""A repost says who wrote its text and when, and keeps the reposter as its author."""

import json
from datetime import UTC, datetime

import pytest

from tests.library.formats.dumps import FIXTURES, posts, read
from trlda.formats.decode import decode, encode
from trlda.formats.limits import MAX_AUTHOR_CHARACTERS

EARLY, LATE = "2020-05-18T09:00:00Z", "2020-05-18T11:00:00Z"
WRITTEN, REPOSTED = (datetime(2020, 5, 18, hour, tzinfo=UTC) for hour in (9, 11))


def v1(id, user, time, text="Roads shut", **more):
    return {"id_str": id, "user": {"screen_name": user}, "created_at": time, "text": text, **more}


def snscrape(id, user, time, **more):
    return {"id": id, "user": {"username": user}, "date": time, "rawContent": "Roads shut", **more}


def toot(id, user, time, **more):
    return {"id": id, "account": {"acct": user}, "created_at": time, "content": "<p>Roads shut</p>", **more}


def status(id, user, time, text, **more):
    return {"idstr": id, "user": {"screen_name": user}, "created_at": time, "text": text, **more}


def v2_page(text="RT @desk: Roads shut", **includes):
    references = [{"type": "retweeted", "id": "1"}]
    retweet = {"id": "2", "author_id": "8", "created_at": LATE, "text": text, "referenced_tweets": references}
    users = [{"id": "8", "username": "fan"}, *includes.pop("users", [])]
    return {"data": [retweet], "includes": {"users": users, **includes}}


V2_ORIGINAL = {"id": "1", "author_id": "7", "created_at": EARLY, "text": "Roads shut"}
REPOSTS = {
    "x v1.1": v1("2", "fan", LATE, "RT @desk: Roads…", retweeted_status=v1("1", "desk", EARLY)),
    "x v2": v2_page("Roads shut", tweets=[V2_ORIGINAL], users=[{"id": "7", "username": "desk"}]),
    "x v2 without the writer among the users": v2_page(tweets=[V2_ORIGINAL]),
    "x flattened": v2_page()["data"][0]
    | {
        "author": {"username": "fan"},
        "referenced_tweets": [V2_ORIGINAL | {"type": "retweeted", "author": {"username": "desk"}}],
    },
    "snscrape": snscrape(2, "fan", LATE, retweetedTweet=snscrape(1, "desk", EARLY)),
    "mastodon": toot("2", "fan", LATE, reblog=toot("1", "desk", EARLY)),
    "bluesky feed": {
        "post": {
            "uri": "at://desk/app.bsky.feed.post/1",
            "record": {"text": "Roads shut", "createdAt": EARLY},
        },
        "reason": {"by": {"did": "fan"}, "indexedAt": LATE},
    },
    "weibo": status("2", "fan", LATE, "转发微博", retweeted_status=status("1", "desk", EARLY, "封路")),
    **{
        f"own record with {time!r}": {
            "text": "Roads shut",
            "author": "fan",
            "created_at": LATE,
            "original_author": "desk",
            "original_created_at": time,
        }
        for time in (EARLY, "2020-05-18 09:00:00", WRITTEN.timestamp())
    },
}
TABLES = {
    "rtweet": "status_id,screen_name,created_at,text,is_retweet,retweet_status_id,retweet_screen_name,"
    f"retweet_created_at\n2,fan,{LATE},Roads shut,TRUE,1,desk,{EARLY}",
    "weibo-crawler": "id,用户昵称,完整日期,正文,源微博id,源微博正文,源用户昵称,源微博日期,源微博完整日期\n"
    "2,fan,2020-05-18 19:00:00,转发微博,1,封路,desk,2020-05-18,2020-05-18 17:00:00",
    "own": f"text,author,created_at,original_author,original_created_at\nRoads shut,fan,{LATE},desk,{EARLY}",
}


def only(record):
    (event,) = decode(json.dumps(record).encode())
    return event


def origin(post):
    return post.original_author, post.original_created_at


@pytest.mark.parametrize("name", [*REPOSTS, *TABLES])
def test_a_repost_names_the_writer_and_the_reposter(name, save):
    (post,) = read(save("t.csv", TABLES[name])) if name in TABLES else [only(REPOSTS[name])]
    assert (post.author, post.created_at, *origin(post)) == ("fan", REPOSTED, "desk", WRITTEN)
    assert decode(encode(post)) == [post]


@pytest.mark.parametrize("name", ["jetstream.jsonl", "weibo-search.csv"])
def test_a_bare_repost_names_the_original_that_was_looked_up(name):
    original, repost, *_ = posts(read(FIXTURES / name))
    assert origin(repost) == (original.author, original.created_at)
    assert origin(original) == (None, None)


def test_a_scraped_weibo_repost_has_a_writer_and_no_time():
    found = [origin(post) for post in posts(read(FIXTURES / "weibo-cn.csv"))]
    assert found == [(None, None), ("丁", None), (None, None)]


@pytest.mark.parametrize(
    ("record", "writer"),
    [
        (v2_page(), "desk"),
        (v2_page("Roads shut"), None),
        (v2_page("RT @relay: RT @desk: Roads shut"), "desk"),
        (v1("2", "fan", LATE, retweeted_status=v1("1", "relay", EARLY, "RT @desk: Roads shut")), "desk"),
        ({"tweet": {"id_str": "2", "created_at": LATE, "full_text": "RT @desk: Roads shut"}}, "desk"),
        ({"text": "RT @relay: RT @desk: Roads shut", "created_at": LATE}, "desk"),
        ({"text": "RT @desk: Roads shut", "original_author": "The Desk"}, "The Desk"),
        ({"text": "Not true! RT @desk: Roads shut"}, None),
        ({"tweet": "RT @desk: Roads shut", "original_author": "fan"}, "desk"),
        (status("2", "fan", LATE, "不实", retweeted_status=status("1", "desk", EARLY, "封路")), None),
        (
            {"正文": "不实", "bid": "J2a000002", "源微博id": "1", "源用户昵称": "desk", "源微博日期": EARLY},
            None,
        ),
    ],
)
def test_nothing_is_taken_from_the_reposter_or_given_to_a_comment(record, writer):
    assert origin(only(record)) == (writer, None)


def test_the_original_author_has_the_limit_of_an_author():
    assert only({"text": "a", "original_author": "x" * (MAX_AUTHOR_CHARACTERS + 1)}).reason == "too_large"
