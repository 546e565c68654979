import time

import pytest

from consumer.batch.topics import collect
from consumer.settings import HashtagSettings
from consumer.stream.routing import Router
from consumer.windows.changes import Removal, pack, spread, unpack
from trlda import Post, UsageError
from trlda.formats.events import Retraction


def outcome(text, author=None, **settings):
    routed = Router(HashtagSettings(**settings)).route(Post(text, author=author), "here", 0)
    return getattr(routed, "reason", None) or list(routed.hashtags)


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        ("#Flood #ＦＬＯＯＤ #rain", {}, ["flood", "rain"]),
        ("nothing", {}, "no_hashtag"),
        ("#" + "a" * 5000, {}, "no_hashtag"),
        ("#Floods #wet", {"alias": ("#wet=FLOODS", "floods=#flood")}, ["flood"]),
        ("#flood #rain", {"watch": ("#Rain,snow",)}, ["rain"]),
        ("#flood", {"watch": ("rain",)}, "not_watched"),
        ("#wet", {"watch": ("rain",), "alias": ("wet=rain",)}, ["rain"]),
        ("#flood #Giveaway", {"mute_hashtag": ("giveaway",)}, "muted"),
        ("Buy  NOW #flood", {"mute_word": ("buy now",)}, "muted"),
        ("the road #flood", {"mute_word": ("ad",)}, ["flood"]),
        ("#洪水#快来打榜吧", {"mute_word": ("打榜",)}, "muted"),
        ("#洪水#加vx领取", {"mute_word": ("VX",)}, "muted"),
        ("#flood", {"mute_author": ("@Loud",), "author": "loud"}, "muted"),
    ],
)
def test_hashtags_aliases_watching_and_mutes(text, settings, expected):
    assert outcome(text, **settings) == expected


@pytest.mark.parametrize("aliases", [("a",), ("a=",), ("a=b", "b=c", "c=a")])
def test_bad_aliases_are_refused(aliases):
    with pytest.raises(UsageError, match="--alias"):
        Router(HashtagSettings(alias=aliases))


def test_deletes_and_edits_go_to_every_partition_and_posts_only_to_their_own():
    route = Router(HashtagSettings()).route
    text = "#one #two #three #four"
    shares = dict(spread(route(Post(text, "1"), "", 0), 64))
    assert sorted(name for share in shares.values() for name in share.hashtags) == sorted(
        text.replace("#", "").split()
    )
    assert all(share.hashtags for share in shares.values())
    assert len(dict(spread(route(Post(text, "1", edited=True), "", 0), 64))) == 64
    assert len(dict(spread(Removal("1", None), 64))) == 64


def test_collect_gives_the_commonest_spelling_and_applies_deletes():
    texts = ["#yycflood", "#YYCflood", "#YYCflood", "#other", "none"]
    events = [*(Post(text, str(at)) for at, text in enumerate(texts)), Retraction(id="3", deleted=True)]
    [topic] = collect(events, HashtagSettings()).values()
    assert (topic.hashtag, topic.spelling, len(topic.posts)) == ("yycflood", "YYCflood", 3)


def test_a_muted_author_covers_reposts_of_their_posts():
    router = Router(HashtagSettings(mute_author=("@Loud",)))
    assert router.route(Post("#a", author="quiet", original_author="loud"), "", 0).reason == "muted"


def test_a_long_run_of_combining_marks_does_not_hold_up_a_muted_word():
    router, marks = Router(HashtagSettings(mute_word=("spam",))), "a" + "\u0301" * 49_950 + "\u0323" * 49_950
    started = time.process_time()
    assert router.route(Post(f"{marks} spam #a"), "", 0).reason == "muted"
    assert router.route(Post("Long tag.", hashtags=(marks, "b")), "", 0).hashtags == {"b": "b"}
    assert time.process_time() - started < 1


def test_hashtags_count_towards_the_size_of_a_post():
    route = Router(HashtagSettings()).route
    names = tuple(f"{number}" + "\U00020000" * 277 for number in range(500))
    assert route(Post("words", hashtags=names), "", 0).reason == "too_large"
    assert "its hashtags" in route(Post("\x01" * 100_000, hashtags=names[:110]), "", 0).detail


@pytest.mark.parametrize(("characters", "hashtags"), [(50_000, 500), (100_000, 250)])
def test_a_post_whose_copies_would_fill_the_memory_is_refused(characters, hashtags):
    post = Post("雨" * characters, hashtags=tuple(map(str, range(hashtags))))
    assert Router(HashtagSettings()).route(post, "", 0).reason == "too_large"


@pytest.mark.parametrize(
    ("text", "hashtags"),
    [("\x01" * 100_000, 25), ("a" * 25_000, 500), ("a", 500)],
    ids=["long", "both", "many"],
)
def test_a_record_fits_a_message_and_its_copies_fit_a_turn(text, hashtags):
    post = Post(text, hashtags=tuple(map(str, range(hashtags))))
    changes = [Router(HashtagSettings()).route(post, str(at), 0) for at in range(40)]
    records = list(pack(changes))
    assert [change for record in records for change in unpack(record)] == changes
    for record in records:
        assert len(record) < 1_000_000
        assert (
            sum(len(change.body) * len(change.hashtags) for change in unpack(record)) <= 8 << 20
            or len(unpack(record)) == 1
        )
