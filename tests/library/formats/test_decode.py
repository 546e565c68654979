import json
from datetime import UTC, datetime

import pytest

from trlda.formats import limits
from trlda.formats.decode import decode, encode
from trlda.formats.events import AccountRemoval, PassedOver, Retraction, Unreadable
from trlda.post import Post

NOON = datetime(2020, 5, 18, 12, tzinfo=UTC)
STATUS = {"id": "7", "content": "<p>words</p>", "account": {"acct": "a"}, "visibility": "public"}
WEIBO = {"idstr": "7", "mid": "7", "user": {"screen_name": "甲"}}


def events(record):
    return decode(json.dumps(record).encode())


def gone(id, source=None):
    return Retraction(id=id, deleted=True, source=source)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, {}),
        ({"id": 481}, {"id": "481"}),
        ({"id": 2**70}, {"id": str(2**70)}),
        ({"id": " 007 ", "likes": 3}, {"id": " 007 "}),
        ({"id": "", "author": None, "hashtags": None, "created_at": None, "edited": None}, {}),
        ({"schema": 1, "deleted": False}, {}),
        ({"created_at": "2020-05-18T12:00:00"}, {"created_at": NOON}),
        ({"created_at": 1589803200000}, {"created_at": NOON}),
        ({"created_at": "yesterday"}, {}),
        ({"created_at": "0001-01-01T00:00:00+08:00"}, {}),
        ({"hashtags": ["#a", "＃b＃", "a", ""]}, {"hashtags": ("a", "b")}),
        ({"hashtags": "#a, #b"}, {"hashtags": ("a", "b")}),
        ({"hashtags": []}, {"hashtags": ()}),
        ({"author": 12, "language": "pt-BR"}, {"author": "12", "language": "pt"}),
        ({"user": "a", "lang": "und"}, {"author": "a"}),
        ({"url": "javascript:alert(1)"}, {}),
    ],
)
def test_our_record_as_people_type_it(fields, expected):
    assert events({"text": " a &amp; <b>", **fields}) == [Post(" a &amp; <b>", **expected)]


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        (None, "empty"),
        (b"", "empty"),
        (b"null", "invalid"),
        (b'"secret"', "invalid"),
        (b"[1, 2]", "invalid"),
        (b"{}", "no_text"),
        (b'{"text": null}', "no_text"),
        (b'{"text": "secret', "json"),
        (b'{"text": "secret\xff"}', "encoding"),
        (b'{"text": "secret\\ud800"}', "encoding"),
        (b'{"text": "secret", "author": "\\udc00"}', "encoding"),
        (b'{"text": 5}', "invalid"),
        (b'{"text": ["secret"]}', "invalid"),
        (b'{"text": "secret", "id": {}}', "invalid"),
        (b'{"text": "secret", "hashtags": 5}', "invalid"),
        (b'{"deleted": true}', "invalid"),
        (b'{"text": "secret", "schema": 2}', "schema"),
        pytest.param(b"[" * 100_000, "too_deep", id="deep arrays"),
        pytest.param(b'{"text": "secret", "a": ' + b'{"a":' * 100_000, "too_deep", id="deep objects"),
        pytest.param(b"[" + b"{}," * 1_000 + b"{}]", "no_text", id="many bad records"),
    ],
)
def test_a_bad_message_is_one_refusal_without_its_text(message, reason):
    (event,) = decode(message)
    assert isinstance(event, Unreadable)
    assert event.reason == reason
    assert "secret" not in event.detail


@pytest.mark.parametrize(
    ("field", "make", "limit"),
    [
        ("text", lambda size: "字" * size, limits.MAX_TEXT_CHARACTERS),
        ("id", lambda size: "7" * size, limits.MAX_ID_CHARACTERS),
        ("author", lambda size: "a" * size, limits.MAX_AUTHOR_CHARACTERS),
        ("hashtags", lambda size: [f"t{number}" for number in range(size)], limits.MAX_HASHTAGS),
        ("hashtags", lambda size: ["t" * size], limits.MAX_HASHTAG_CHARACTERS),
    ],
)
def test_limits(field, make, limit):
    assert isinstance(events({"text": "a", field: make(limit)})[0], Post)
    assert events({"text": "a", field: make(limit + 1)})[0].reason == "too_large"


def test_a_page_cannot_multiply_one_text_without_bound():
    retweet = {"id": "2", "text": "RT", "referenced_tweets": [{"type": "retweeted", "id": "1"}]}
    page = {"data": [retweet] * 200, "includes": {"tweets": [{"id": "1", "text": "a" * 90_000}]}}
    assert [event.reason for event in events(page)] == ["too_large"]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"id": 7, "deleted": True}, gone("7")),
        ({"id": "7", "deleted": True, "text": "words", "why": "asked"}, gone("7")),
        ({"id": "7", "edited": True, "text": ""}, gone("7")),
        ({"data": {"delete": {"tweet": {"id": "7"}}}}, gone("7", "x")),
        ({"data": {"tweet_edit": {"edit_tweet_ids": ["7", "8"]}}}, gone("7", "x")),
        ({"id": "7", "action": "delete", "reason": "deleted"}, gone("7", "x")),
        ({"status_withheld": {"id": 7}}, gone("7", "x")),
        ({"tweet": {"id_str": "7", "full_text": "words", "deleted_at": "2020"}}, gone("7", "x")),
        ({"event": "status.update", "payload": STATUS | {"visibility": "private"}}, gone("7", "mastodon")),
        (STATUS | {"visibility": "direct", "edited_at": "2020-05-18T12:00:00Z"}, gone("7", "mastodon")),
        (WEIBO | {"text": "好友圈", "visible": {"type": 6}}, gone("7", "weibo")),
        (WEIBO | {"text": "抱歉，此微博已被作者删除。", "deleted": "1"}, gone("7", "weibo")),
    ],
)
def test_what_retracts_a_post(record, expected):
    assert events(record) == [expected]


@pytest.mark.parametrize(
    "record",
    [
        STATUS | {"visibility": "direct"},
        STATUS | {"visibility": None},
        STATUS | {"reblog": STATUS | {"visibility": "private"}},
        {
            "type": "Create",
            "actor": "a",
            "object": {"content": "words", "to": ["https://social.example/followers"]},
        },
        {"id_str": "7", "text": "words", "user": {"screen_name": "a", "protected": True}},
        WEIBO | {"text": "转发微博", "retweeted_status": {"text": "抱歉，此微博已被删除。", "user": None}},
    ],
)
def test_what_is_not_public_is_passed_over(record):
    assert events(record) == [PassedOver("not_public")]


def test_an_edit_on_x_retracts_the_earlier_versions_only():
    *retractions, post = events(
        {"data": {"id": "9", "text": "new", "edit_history_tweet_ids": ["7", "8", "9", "9"]}}
    )
    assert (retractions, post.id) == ([gone("7", "x"), gone("8", "x")], "9")


def test_a_retweet_without_its_expansion_still_follows_its_original():
    (post,) = events(
        {"id": "2", "text": "RT @a: words", "referenced_tweets": [{"type": "retweeted", "id": "1"}]}
    )
    assert (post.text, post.repost_of) == ("words", "1")


def test_a_weibo_repost_with_a_comment_keeps_only_the_comment():
    (post,) = events(
        WEIBO | {"text": "记得带伞", "retweeted_status": WEIBO | {"idstr": "6", "text": "今晚有大雨"}}
    )
    assert (post.text, post.repost_of) == ("记得带伞", None)


def test_a_bluesky_update_is_an_edit():
    commit = {
        "operation": "update",
        "collection": "app.bsky.feed.post",
        "rkey": "p",
        "record": {"text": "new"},
    }
    (post,) = events({"did": "did:plc:a", "time_us": 1589803200000000, "kind": "commit", "commit": commit})
    assert (post.edited, post.edited_at) == (True, NOON)


@pytest.mark.parametrize(
    ("record", "source"),
    [
        (
            {"feed": [{"post": {"uri": "at://did:plc:a/app.bsky.feed.post/p", "record": {"text": "words"}}}]},
            "bluesky",
        ),
        (
            {"type": "Create", "actor": "a", "object": {"content": "<p>words</p>", "to": ["as:Public"]}},
            "mastodon",
        ),
        ({"data": {"id": "1250000000000000001", "text": "words"}}, "x"),
        (
            {"text": "words", "user": {"screen_name": "a"}, "created_at": "Mon May 18 11:01:30 +0000 2020"},
            "x",
        ),
        ({"mblog": {"text": "<a>words</a>"}}, "weibo"),
        ({"event": "update", "data": STATUS}, "mastodon"),
        ({"rest_id": "7", "legacy": {"full_text": "words"}}, "x"),
        ({"statuses": [WEIBO | {"text": "<a>cut</a>", "text_raw": "words"}]}, "weibo"),
    ],
)
def test_other_pages_of_the_platforms(record, source):
    assert [(post.text, post.source) for post in events(record)] == [("words", source)]


@pytest.mark.parametrize(
    "event",
    [
        AccountRemoval(account="5", deleted=True, source="x"),
        AccountRemoval(account="ann", deleted=False),
        Post("a", "1", author="b", quotable=False, author_id="5", original_author_id="6", canonical_id="c"),
    ],
)
def test_our_records_are_read_back_with_or_without_other_keys(event):
    assert decode(encode(event)) == [event]
    assert decode(encode(event)[:-1] + b', "schema": 1, "lang": null}') == [event]
