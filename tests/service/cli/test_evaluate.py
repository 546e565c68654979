import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from consumer.cli.commands.evaluate import evaluate
from consumer.cli.commands.summarize import summarize
from trlda import Settings, UsageError

REFERENCES = {
    "OrrendaleFlood": ("en", "The River Tessle burst its banks.\nAbout 900 people have been evacuated.\n"),
    "雾栖县地震": ("zh", "雾栖县发生5.8级地震。\n地震已造成41人受伤，无人死亡。\n"),
}


@pytest.fixture
def topics(tmp_path):
    sample = (files("consumer") / "sample" / "posts.jsonl").read_text("utf-8").splitlines()
    for hashtag, (language, reference) in REFERENCES.items():
        folder = tmp_path / "topics" / language
        (folder / "references").mkdir(parents=True)
        (folder / "references" / "1.txt").write_text(reference, "utf-8")
        (folder / "posts.jsonl").write_text("\n".join(line for line in sample if hashtag in line), "utf-8")
        about = {"hashtag": hashtag, "language": language, "group": language}
        (folder / "topic.json").write_text(json.dumps(about), "utf-8")
    return tmp_path / "topics"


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


FACTS = {
    "facts": [{"fact": "There is a flood", "pattern": "river|flood"}, {"pattern": "volcano"}],
    "outdated": [{"fact": "Any line", "pattern": "."}],
}
FACT_FILE = FACTS | {"posts": "topics/en/posts.jsonl", "hashtag": "OrrendaleFlood", "language": "en"}


def write(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(content), "utf-8")


@pytest.mark.parametrize(
    ("name", "content", "folder"),
    [
        ("topics/en/facts.json", FACTS, "topics"),
        ("topics/en/topic.json", FACT_FILE, "topics"),
        ("facts/flood.json", FACT_FILE, "topics"),
        ("facts/flood.json", FACT_FILE, "topics/en"),
        ("facts/flood.json", FACT_FILE, "facts"),
    ],
)
def test_facts_are_scored_on_ten_lines_wherever_they_are_kept(topics, records, name, content, folder):
    write(topics.parent / name, content)
    mean = records(topics.parent / folder, method=("sumbasic",))[-1]
    assert (mean["topics_with_facts"], mean["scores"]["told"], mean["scores"]["outdated"]) == (1, 0.5, 10)


def test_facts_are_found_from_within_the_folder(topics, records, monkeypatch):
    write(topics.parent / "facts/flood.json", FACT_FILE)
    for folder in ("facts", "topics", "topics/en"):
        monkeypatch.chdir(topics.parent / folder)
        assert records(Path(), method=("sumbasic",))[-1]["topics_with_facts"] == 1


def test_a_method_is_scored_on_what_summarize_prints_and_facts_leave_rouge_alone(topics, records, capsys):
    before = records(topics / "en", method=("trlda",), seeds=1)[-1]["scores"]
    write(topics / "en/facts.json", FACTS)
    after = records(topics / "en", method=("trlda",), seeds=1)[-1]["scores"]
    summarize(str(topics / "en/posts.jsonl"), as_hashtag="OrrendaleFlood", json=True)
    lines = json.loads(capsys.readouterr().out)["sentences"]
    assert after["characters"] == sum(len(line["text"]) for line in lines)
    assert before.items() < after.items()


def test_the_table_has_only_the_columns_that_apply_and_says_who_labelled(topics, capsys):
    write(topics.parent / "facts/flood.json", FACT_FILE | {"labels": "model-labelled"})
    evaluate(topics.parent / "facts", method=("sumbasic",), settings=Settings(sentences=4))
    output = capsys.readouterr()
    assert output.out.startswith(
        "topics (topics: 1, with facts: 1)\n\n| method   | Told  | Outdated | Characters | FRESA |\n"
    )
    assert "| sumbasic | 0.500 | 4.0 " in output.out
    assert "The facts of 1 of 1 topics are model-labelled." in output.err


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"facts": []}, "flood.json has no fact"),
        ({"facts": ["a flood"]}, r"flood.json cannot be used.*facts\[0\]"),
        ({"facts": [{"fact": "a flood"}]}, "flood.json cannot be used.*`pattern`"),
        ({"facts": [{"pattern": "a"}, {"pattern": "(b"}]}, 'Pattern 2 of "facts" in .*flood.json is not a'),
        ({"outdated": [{"pattern": "a{99999999999999999999}"}]}, 'Pattern 1 of "outdated" .* is not a'),
        ({"outdated": [{"pattern": "dead|"}]}, "matches even an empty line"),
        ({"posts": "gone.jsonl"}, "flood.json should be in .*gone.jsonl"),
        ({"posts": "a\0"}, "flood.json cannot be used"),
        ({"language": "English"}, "flood.json .* two-letter"),
    ],
)
def test_a_faulty_fact_file_is_named(topics, change, complaint):
    write(topics.parent / "facts/flood.json", FACT_FILE | change)
    with pytest.raises(UsageError, match=complaint):
        evaluate(topics.parent / "facts")


@pytest.mark.parametrize(
    "names", [("facts/a.json", "facts/b.json"), ("topics/en/facts.json", "topics/en/topic.json")]
)
def test_two_lists_of_facts_for_one_topic_are_refused(topics, names):
    for name in names:
        write(topics.parent / name, FACT_FILE)
    with pytest.raises(UsageError, match=f"{names[0]} and .*{names[1]} each give"):
        evaluate(topics)
