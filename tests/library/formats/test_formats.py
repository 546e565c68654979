"""Each synthetic fixture gives exactly these events."""

from datetime import UTC, datetime

import pytest

from tests.library.formats.dumps import FIXTURES, posts, read
from trlda.formats.decode import decode, encode
from trlda.formats.events import PassedOver, Retraction
from trlda.post import Post

W1, W2, W3, W9 = (str(4505000000000000 + number) for number in (1, 2, 3, 9))
X1, X2, X3 = (str(1250000000000000000 + number) for number in (1, 2, 3))
M1, M2 = "104000000000000001", "104000000000000002"
B1, B2 = "at://did:plc:a/app.bsky.feed.post/p1", "at://did:plc:b/app.bsky.feed.repost/r1"
SHUT = "Roads & rail are shut. #Flood"
TOOT = "Roads & rail\nare shut.\n\n#Flood"
FLOOD = ("Flood",)
DESK = "desk_a@social.example"

V2 = [(X2, SHUT, "11:01:30", "desk_b", FLOOD, X1), (X1, SHUT, "11:01:30", "desk_a", FLOOD, None)]
SHEET = [
    ("1", "#决赛# 赢了！", None, "甲", ("河城队", "决赛"), None),
    ("2", "下一场加油", "13:00:00", "乙", ("河城队",), None),
]
STREAM = [
    (M1, "Roads are shot", "11:01:30", DESK, (), None),
    (M1, "Roads are shut", "11:01:30", DESK, (), None),
    "not_a_post",
    ("deleted", M1),
]
# A post is (id, text, time in UTC, author, hashtags, repost_of).
EXPECTED = {
    "weibo-search.csv": [
        (W1, "#早安,河城#@河城发布 今天大桥恢复通车", "11:01:00", "甲", ("早安,河城",), None),
        (W2, "#早安,河城#@河城发布 今天大桥恢复通车", "11:05:00", "乙", ("早安,河城",), W1),
        (W3, "终于不用绕路了", None, "丙", None, None),
    ],
    "weibo-crawler.csv": [
        (W1, "#大桥# 今天恢复通车", "11:01:30", None, ("大桥",), None),
        (W2, "#暴雨# 今晚有大雨", "11:05:00", None, None, W9),
    ],
    "weibo-crawler.json": [
        (W1, "#大桥# 今天恢复通车", "11:01:30", "甲", ("大桥",), None),
        (W2, "#暴雨# 今晚有大雨", "11:05:00", "甲", None, W9),
    ],
    "weibo-cn.csv": [
        ("J2a000001", "#大桥# 今天恢复通车", "11:01:00", None, None, None),
        ("J2a000002", "#暴雨# 今晚有大雨", "11:05:00", None, None, None),
        ("J2a000003", "记得带伞", "11:06:00", None, None, None),
    ],
    "weibo-cn.json": [("J2a000001", "#大桥# 今天恢复通车", "11:01:00", "甲", None, None)],
    "weibospider.jsonl": [(W1, '"大桥"通车了', "11:01:30", "甲", None, None)],
    "mediacrawler.jsonl": [(W1, "大桥通车了", "11:01:30", "甲", None, None)],
    "weibo-api.json": [
        "not_a_post",
        (W1, "#大桥#通车了\n真好[赞]", "11:01:30", "甲", None, None),
        (W2, "第一段\n第二段", None, "乙", None, None),
        (W3, "今晚有大雨", None, "丙", None, W9),
    ],
    "super-topic.xls": SHEET,
    "super-topic.xlsx": SHEET,
    "x-v1.jsonl": [
        *reversed(V2),
        (X3, "Take care", "11:01:30", "desk_c", (), None),
        "not_a_post",
        ("deleted", X1),
    ],
    "x-v2-page.jsonl": [*V2, "not_a_post"],
    "x-v2-flattened.jsonl": V2,
    "tweets.js": [
        ("deleted", X1),
        ("deleted", X1),
        (X2, "Roads are shut #Flood", "11:01:30", None, FLOOD, None),
    ],
    "snscrape.jsonl": [(id, SHUT, "11:01:30", "desk_a", FLOOD, None) for id in (X1, X2)],
    "kaggle.csv": [V2[1], (X2, 'Café says "closed",\nfor now', "11:01:30", "desk_b", None, None)],
    "stance.tsv": [
        ("1", '"大桥"今天恢复通车', None, None, None, None),
        ("2", "还是太堵了", None, None, None, None),
    ],
    "plain.txt": [
        ("row-1", "[Update] Roads are shut, for now #Flood", None, None, None, None),
        ("row-2", '"Café" is open; come by', None, None, None, None),
    ],
    "mastodon.json": [
        (M1, TOOT, "11:01:30", DESK, ("flood",), None),
        (M2, TOOT, "11:01:30", "desk_b", ("flood",), M1),
        "not_public",
        "not_public",
    ],
    "mastodon-socket.jsonl": STREAM,
    "mastodon-stream.txt": STREAM,
    "jetstream.jsonl": [
        (B1, "Roads are shut #Flood", "11:01:30", "did:plc:a", ("Flood", "rain"), None),
        "not_a_post",
        "not_a_post",
        (B2, "Roads are shut #Flood", "11:01:30", "did:plc:b", ("Flood", "rain"), B1),
        ("deleted", B2),
        "not_a_post",
        ("deleted", B1),
        "no_original",
    ],
}


def outline(event):
    if isinstance(event, Post):
        time = event.created_at and event.created_at.astimezone(UTC).strftime("%H:%M:%S")
        return (event.id, event.text, time, event.author, event.hashtags, event.repost_of)
    if isinstance(event, Retraction):
        return ("deleted", event.id)
    return event.reason if isinstance(event, PassedOver) else event


@pytest.mark.parametrize("name", sorted(path.name for path in FIXTURES.iterdir() if path.suffix != ".md"))
def test_fixture_gives_its_events_and_they_survive_our_own_record(name):
    events = read(FIXTURES / name)
    assert [outline(event) for event in events] == EXPECTED[name]
    for event in events:
        if not isinstance(event, PassedOver):
            assert decode(encode(event)) == [event]


@pytest.mark.parametrize(
    ("name", "index", "source", "url"),
    [
        ("weibo-search.csv", 0, "weibo", "https://weibo.com/1001/J2a000001"),
        ("weibo-search.csv", 1, "weibo", "https://weibo.com/1001/J2a000001"),
        ("weibo-crawler.csv", 1, "weibo", f"https://m.weibo.cn/detail/{W9}"),
        ("weibo-cn.csv", 0, "weibo", "https://m.weibo.cn/detail/J2a000001"),
        ("weibo-api.json", 2, "weibo", "https://weibo.com/1009/J2a000009"),
        ("x-v1.jsonl", 1, "x", f"https://x.com/desk_a/status/{X1}"),
        ("x-v2-page.jsonl", 0, "x", f"https://x.com/desk_a/status/{X1}"),
        ("kaggle.csv", 0, "x", f"https://x.com/i/status/{X1}"),
        ("mastodon.json", 1, "mastodon", "https://social.example/@desk_a/1"),
        ("jetstream.jsonl", 1, "bluesky", "https://bsky.app/profile/did:plc:a/post/p1"),
    ],
)
def test_a_post_links_to_itself_and_a_repost_to_its_original(name, index, source, url):
    post = posts(read(FIXTURES / name))[index]
    assert (post.source, post.url) == (source, url)


@pytest.mark.parametrize(
    "name",
    [
        *("x-v1.jsonl", "x-v2-page.jsonl", "x-v2-flattened.jsonl", "snscrape.jsonl"),
        *("mastodon-socket.jsonl", "weibospider.jsonl", "mediacrawler.jsonl"),
    ],
)
def test_a_line_gives_the_same_as_a_message_and_in_a_dump(name):
    lines = (FIXTURES / name).read_bytes().splitlines()
    assert [event for line in lines for event in decode(line)] == read(FIXTURES / name)


def test_a_mastodon_edit_is_marked_with_its_time():
    first, edit = posts(read(FIXTURES / "mastodon-stream.txt"))
    assert (first.edited, first.edited_at) == (False, None)
    assert (edit.edited, edit.edited_at) == (True, datetime(2020, 5, 18, 11, 5, tzinfo=UTC))
