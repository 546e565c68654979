from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from consumer.dashboard.history import RevisionHistory
from consumer.records import Citation, citations, quoted_ids, redact
from consumer.settings import HashtagSettings
from consumer.summaries.build import Topic, build_draft
from consumer.summaries.jobs import Outcome
from consumer.windows.header import Header
from consumer.windows.mutes import Mutes
from consumer.windows.retractions import retract_muted
from tests.service.bench import Bench, first_post
from trlda.context.results import Headline
from trlda.formats.events import AccountRemoval
from trlda.summary import Example, Rival, Sentence, Support

DAY = 86400


@pytest.fixture
def bench():
    """Post 1 is quoted."""
    bench = Bench()
    bench.post(1, "a b", text="secret")
    bench.posts([2, 3])
    assert bench.turn()[0].sentences[0].text == "secret"
    return bench


def is_stored(bench, text):
    return any(text.encode() in value for value in bench.stored.values())


def test_a_deleted_post_leaves_every_window_the_changelog_and_the_summary(bench):
    bench.delete(1)
    bench.commit()
    assert not is_stored(bench, "secret")
    bench.restart()
    [record] = bench.turn()
    assert (record.trigger, record.retracted, record.sentences[0].post_id) == ("retraction", ("1",), "2")
    assert (bench.held("a"), bench.held("b")) == (["2", "3"], [])


def test_reposts_go_with_their_original_whichever_comes_first():
    bench = Bench()
    for post_id in (1, 2, 3):
        bench.post(post_id, repost_of="original", source="x")
    bench.turn()
    bench.delete("original", "mastodon")
    assert bench.turn() == []
    bench.delete("original", "x")
    bench.post(4, repost_of="original", source="x")
    [record] = bench.turn()
    assert (record.retracted, record.sentences, bench.held()) == (("1",), (), [])


def test_a_delete_that_comes_first_is_remembered_for_a_day(bench):
    bench.delete(9)
    bench.restart()
    bench.post(9)
    assert "9" not in bench.held()
    bench.turn(after=DAY + 1)
    bench.post(9)
    assert bench.held() == ["9"]


@pytest.mark.parametrize(("days", "retracted"), [(0, [("1",)]), (7, [("1",)]), (10, [])])
def test_a_quote_is_retracted_for_as_long_as_the_topic_keeps_it(bench, days, retracted):
    bench.posts(range(10, 16))
    bench.turn()
    bench.turn(after=days * DAY)
    bench.restart()
    bench.delete(1)
    assert [record.retracted for record in bench.turn()] == retracted


def test_a_last_summary_is_retracted_for_as_long_as_the_topic_holds_one_as_old(bench):
    bench.posts([7, 8, 9], "later")
    bench.turn()
    bench.processor.oldest_summary = bench.now
    for _ in range(2):
        bench.turn(after=50 * DAY)
        bench.restart()
    bench.delete(1)
    assert [record.retracted for record in bench.turn()] == [("1",)]
    bench.processor.oldest_summary = bench.now
    bench.turn(after=61)
    bench.delete(7)
    assert bench.turn() == []


def remove(bench, account, source=None, deleted=True):
    bench.feed(AccountRemoval(account=account, deleted=deleted, source=source))


@pytest.mark.parametrize("left_the_window", [False, True])
@pytest.mark.parametrize(
    "fields",
    [
        {"author": "gone"},
        {"author": "Name", "author_id": "gone"},
        {"author": "other", "repost_of": "0", "original_author": "Name", "original_author_id": "gone"},
        {"author": "other", "original_author": "gone"},
    ],
)
def test_a_removed_account_takes_its_posts_and_reposts_of_them(fields, left_the_window):
    bench = Bench()
    bench.post(1, text="secret", source="x", **fields)
    bench.posts([2, 3])
    bench.turn()
    bench.posts(range(4, 9) if left_the_window else ())
    bench.turn()
    bench.restart()
    for account, source in [("gone", "weibo"), ("Name", "x"), ("1", "x")]:
        remove(bench, account, source)
    assert bench.turn() == []
    remove(bench, "gone", "x")
    assert bench.turn()[0].retracted == ("1",)
    bench.turn(after=DAY / 2)
    bench.restart()
    bench.post("replayed", text="secret", source="x", **fields)
    bench.post(1, text="secret", source="x", edited=True)
    bench.commit()
    assert not is_stored(bench, "secret")


def test_an_account_that_returns_has_only_its_later_posts_accepted():
    bench = Bench()
    bench.post(1, author="back")
    remove(bench, "back")
    bench.post(2, author="back")
    bench.now -= 1
    remove(bench, "back", deleted=False)
    bench.post(3, author="back")
    bench.now += 2
    remove(bench, "back", deleted=False)
    bench.restart()
    for post_id in (1, 2, 3, 4):
        bench.post(post_id, author="back")
    assert bench.held() == ["4"]


def test_a_result_that_quotes_an_account_removed_meanwhile_is_never_published():
    bench = Bench()
    bench.post(1, author="gone")
    bench.posts([2, 3])
    bench.start()
    bench.posts(range(4, 9))
    remove(bench, "gone")
    assert bench.finish() == []


@pytest.mark.parametrize("edit", [{"edited": True}, {"edited_at": datetime(2026, 1, 1, tzinfo=UTC)}])
def test_an_edit_that_turns_quotable_off_retracts_the_post_and_its_reposts(edit):
    bench = Bench()
    bench.post(1, text="private", **edit)
    bench.post(2, text="private", repost_of="1")
    bench.post(3)
    bench.turn()
    bench.post(1, text="private", quotable=False, **edit)
    bench.post(4, text="private", repost_of="1")
    [record] = bench.turn()
    assert (record.retracted, record.sentences[0].post_id, record.window.posts) == (("1",), "3", 4)
    posts = Topic.of("a", bench.partition.windows["a"]).posts
    assert [post.id for post in posts if post.quotable] == ["3"]


def test_a_result_that_quotes_a_post_deleted_meanwhile_is_never_published():
    bench = Bench()
    bench.posts([1, 2, 3])
    bench.start()
    bench.delete(1)
    assert bench.finish() == []
    [record] = bench.turn()
    assert (record.revision, record.retracted, record.sentences[0].post_id) == (1, (), "2")


def test_a_retraction_goes_out_even_when_summarizing_fails(bench):
    bench.delete(1)
    bench.start()
    [record] = bench.finish(failing={"a"})
    assert (record.revision, record.retracted, record.sentences) == (2, ("1",), ())


def test_only_an_edit_or_a_later_edit_time_replaces_the_text(bench):
    def at(hour):
        return datetime(2026, 1, 1, hour, tzinfo=UTC)

    bench.post(1, "a b", text="repeat")
    assert bench.turn() == []
    bench.post(4, text="secret", repost_of="1")
    bench.post(1, "a c", text="second", edited_at=at(2))
    bench.post(1, "a b", text="first", edited_at=at(1))
    [record] = bench.turn()
    assert (record.sentences[0].text, record.retracted, record.window.posts) == ("second", ("1",), 4)
    assert (bench.held("b"), bench.held("c")) == ([], ["1"])
    assert not is_stored(bench, "secret")


def test_an_edit_that_drops_the_hashtag_retracts_the_quote(bench):
    bench.post(1, "", text="no hashtag now", edited=True)
    assert bench.turn()[0].retracted == ("1",)


def texts(bench, hashtag="a"):
    return [
        (post.source, post.text) for post in Topic.of(hashtag, list(bench.partition.windows[hashtag])).posts
    ]


def test_an_edit_without_a_source_replaces_the_only_post_with_its_id():
    bench = Bench()
    bench.post(1, text="secret", source="x")
    bench.posts([2, 3])
    bench.turn()
    bench.post(1, text="correction", edited=True)
    [record] = bench.turn()
    assert (record.sentences[0].text, record.sentences[0].source) == ("correction", "x")
    assert bench.held() == ["1", "2", "3"]
    assert not is_stored(bench, "secret")
    bench.delete(1, "x")
    assert bench.turn()[0].retracted == ("1",)


@pytest.mark.parametrize("sources", [["file-0a"], ["feed-0a"], ["x", "weibo"], ["x", None]])
def test_an_edit_without_a_source_leaves_a_doubtful_post_alone(sources):
    bench = Bench()
    for source in sources:
        bench.post(1, text="old", source=source)
    bench.post(1, text="new", edited=True)
    assert texts(bench) == [*((source, "old") for source in sources if source), (None, "new")]


def test_an_edit_without_a_source_leaves_a_namesake_under_another_hashtag_alone():
    bench = Bench()
    bench.post(1, "b", text="old", source="x")
    bench.post(1, "a", text="new", edited=True)
    assert (texts(bench, "a"), texts(bench, "b")) == ([(None, "new")], [("x", "old")])


def test_key_bigrams_of_a_deleted_post_are_neither_stored_nor_published():
    bench = Bench()
    for post_id, text in enumerate(["first", "hidden rumour", "Private matter", "plain fact"]):
        bench.post(post_id, text=text)
    assert len(bench.turn()[0].key_bigrams) == 3
    bench.delete(1)
    bench.commit()
    assert not is_stored(bench, "rumour")
    bench.start()
    bench.delete(2)
    assert [bigram.words for bigram in bench.finish()[0].key_bigrams] == [("plain", "fact")]


NAMING_POST_2 = {
    "support": Support(posts=3, authors=3, examples=(Example(post_id="2"),)),
    "replaces": Rival(text="words", post_id="2"),
    "disputed": Rival(text="words", post_id="2"),
}


@pytest.fixture(params=NAMING_POST_2)
def lines_also_name_post_2(request, monkeypatch):
    def summarize(posts):
        summary = first_post(posts)
        fields = {request.param: NAMING_POST_2[request.param]} if "2" in [post.id for post in posts] else {}
        return replace(summary, sentences=tuple(replace(line, **fields) for line in summary.sentences))

    monkeypatch.setattr("tests.service.bench.first_post", summarize)


@pytest.mark.parametrize("left_the_window", [False, True])
def test_whatever_is_cited_is_retracted(lines_also_name_post_2, bench, left_the_window):
    bench.posts(range(4, 10 if left_the_window else 6))
    bench.start(after=30)
    bench.start(after=30)
    bench.delete(2)
    assert citations(bench.partition.windows["a"].header.sentences) == [Citation("1")]
    published = bench.finish() + bench.turn()
    assert published[0].retracted == ("2",)
    assert not any(Citation("2") in citations(record.sentences) for record in published)


def test_an_edited_post_is_retracted_though_it_is_named_again(lines_also_name_post_2, bench):
    bench.post(2, text="other words", edited=True)
    [record] = bench.turn()
    assert Citation("2") in citations(record.sentences)
    assert record.retracted == ("2",)


@pytest.mark.parametrize(("field", "repeated"), [("support", ("2",)), ("replaces", ()), ("disputed", ())])
def test_a_deleted_id_is_repeated_unless_its_namesake_is_quoted(field, repeated):
    header = Header(retracted=("2",))
    line = Sentence(text="words", post_id="1", **{field: NAMING_POST_2[field]})
    assert header.take_retracted(quoted_ids([line], None)) == repeated


def test_the_live_page_drops_the_old_text_of_a_post_that_is_quoted_in_its_new_words():
    bench = Bench()
    bench.post(1, text="Ten dead")
    bench.posts([2, 3])
    history = RevisionHistory(*bench.turn())
    bench.post(1, text="Ten hurt", edited=True)
    history.add(*bench.turn())
    bench.post(4)
    history.add(*bench.turn(after=31))
    texts = [[line.text for line in record.sentences] for record in history.records()]
    assert texts == [["Ten hurt"], ["Ten hurt"], []]
    assert "dead" not in repr(history.records())


def test_a_line_whose_post_is_deleted_keeps_only_its_claim():
    support = Support(posts=2, authors=2, examples=(Example(post_id="1", author="a"), Example(post_id="2")))
    line = Sentence(
        text="words", post_id="1", author="a", url="https://example.org", claim="c", support=support
    )
    assert redact(line, {"1"}) == Sentence(
        text="", claim="c", support=replace(support, examples=support.examples[1:])
    )


def test_a_mute_retracts_a_post_that_only_a_headline_used():
    bench = Bench()
    bench.posts([1, 2])
    bench.post(3, author="loud")
    bench.start()
    snapshot, future = bench.workers.jobs.pop()
    topic = Topic.of("a", snapshot.entries)
    draft = replace(build_draft(topic, first_post(topic.posts)), headline=Headline(text="", post_ids=("3",)))
    future.set_result(Outcome(draft, 0))
    assert bench.finish()
    for expected in ([("3",)], []):
        retract_muted(bench.partition, Mutes(HashtagSettings(mute_author=("loud",))), bench.now)
        assert [record.retracted for record in bench.turn()] == expected


def test_a_repost_that_takes_an_edits_text_still_fits_a_message():
    bench = Bench()
    bench.post(2, " ".join(["a", *["\U00020000" * 280] * 499]), text="old", repost_of="1", source="x")
    bench.post(1, text="\x01" * 100_000, edited=True, source="x")
    bench.restart()
    assert bench.held() == ["2", "1"]
