import json

import pytest

from tests.library.formats.dumps import bad_places, read, texts
from trlda.formats.containers import json_files

RECORDS = [{"id": f"p{number}", "text": f'post "{number}" \\ é', "n": [1.5e3, True]} for number in range(40)]
LINES = [json.dumps(record) for record in RECORDS]
LAYOUTS = {
    "lines": "\n".join(LINES),
    "array": json.dumps(RECORDS),
    "indented array": json.dumps(RECORDS, indent=2),
    "an element a line": "[\n" + ",\n".join(LINES) + "\n]",
    "indented objects": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "run together": "".join(LINES),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("chunk", [1, 7, 1 << 18])
def test_a_broken_record_costs_only_itself_wherever_the_buffer_ends(layout, chunk, save, monkeypatch):
    monkeypatch.setattr(json_files, "_CHUNK", chunk)
    expected = [record["text"] for record in RECORDS]
    assert texts(read(save("whole", LAYOUTS[layout]))) == expected
    events = read(save("broken", LAYOUTS[layout].replace('"p7"', '"p7')))
    assert texts(events) == expected[:7] + expected[8:]
    assert len(bad_places(events)) == 1


@pytest.mark.parametrize(
    "content",
    [
        '["a", "b"]',
        '{"n": {"0": 1, "1": 2}, "text": {"0": "a", "1": "b"}}',
        '{"posts": [{"text": "a"}, {"text": "b"}], "message": "ok"}',
        '[{"text": "a"}]\n[{"text": "b"}]',
    ],
)
def test_other_wrappings(content, save):
    assert texts(read(save("dump", content))) == ["a", "b"]


def test_bad_lines_are_reported_by_number(save):
    lines = [
        'xt": "tail"}',
        '{"text": "a"}',
        "",
        "null",
        '{"a":' * 50_000,
        '{"text": "\\ud800"}',
        '{"text": "b", "n": NaN}',
    ]
    events = read(save("dump.jsonl", "\n".join(lines)))
    assert (texts(events), bad_places(events)) == (["a", "b"], ["line 1", "line 4", "line 5", "line 6"])


def test_a_line_past_the_limit_is_skipped(save, monkeypatch):
    monkeypatch.setattr(json_files, "MAX_RECORD_CHARACTERS", 50)
    events = read(save("dump", f'{{"text": "{"a" * 200}"}}\n{{"text": "b"}}\n'))
    assert (events[0].reason, texts(events)) == ("too_large", ["b"])
