from datetime import UTC, datetime
from itertools import permutations

import numpy as np
import pytest

from trlda import Post, UsageError
from trlda.inputs import oldest_first

NOON = datetime(2020, 5, 18, 12, tzinfo=UTC)
NAMES = ("id", "author", "repost_of", "original_author", "author_id", "original_author_id", "canonical_id")
TIMES = ("created_at", "edited_at", "original_created_at")


@pytest.mark.parametrize("number", [7, np.int64(7), 7.0, "7"])
@pytest.mark.parametrize("no", [False, np.False_, 0, 0.0, "false"])
def test_a_row_may_have_every_field_as_a_table_types_it(number, no):
    row = {"text": "a", "quotable": no, "edited": no}
    row |= dict.fromkeys(NAMES, number) | dict.fromkeys(TIMES, "2020-05-18 12:00+00:00")
    assert oldest_first([row]) == [
        Post("a", quotable=False, **dict.fromkeys(NAMES, "7"), **dict.fromkeys(TIMES, NOON))
    ]


def test_empty_cells_leave_the_defaults():
    assert oldest_first([dict.fromkeys(Post.__struct_fields__, float("nan")) | {"text": "a"}]) == [Post("a")]


def test_an_id_that_lost_digits_as_a_float_is_refused():
    with pytest.raises(UsageError, match="author_id"):
        oldest_first([{"text": "a", "author_id": 1.9e18}])


def test_a_retweets_prefix_names_its_writer():
    text = "RT @a: RT @b: words"
    given = [text, Post(text), {"text": text}, Post(text, original_author="c")]
    assert [post.original_author for post in oldest_first(given)] == ["b", "b", "b", "c"]


def test_one_status_from_two_servers_counts_once_with_its_newest_text():
    copies = [Post("old", id, canonical_id="uri") for id in "12"]
    for order in permutations([*copies, Post("old", "uri"), Post("new", "2", edited=True)]):
        assert [post.text for post in oldest_first(order)] == ["new"]


@pytest.mark.parametrize("edited", [True, False])
def test_a_post_that_became_unquotable_takes_its_reposts_along(edited):
    given = [Post("a", "1"), Post("a", "2", repost_of="1"), Post("a", "1", edited=edited, quotable=False)]
    for order in permutations(given):
        assert [post.quotable for post in oldest_first(order)] == [False, False]


def test_an_edit_may_lift_a_warning():
    for order in permutations([Post("a", "1", quotable=False), Post("b", "1", edited=True)]):
        assert [post.quotable for post in oldest_first(order)] == [True]
