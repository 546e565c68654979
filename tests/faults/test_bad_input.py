"""Good posts on either side of a bad record get through."""

import base64
import json
import random
import subprocess

import pytest

from tests.faults.rig import QUICK, Rig
from tests.faults.workload import post, posts
from tests.tools import require, wait_for

BAD = {
    b"{broken": "json",
    b"null": "invalid",
    b'{"text": "\xff\xfe #bad"}': "encoding",
    b'{"text": ["#bad"]}': "invalid",
    b'{"text": "#bad", "hashtags": 7}': "invalid",
    b"[" * 100_000: "too_deep",
    json.dumps({"text": "#bad " + "x" * 100_000}).encode(): "too_large",
    json.dumps({"text": " ".join(f"#bad{number}" for number in range(501))}).encode(): "too_large",
    base64.b64encode(random.Random(0).randbytes(750_000)): "json",
}


@pytest.fixture(scope="module")
def rig(broker, tmp_path_factory):
    with Rig(broker.address, tmp_path_factory.mktemp("bad"), **QUICK) as made:
        made.create_topics().start().ready()
        yield made


def letters(rig, partition):
    found = (json.loads(record.value) for record in rig.read(rig.kafka.dead_letters_topic))
    return sorted((each for each in found if each["partition"] == partition), key=lambda each: each["offset"])


def holds(count):
    return lambda record: record["window"]["posts"] == count


def test_bad_records_become_dead_letters(rig):
    good = posts(range(len(BAD) + 1), "mixed")
    rig.send([good[0], *(each for pair in zip(BAD, good[1:], strict=True) for each in pair)], partition=0)
    rig.producer.send(rig.kafka.posts_topic, b"", partition=0)
    rig.send([b'{"text": "half a character \\ud83d #other"}', post(50, "mixed")], partition=0)
    rig.summary("mixed", holds(len(good) + 1))
    found = letters(rig, 0)[: len(BAD) + 1]
    assert [(each["offset"], each["reason"]) for each in found] == [
        *((2 * index + 1, reason) for index, reason in enumerate(BAD.values())),
        (2 * len(BAD) + 1, "empty"),
    ]
    for letter, value in zip(found, BAD, strict=False):
        assert value.startswith(base64.b64decode(letter["value"]))
        assert (letter["truncated"], letter["value_bytes"]) == (len(value) > 900_000, len(value))
    assert "bad" not in rig.instances[0].log


def test_a_header_name_that_is_not_utf8_amid_a_compressed_batch(rig):
    class Name(str):
        def encode(self, *_):
            return b"\xff\xfe"

    for number in range(11):
        headers = [(Name("xx"), b"1")] if number == 5 else [("fine", b"1")]
        rig.producer.send(
            rig.kafka.posts_topic, json.dumps(post(number, "header")).encode(), None, headers, 1
        )
    rig.summary("header", holds(10))
    [letter] = letters(rig, 1)
    assert (letter["offset"], letter["reason"]) == (5, "bad_header")
    assert json.loads(base64.b64decode(letter["value"])) == post(5, "header")


@pytest.mark.parametrize("codec", ["none", "gzip", "snappy", "lz4", "zstd"])
def test_kcat_in_every_codec(rig, codec):
    require("kcat")
    lines = "".join(json.dumps(each) + "\n" for each in posts(range(20), codec))
    command = ["kcat", "-b", rig.address, "-P", "-t", rig.kafka.posts_topic, "-p", "2", "-z", codec]
    subprocess.run(command, input=lines, text=True, check=True, timeout=60)
    rig.summary(codec, holds(20))


def test_the_largest_posts_fit_every_topic_and_hold_up_no_other_hashtag(rig):
    chance = random.Random(0)
    texts = [
        "again " * 16_000,
        "https://example.org/a" * 4_700,
        "#" * 99_000,
        "[" * 99_000,
        "\x01" * 99_000,
        *("".join(chr(chance.randrange(0x20000, 0x2A000)) for _ in range(99_000)) for _ in range(25)),
    ]
    large = [{"id": f"l{index}", "text": text, "hashtags": ["large"]} for index, text in enumerate(texts)]
    wide = {"id": "wide", "text": texts[-1], "hashtags": [f"wide{number}" for number in range(100)]}
    rig.send([json.dumps(each, ensure_ascii=False).encode() for each in (*large, wide)], partition=2)
    rig.send(posts(range(10), "small"), partition=2)
    rig.summary("small")
    wait_for(lambda: sum(each["window"]["new_posts"] for each in rig.summaries("large")) == 30, 120)
    assert rig.summaries("large")[-1]["window"]["posts"] < 25
    assert rig.instances[0].metric("trlda_reconnects_total") == 0


def test_a_post_too_large_for_its_hashtags_is_a_dead_letter(broker, tmp_path):
    long = {"text": "words", "hashtags": [f"{number}" + "\U00020000" * 277 for number in range(500)]}
    wide = {"text": "雨" * 100_000, "hashtags": [f"wide{number}" for number in range(500)]}
    with Rig(broker.address, tmp_path, **QUICK | {"partitions": 1}) as rig:
        instance = rig.create_topics().start().ready()
        rig.send(
            [
                *(json.dumps(each, ensure_ascii=False).encode() for each in (long, wide)),
                *posts(range(10), "small"),
            ]
        )
        rig.summary("small")
        assert [each["reason"] for each in letters(rig, 0)] == ["too_large"] * 2
        assert instance.metric("trlda_reconnects_total") == 0


def test_a_foreign_record_on_the_internal_topic_is_a_dead_letter(rig):
    rig.producer.send(rig.kafka.by_hashtag_topic, b'{"text": "wrong topic"}', partition=2).get(30)
    assert wait_for(lambda: letters(rig, 2))[0]["reason"] == "foreign_record"
    rig.drained()
