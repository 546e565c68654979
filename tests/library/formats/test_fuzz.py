"""Seeded fuzzing. Real records with parts replaced reach far deeper than random bytes do."""

import copy
import json
import os
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.library.formats.dumps import EVENTS, FIXTURES, read
from trlda.errors import UsageError
from trlda.formats.checks import checked
from trlda.formats.decode import decode, encode
from trlda.formats.events import Record, Retraction, Unreadable
from trlda.formats.options import ReadOptions
from trlda.formats.platforms.detect import read_value
from trlda.formats.times import parse_time
from trlda.post import Post

fuzz = settings(derandomize=True, deadline=None, max_examples=int(os.environ.get("FUZZ_EXAMPLES", "300")))

FILES = [path.read_bytes() for path in sorted([*FIXTURES.iterdir(), *EVENTS.iterdir()])]
RECORDS = [
    *(
        json.loads(line)
        for path in sorted([*FIXTURES.glob("*.jsonl"), *EVENTS.glob("*.jsonl")])
        for line in path.read_bytes().splitlines()
    ),
    *(json.loads(path.read_bytes()) for path in sorted(FIXTURES.glob("*.json"))),
    dict.fromkeys(Post.__struct_fields__) | {"text": "words", "id": "1"},
]
ODD = [
    "",
    " ",
    "#",
    "# #",
    "\ud800",
    "1e999",
    "²",
    "٣",
    "4.8E+15",
    "https://x",
    "<p>&#xD800;",
    "['",
    "9999-12-31T23:59:59-23:59",
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12) | st.sampled_from(ODD),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "text", "data"]), inner)
    ),
    max_leaves=4,
)


def slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def assert_sound(events):
    for event in events:
        if isinstance(event, Record):
            assert decode(encode(event)) == [event]
        if isinstance(event, Post):
            assert event.created_at is None or event.created_at.utcoffset() is not None
            assert event.url is None or event.url.lower().startswith(("http://", "https://"))


@fuzz
@given(st.sampled_from(RECORDS), st.lists(st.tuples(st.integers(0, 200), VALUES), min_size=1, max_size=4))
def test_records_with_values_of_any_type(record, changes):
    record = copy.deepcopy(record)
    for number, value in changes:
        places = list(slots(record))
        parent, key = places[number % len(places)]
        parent[key] = copy.deepcopy(value)
    # Without the net that `decode` has, so that a reader that raises fails the test.
    unguarded = [checked(event) for event in read_value(record, ReadOptions())]
    events = decode(json.dumps(record).encode())
    assert 0 < len(events) <= len(unguarded)
    assert_sound(events)


@fuzz
@given(
    st.sampled_from(FILES),
    st.lists(
        st.tuples(
            st.integers(0, 6_000),
            st.integers(0, 30),
            st.binary(max_size=3)
            | st.sampled_from([b'"', b"\n", b"\r", b",", b"\t", b"{", b"]", b"\\", b"\0"]),
        ),
        max_size=4,
    ),
)
def test_damaged_files(tmp_path_factory, content, changes):
    for position, length, inserted in changes:
        position %= len(content) + 1
        content = content[:position] + inserted + content[position + length :]
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_bytes(content)
    assert_sound(decode(content))
    with suppress(UsageError):
        assert_sound(read(path))


@fuzz
@given(
    st.lists(st.sampled_from([*"0129-/.:+ TZ年月日", "2020", "12", "31", "May", "PM", "UTC"]), max_size=16)
)
def test_times_are_aware_or_none(pieces):
    moment = parse_time("".join(pieces))
    assert moment is None or moment.utcoffset() is not None


@fuzz
@given(st.lists(st.sampled_from([b"\0\0\0\0\1", b"\xff", b"481", b"{", b"}", b'"', b'"id":', b"Struct{id="])))
def test_a_null_value_is_one_delete_or_one_refusal(pieces):
    (event,) = decode(None, b"".join(pieces))
    assert isinstance(event, Retraction | Unreadable)
    assert_sound([event])
