import json
from types import SimpleNamespace

from consumer.kafka.dead_letters import dead_letter
from trlda.formats.decode import decode


def test_the_letter_for_a_huge_message_is_small_and_says_where_it_is():
    value = json.dumps([{"id": "1", "text": "a" * 95_000, "edited": True}] * 100).encode()
    record = SimpleNamespace(topic="posts", partition=2, offset=7, value=value)
    letter = dead_letter(record, *decode(value))
    assert len(letter) < 2_000
    expected = {"reason": "too_large", "offset": 7, "value_bytes": len(value), "truncated": True}
    assert expected.items() <= json.loads(letter).items()
