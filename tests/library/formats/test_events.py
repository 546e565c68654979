"""Each platform's ways of removing a post or an account, and of keeping a post out of its trends."""

import json
from datetime import UTC, datetime

import pytest

from tests.library.formats.dumps import EVENTS, posts, read
from trlda.formats.decode import decode, encode
from trlda.formats.events import AccountRemoval, Record, Retraction
from trlda.post import Post

DID = "did:plc:" + "a" * 24
B1, B2 = (f"at://{DID}/app.bsky.feed.post/3l3qo2vuowo2{end}" for end in "bc")
X1, X2, X3, X4 = (f"190000000000000000{end}" for end in "1234")
W1, M1, M2 = "5000000000000001", "111000000000000001", "111000000000000002"
ANN = "https://a.example/users/ann"
NOTE = f"{ANN}/statuses/5"

EXPECTED = {
    "activitypub-delete": [f"post {NOTE}", f"edit {NOTE}", f"delete mastodon {NOTE}"],
    "bluesky-account-deleted": [f"post {B1}", f"remove bluesky {DID}"],
    "bluesky-labels": [f"unquotable post {B1}", f"delete bluesky {B1}"],
    "bluesky-tags-hide-text-hashtag": [f"post {B1}"],
    "connect-envelope": ["post 481", *["delete None 481"] * 3],
    "jetstream-v2": [f"post {B1}", f"delete bluesky {B1}", f"post {B2}"],
    "mastodon-content-warning": ["unquotable post 1"],
    "mastodon-local-only": ["not_public"],
    "mastodon-opted-out": ["unquotable post 2"],
    "mastodon-two-servers": [f"post {M1}", f"post {M2}", f"delete mastodon {M1}"],
    "second-edit": ["post 1", "edit 1", "edit 1"],
    "weibo-made-private": [f"post {W1}", f"delete weibo {W1}"],
    "weibo-original-deleted": [f"post {W1}", f"delete weibo {W1}", "not_public"],
    "x-account-protected": [f"post {X1}", f"post {X2}", "remove x 5", "remove x 6"],
    "x-activity-delete": [f"post {X1}", f"delete x {X1}", f"post {X2}", f"delete x {X2}"],
    "x-post-names": [f"delete x {X1}", f"post {X2}", f"post {X3}", f"post {X4}"],
    "x-withheld-field": [f"delete x {X1}"] * 2,
}


def outline(event):
    if isinstance(event, Post):
        return f"{'' if event.quotable else 'unquotable '}{'edit' if event.edited else 'post'} {event.id}"
    if isinstance(event, Retraction):
        return f"delete {event.source} {event.id}"
    if isinstance(event, AccountRemoval):
        return f"{'remove' if event.deleted else 'restore'} {event.source} {event.account}"
    return event.reason


def events(record):
    return decode(json.dumps(record).encode())


def case(name):
    return posts(read(EVENTS / f"{name}.jsonl"))


@pytest.mark.parametrize("path", sorted(EVENTS.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_feed_gives_the_same_events_in_a_file_and_on_the_topic(path):
    found = read(path)
    assert [outline(event) for event in found] == EXPECTED[path.stem]
    assert [event for line in path.read_bytes().splitlines() for event in decode(line)] == found
    assert all(decode(encode(event)) == [event] for event in found if isinstance(event, Record))


def test_a_status_keeps_each_servers_id_and_shares_its_uri_and_account():
    assert [(post.id, post.canonical_id, post.author_id) for post in case("mastodon-two-servers")] == [
        (id, f"{ANN}/statuses/1", ANN) for id in (M1, M2)
    ]


def test_hashtags_of_the_text_are_not_hidden_by_an_additional_or_absent_list():
    assert case("bluesky-tags-hide-text-hashtag")[0].hashtags == ("bridge", "news")
    assert case("activitypub-delete")[0].hashtags is None


def test_post_names_read_as_tweet_names_do():
    line = (EVENTS / "x-post-names.jsonl").read_bytes()
    _, edit, copy, long = found = decode(line)
    assert decode(line.replace(b"_post", b"_tweet")) == found
    assert (copy.text, copy.repost_of, copy.original_author, copy.original_author_id) == (
        edit.text,
        X2,
        "ann",
        "5",
    )
    assert long.text.endswith("no more #bridge")


STATUS = {"id": "7", "content": "<p>words</p>", "visibility": "public", "account": {"acct": "a"}}
PUBLIC_NOTE = {"id": NOTE, "type": "Note", "content": "words", "to": ["as:Public"]}
TWEET = {"id_str": "7", "text": "words", "user": {"id_str": "5", "screen_name": "a"}}
WEIBO = {"idstr": "7", "text": "记得带伞", "user": {"screen_name": "甲"}}
VIEW = {"uri": B1, "record": {"text": "words"}, "author": {"did": DID}}
MODERATOR = "did:plc:m"
ROW = {"id": 481, "text": "words", "likes": 1}


def status_by(**account):
    return STATUS | {"account": {"acct": "a", **account}}


def activity(kind, target):
    return {"type": kind, "actor": ANN, "object": target}


def view_by(source, label):
    return VIEW | {"author": {"did": DID, "labels": [{"src": source, "val": label}]}}


def v2(kind, **fields):
    event = {"$type": f"network.bsky.jetstream.subscribeEvents#{kind}", "did": DID, **fields}
    return {"$type": "message", "payload": event}


def self_labelled(label):
    return {"text": "words", "labels": {"values": [{"val": label}]}}


def lookup_error(kind, **more):
    return {
        "resource_type": "tweet",
        "resource_id": "7",
        "type": f"https://api.x.com/2/problems/{kind}",
        **more,
    }


def change(operation, before, after):
    return {"schema": {}, "payload": {"op": operation, "before": before, "after": after, "source": {}}}


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        # X
        ({"user_delete": {"id": 5, "timestamp_ms": "1"}}, "remove x 5"),
        ({"user_withheld": {"id": 5, "withheld_in_countries": ["DE"]}}, "remove x 5"),
        ({"data": {"user_withheld": {"user": {"id": "5"}}}}, "remove x 5"),
        ({"user_undelete": {"id": 5}}, "restore x 5"),
        ({"data": {"user_unprotect": {"user": {"id": "5"}}}}, "restore x 5"),
        ({"data": {"user_unsuspend": {"user": {"id": "5"}}}}, "restore x 5"),
        ({"data": {"user_profile_modification": {"user": {"id": "5"}}}}, "not_a_post"),
        ({"id": "5", "action": "delete", "reason": "suspended"}, "delete x 5, remove x 5"),
        ({"id": "7", "action": "delete", "reason": "scrub_geo"}, "not_a_post"),
        ({"errors": [lookup_error("resource-not-found")]}, "delete x 7"),
        (
            {"data": [{"id": X1, "text": "a"}], "errors": [lookup_error("not-authorized-for-resource")]},
            f"post {X1}, delete x 7",
        ),
        ({"errors": [lookup_error("not-authorized-for-resource", field="non_public_metrics")]}, "invalid"),
        ({"data": {"event_type": "dm.received", "payload": {"id": "7", "text": "secret"}}}, "not_a_post"),
        ({"for_user_id": "5", "direct_message_events": [{"text": "secret"}]}, "not_a_post"),
        ({"for_user_id": "5", "tweet_create_events": [TWEET]}, "post 7"),
        (TWEET | {"possibly_sensitive": True}, "unquotable post 7"),
        (TWEET | {"scopes": {"followers": True}}, "not_public"),
        (TWEET | {"scopes": {"followers": False}, "withheld_in_countries": []}, "post 7"),
        (TWEET | {"user": {"withheld_in_countries": ["DE"]}}, "delete x 7"),
        (TWEET | {"id_str": "8", "retweeted_status": TWEET | {"withheld_copyright": True}}, "delete x 7"),
        (
            TWEET | {"id_str": "8", "retweeted_status": TWEET | {"possibly_sensitive": True}},
            "unquotable post 8",
        ),
        (
            TWEET | {"user": {"protected": True}, "edit_history_tweet_ids": ["6", "7"]},
            "delete x 6, not_public",
        ),
        ({"rest_id": "7", "legacy": {"full_text": "a"}, "exclusivityInfo": {"a": 1}}, "not_public"),
        # Mastodon and ActivityPub
        (status_by(discoverable=True, indexable=False, noindex=False, bot=True), "post 7"),
        (status_by(discoverable=False), "unquotable post 7"),
        (status_by(discoverable=None), "unquotable post 7"),
        (status_by(limited=True), "unquotable post 7"),
        (status_by(suspended=True), "unquotable post 7"),
        (status_by(noindex=True), "unquotable post 7"),
        (STATUS | {"sensitive": True}, "unquotable post 7"),
        (STATUS | {"in_reply_to_id": "6"}, "unquotable post 7"),
        (STATUS | {"reblog": status_by(discoverable=False)}, "unquotable post 7"),
        (status_by(discoverable=False) | {"reblog": STATUS}, "unquotable post 7"),
        (STATUS | {"reblog": STATUS | {"local_only": True}}, "not_public"),
        ({"event": "status.update", "payload": STATUS | {"spoiler_text": "a"}}, "unquotable edit 7"),
        ({"event": "status.update", "payload": STATUS | {"local_only": True}}, "delete mastodon 7"),
        (activity("Update", PUBLIC_NOTE | {"summary": "a"}), f"unquotable edit {NOTE}"),
        (activity("Update", PUBLIC_NOTE | {"to": [], "cc": ["as:Public"]}), f"delete mastodon {NOTE}"),
        (activity("Delete", NOTE), f"delete mastodon {NOTE}"),
        ({"id": NOTE, "type": "Tombstone"}, f"delete mastodon {NOTE}"),
        (activity("Undo", {"id": NOTE, "type": "Announce"}), f"delete mastodon {NOTE}"),
        (activity("Undo", {"id": NOTE, "type": "Like"}), "not_a_post"),
        (activity("Delete", ANN), f"remove mastodon {ANN}"),
        (activity("Update", {"id": ANN, "type": "Person", "suspended": True}), f"remove mastodon {ANN}"),
        (activity("Update", {"id": ANN, "type": "Person", "discoverable": False}), f"remove mastodon {ANN}"),
        (activity("Update", {"id": ANN, "type": "Person", "discoverable": True}), f"restore mastodon {ANN}"),
        # Bluesky
        (v2("account", account={"active": False, "status": "takendown"}), f"remove bluesky {DID}"),
        (v2("account", account={"active": True}), f"restore bluesky {DID}"),
        (v2("identity", identity={"handle": "a.example"}), "not_a_post"),
        (v2("info", name="OutdatedCursor", message="resumed at 5"), "not_a_post"),
        ({"$type": "error", "error": "ConsumerTooSlow", "message": "too slow"}, "invalid"),
        (
            v2(
                "commit",
                operation="update",
                collection="app.bsky.feed.post",
                rkey=B1[-13:],
                record=self_labelled("porn"),
            ),
            f"unquotable edit {B1}",
        ),
        (
            v2("commit", collection="app.bsky.actor.profile", record=self_labelled("!no-unauthenticated")),
            f"remove bluesky {DID}",
        ),
        (v2("commit", collection="app.bsky.actor.profile", record=self_labelled("bot")), "not_a_post"),
        (view_by(DID, "!no-unauthenticated"), f"unquotable post {B1}"),
        (view_by(DID, "bot"), f"post {B1}"),
        (view_by(MODERATOR, "spam"), f"unquotable post {B1}"),
        (VIEW | {"labels": [{"val": "spam", "neg": True}]}, f"post {B1}"),
        ({"seq": 1, "labels": [{"src": MODERATOR, "uri": B1, "val": "spam"}]}, f"delete bluesky {B1}"),
        ({"src": MODERATOR, "uri": DID, "val": "!takedown"}, f"remove bluesky {DID}"),
        ({"src": MODERATOR, "uri": DID, "val": "!takedown", "neg": True}, f"restore bluesky {DID}"),
        # Weibo
        (WEIBO | {"retweeted_status": {"id": 6, "text": "a", "user": None}}, "delete weibo 6, post 7"),
        (
            WEIBO | {"retweeted_status": WEIBO | {"idstr": "6", "visible": {"type": 10}}},
            "delete weibo 6, post 7",
        ),
        (WEIBO | {"text": "转发", "retweeted_status": WEIBO | {"text": "抱歉，今晚大桥封闭。"}}, "post 7"),
        (
            {"正文": "转发微博", "源微博id": W1, "源微博正文": "抱歉，此微博已被作者删除。"},
            f"delete weibo {W1}",
        ),
        # Kafka Connect
        (change("c", None, ROW), "post 481"),
        (change("r", None, json.dumps(ROW)), "post 481"),
        (change("u", ROW, ROW | {"likes": 2}), "post 481"),
        (change("u", ROW, ROW | {"text": "other words"}), "edit 481"),
        (change("u", None, ROW | {"quotable": False}), "unquotable edit 481"),
        (change("u", ROW, ROW | {"visibility": "private"}), "delete None 481"),
        (change("d", {"id": 481, "text": None}, None), "delete None 481"),
        (change("d", STATUS, None), "delete mastodon 7"),
        (change("d", None, None), "invalid"),
        (change("t", None, None), "not_a_post"),
        (ROW | {"__deleted": "false"}, "post 481"),
        (ROW | {"__deleted": "false", "__op": "u"}, "edit 481"),
        ({"schema": {"type": "string"}, "payload": json.dumps(TWEET)}, "post 7"),
        # Our own records
        ({"account": 5, "deleted": "true"}, "remove None 5"),
        ({"account": "a", "id": "7", "deleted": True}, "delete None 7"),
        ({"account": "a", "text": "words", "deleted": False}, "post None"),
    ],
)
def test_what_a_record_does(record, expected):
    assert ", ".join(map(outline, events(record))) == expected


def test_a_retweet_names_both_accounts_by_their_ids():
    (whole,) = events(TWEET | {"retweeted_status": TWEET | {"user": {"id": 6, "screen_name": "b"}}})
    (unexpanded,) = events(
        {
            "text": "RT @b: words",
            "author_id": "5",
            "referenced_tweets": [{"type": "retweeted", "id": "1"}],
            "entities": {"mentions": [{"username": "b", "id": "6"}]},
        }
    )
    assert (whole.author, whole.author_id, whole.original_author_id) == ("a", "5", "6")
    assert (unexpanded.author, unexpanded.author_id, unexpanded.original_author_id) == ("5", None, "6")


def test_a_changed_row_beats_its_version_with_the_same_edited_at():
    row = ROW | {"edited_at": "2020-05-18T12:00:00Z"}
    (post,) = events({"op": "u", "before": row, "after": row | {"quotable": False}, "ts_ms": 1589806800000})
    assert post.edited_at == datetime(2020, 5, 18, 13, tzinfo=UTC)


def test_a_table_has_the_same_marks(save):
    table = (
        "tweet_id,text,username,user_id,possibly_sensitive,protected,withheld_in_countries\n"
        f"{X1},a,ann,5,FALSE,False,[]\n{X2},b,bo,6,TRUE,,\n{X3},c,cy,7,,true,\n{X4},d,di,8,NA,0,['DE']\n"
    )
    found = read(save("tweets.csv", table))
    assert [*map(outline, found)] == [
        f"post {X1}",
        f"unquotable post {X2}",
        "not_public",
        f"unquotable post {X4}",
    ]
    assert [post.author_id for post in posts(found)] == ["5", "6", "8"]


@pytest.mark.parametrize(
    "key",
    [
        b"481",
        b'"481"',
        b'{"id": 481}',
        b'{"post_id": "481"}',
        b"Struct{id=481}",
        b'{"schema": {"type": "struct"}, "payload": {"id": 481}}',
        b'{"schema": {"type": "int64"}, "payload": 481}',
        b'\0\0\0\0\7{"id": 481}',
    ],
)
def test_a_null_value_deletes_the_post_that_its_key_names(key):
    assert decode(None, key) == [Retraction(id="481", deleted=True)]
    assert decode(b'{"text": "words"}', key) == [Post("words")]


@pytest.mark.parametrize(
    "key", [None, b" ", b'{"user_id": 5}', (481).to_bytes(8), b"\0\0\0\0\7\xc2\7", b"\xff"]
)
def test_a_null_value_without_an_id_is_refused(key):
    assert [event.reason for event in decode(None, key)] == ["empty"]


def test_json_is_read_behind_a_schema_registrys_header():
    message = (EVENTS / "schema-registry-json.bin").read_bytes()
    glue = b"\3\0" + bytes(range(16)) + message[5:]
    assert decode(message) == decode(glue) == [Post("The bridge is closed #bridge", "481")]


def test_avro_is_refused_by_name_with_the_remedy():
    (refusal,) = decode((EVENTS / "schema-registry-avro.bin").read_bytes())
    assert "Avro" in refusal.detail and "JsonConverter" in refusal.detail
