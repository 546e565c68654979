import json
import subprocess
import sys
from importlib.resources import files

import pytest

from consumer.cli.commands.evaluate import evaluate
from trlda import UsageError

REFERENCES = {
    "OrrendaleFlood": ("en", "The River Tessle burst its banks.\nAbout 900 people have been evacuated.\n"),
    "雾栖县地震": ("zh", "雾栖县发生5.8级地震。\n地震已造成41人受伤，无人死亡。\n"),
}


@pytest.fixture
def topics(tmp_path):
    sample = (files("consumer") / "sample" / "posts.jsonl").read_text("utf-8").splitlines()
    for hashtag, (language, reference) in REFERENCES.items():
        folder = tmp_path / language
        (folder / "references").mkdir(parents=True)
        (folder / "references" / "1.txt").write_text(reference, "utf-8")
        (folder / "posts.jsonl").write_text("\n".join(line for line in sample if hashtag in line), "utf-8")
        about = {"hashtag": hashtag, "language": language, "group": language}
        (folder / "topic.json").write_text(json.dumps(about), "utf-8")
    return tmp_path


@pytest.fixture
def records(capsys):
    def run(folder, **options):
        evaluate(folder, json=True, **options)
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_every_method_is_scored_and_ours_beats_chance(topics, records):
    means = {row["method"]: row for row in records(topics, seeds=2) if row["group"] == "mean"}
    assert {name: row["seeds"] for name, row in means.items()} == {
        **dict.fromkeys(["trlda", "paper", "paper-os", "paper-mi", "random"], 2),
        **dict.fromkeys(["hybrid-tfidf", "textrank", "sumbasic"], 1),
    }
    assert means["trlda"]["scores"]["r1_f"] > means["random"]["scores"]["r1_f"]
    assert means["random"]["deviations"]["fresa"] > 0


def test_a_sweep_changes_the_setting(topics, records):
    rows = [row for row in records(topics / "en", vary=("overlap-weight",), seeds=1) if row["group"] == "en"]
    assert [row["varied"] for row in rows] == [{"overlap_weight": step / 10} for step in range(11)]
    assert rows[0]["scores"] != rows[-1]["scores"]


def test_flags_reach_the_methods_and_the_table_is_markdown(topics):
    command = [sys.executable, "-c", "from consumer.cli.app import main; main()", "evaluate", topics]
    output = subprocess.check_output([*command, "--method", "sumbasic", "--words", "1"], text=True)
    assert "mean (topics: 2)" in output
    assert "| sumbasic | 0.000 |" in output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_reference_saved_on_windows_scores_the_same(topics, records, encoding):
    expected = records(topics / "zh", method=("sumbasic",))
    text = REFERENCES["雾栖县地震"][1].replace("\n", "\r\n\r\n")
    (topics / "zh/references/1.txt").write_bytes(text.encode(encoding))
    assert records(topics / "zh", method=("sumbasic",)) == expected


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("topic.json", "{", "topic.json cannot be used"),
        ("topic.json", '{"hashtag": "a"}', "`language`"),
        ("topic.json", '{"hashtag": "a", "language": "English"}', "two-letter"),
        ("topic.json", '{"hashtag": "a", "language": "ｚｈ"}', "two-letter"),
        ("topic.json", '{"hashtag": "#", "language": "en"}', "hashtag .* is empty"),
        ("topic.json", '{"hashtag": "a", "language": "en", "group": "mean"}', "other than mean"),
        ("references/1.txt", "\n", "1.txt is empty"),
        ("posts.jsonl", "", "posts.jsonl"),
    ],
)
def test_a_faulty_topic_is_named(topics, name, content, complaint):
    (topics / "en" / name).write_text(content, "utf-8")
    with pytest.raises(UsageError, match=complaint):
        evaluate(topics)


def test_a_folder_without_topics_says_what_is_wanted(tmp_path):
    with pytest.raises(UsageError, match=r"no topic in .* topic\.json"):
        evaluate(tmp_path / "missing")
