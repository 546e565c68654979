import pytest

from tests.library.context import wiki
from tests.library.context.compression.graphs import BRIDGE
from trlda.context.protocol.__main__ import run
from trlda.errors import UsageError


def test_each_step_is_scored_by_itself(tmp_path):
    files = {
        "wikipedia/en.jsonl": wiki.EN,
        "retrieval/posts.jsonl": [
            {"text": "At the #VelmoraFilmFestival", "gold": ["Velmora Film Festival"]},
            {"text": "Walking along the Tarnwick Wall", "gold": ["Apple"]},
            {"text": "Flying to Quellan", "gold": ["Quellan"]},
        ],
        "compression/en.jsonl": [{"sentences": BRIDGE, "references": ["Heavy rain closed the bridge."]}],
    }
    for name, rows in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(wiki.json_lines(rows))
    rows = {row["step"]: row for row in run(tmp_path)}
    assert rows["compression"]["rouge1"] == 1 and rows["compression"]["length"] < 0.8
    assert (rows["retrieval"]["posts"], rows["retrieval"]["first"]) == (2, 0.5)
    assert rows["summarization"]["fresa"] == 1
    assert [rows["end to end"][key] for key in ("answers", "right", "answers_when_absent")] == [1, 0.5, 0]


def test_a_folder_without_data_is_named(tmp_path):
    with pytest.raises(UsageError, match="has no retrieval"):
        list(run(tmp_path))
