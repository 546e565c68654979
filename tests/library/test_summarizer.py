import math
import os
import subprocess
import sys
import tracemalloc
from datetime import UTC, datetime
from typing import get_args

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.library.synthetic import STORIES, chatter, lines, mentions, posts, stories
from trlda import Post, Settings, Summarizer, UsageError, summarize
from trlda.methods import METHODS
from trlda.settings import MOST_SENTENCES, Method


def test_every_method_has_one_entry():
    assert list(METHODS) == list(get_args(Method))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("texts", "count"),
    [
        ([], 0),
        (["", "  "], 0),
        (["😀😀😀😀", "https://example.org/a", "#a #b @c"], 0),
        (["it is what it is", "and so on"], 0),
        (["The river closed the bridge."], 1),
        (["The river closed the bridge."] * 40, 1),
        (["The river closed the bridge.", "Volunteers filled sandbags overnight."], 2),
        (["河水淹没了大桥。"] * 3, 1),
    ],
)
def test_next_to_nothing_gives_a_short_summary(method, texts, count):
    summary = summarize(texts, method=method)
    assert len(summary.sentences) == count
    assert all(0 <= sentence.score <= 1 for sentence in summary.sentences)


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    st.lists(
        st.lists(st.sampled_from([*"ab, #@.!地震的…の😀", " river ", " 3 dead ", " buy sale ", " not "])).map(
            "".join
        )
    ),
    st.sampled_from(list(METHODS)),
    st.integers(1, 4),
)
def test_any_posts_give_finite_numbers(texts, method, authors):
    window = posts(texts, author=lambda number: str(number % authors))
    summary = summarize(window, method=method, previous=summarize(texts[::2]).sentences)
    assert all(0 <= sentence.score <= 1 and sentence.copies >= 1 for sentence in summary.sentences)
    assert all(math.isfinite(bigram.weight) for bigram in summary.key_bigrams)
    assert sum(summary.languages.values()) == len(texts)


@pytest.mark.parametrize(
    "choice", [{"method": method} for method in METHODS] + [{"lda": "gensim"}, {"tokenizer": "jieba"}]
)
def test_each_choice_finds_the_stories(choice):
    summary = summarize(posts(stories("zh", 20)), **choice)
    assert sum(bool(mentions(summary, marker)) for marker in STORIES["zh"]) >= 4
    assert summary.key_bigrams[0].weight == 1
    assert all("".join(bigram.words)[0] in "".join(stories("zh", 20)) for bigram in summary.key_bigrams)


def test_key_bigrams_are_spelt_as_written():
    summary = summarize(posts(["To the Northgate Shelters"] * 3))
    assert [bigram.words for bigram in summary.key_bigrams] == [("Northgate", "Shelters")]


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("Rescue boats are in the harbour, ferry crews say", {"Rescue boats", "ferry crews"}),
        ("救援直升机，医院的病房", {"救援 直升机"}),
        ("Boats in the harbour", {"Boats harbour"}),
    ],
)
def test_key_bigrams_that_span_a_gap_are_shown_last_of_all(text, phrases):
    summary = summarize(posts([text] * 3), candidate_share=1)
    assert {" ".join(bigram.words) for bigram in summary.key_bigrams} == phrases


def test_the_cache_changes_nothing_and_keeps_to_its_budget():
    english, chinese = posts(stories("en", 20) + chatter("en", 50)), posts(stories("zh", 20), start=500)
    windows = [english, english[20:] + chinese[:30], english[:10] + chinese, english]
    for budget in (0, 20_000, 1 << 20):
        summarizer = Summarizer(Settings(), cache_bytes=budget)
        summarizer.warm()
        for window in windows:
            assert summarizer.summarize(window) == summarize(window)
            assert summarizer.cached_bytes <= budget
    assert summarizer.cached_bytes > 20_000
    assert set(summarizer.stage_seconds) == {
        "text",
        "corpus",
        "claims",
        "textrank",
        "lda",
        "density",
        "selection",
    }


def test_the_cache_counts_the_memory_that_it_holds():
    summarizer = Summarizer()
    summarizer.summarize(stories("en", 5))
    tracemalloc.start()
    summarizer.summarize(chatter("en", 2000))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 0.8 < summarizer.cached_bytes / held < 1.3


def run(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | environment, capture_output=True, check=True
    )
    return done.stdout.decode().strip()


def test_another_process_gives_the_same_summary():
    expression = "ascii(trlda.summarize(s.stories('en', 30) + s.chatter('en', 99)))"
    code = f"import trlda, tests.library.synthetic as s; print({expression})"
    assert run(code, PYTHONHASHSEED="7") == ascii(summarize(stories("en", 30) + chatter("en", 99)))


def test_importing_the_package_loads_nothing_heavy():
    assert (
        run("import sys, trlda; print({'numpy', 'numba', 'jieba', 'rjieba'} & set(sys.modules))") == "set()"
    )


def test_a_repeated_id_counts_once_and_only_an_edit_replaces_it():
    first = Post("The river closed the old bridge.", id="1")
    other = Post("Volunteers filled sandbags overnight.", id="1")
    assert [(line.text, line.copies) for line in summarize([first, first, other]).sentences] == [
        (first.text, 1)
    ]
    assert lines(summarize([first, msgspec.structs.replace(other, edited=True)])) == [other.text]
    assert len(summarize([first, msgspec.structs.replace(other, source="weibo")]).sentences) == 2


def test_times_with_and_without_an_offset_and_plain_records_mix():
    text = "The river closed the old bridge."
    window = [
        {"text": text, "id": "undated"},
        Post(text, id="late", created_at=datetime(2024, 5, 2, tzinfo=UTC)),
        Post(text, id="early", created_at=datetime(2024, 5, 1)),
    ]
    assert summarize(iter(window)).sentences[0].post_id == "early"


@pytest.mark.parametrize(
    ("texts", "overrides", "message"),
    [
        ("one text", {}, "give a list"),
        ({"text": "a"}, {}, "give a list"),
        (type("Frame", (list,), {"columns": ["text"]})(["text"]), {}, "give its column"),
        (["a", 3], {}, "Post 1 is of type int"),
        ([Post("a", created_at="yesterday")], {}, "Post 0 is not a post record"),
        ([], {"settings": 5}, "as in sentences=5"),
        ([], {"sentences": "3"}, "sentences is '3'"),
        ([{"body": "a"}], {}, "Post 0 is not a post record"),
        ([], {"sentence": 3}, "no setting sentence"),
        ([], {"sentences": 0}, "sentences is 0"),
        ([], {"method": "best"}, "one of trlda, paper"),
        ([], {"damping": math.nan}, "damping is nan"),
        ([], {"language": "chinese"}, "ISO 639-1"),
        ([], {"dictionary": "missing.txt"}, "missing.txt"),
    ],
)
def test_a_mistake_is_named(texts, overrides, message):
    with pytest.raises(UsageError, match=message):
        summarize(texts, **overrides)


def test_rows_of_a_table_are_posts_and_empty_cells_are_none():
    rows = [
        None,
        math.nan,
        {"text": math.nan},
        {
            "text": "The bridge is closed",
            "id": np.int64(7),
            "author": math.nan,
            "created_at": "2024-05-01 10:00",
        },
        {"text": "The bridge is closed", "author": 12, "created_at": 1_800_000_000, "likes": 3},
        Post("The bridge is closed", created_at="2025-01-01T10:00:00Z"),
    ]
    [line] = summarize(rows, sentences=np.int64(2), seed=np.int64(1)).sentences
    assert (line.post_id, line.author, line.created_at, line.copies) == (
        "7",
        None,
        datetime(2024, 5, 1, 10),
        3,
    )


def test_the_longest_summary_of_the_largest_posts_fits_a_kafka_message():
    texts = ["，".join(chatter("zh", 7000, seed))[:100_000] for seed in range(3)]
    summary = summarize(texts, method="paper", similarity_limit=1e9, sentences=MOST_SENTENCES)
    assert len(summary.sentences) > 100
    assert len(msgspec.json.encode(summary)) / len(summary.sentences) * MOST_SENTENCES < 900_000
