import bz2
import gzip
import json
import subprocess
import sys

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

from tests.library.context import wiki
from tests.tools import wait_for
from trlda.context import Contextualizer, build_index
from trlda.context.wikipedia.vectors import Sample, Vectors
from trlda.errors import UsageError
from trlda.lang.en import ENGLISH

TOWN = "'''Tarnwick''' is the capital of [[Ostrania]].\n== History ==\nIt was a port."
XML = wiki.xml_dump(
    ("Old Tarnowick", "#REDIRECT [[Tarnwick]]", {"redirect": "Tarnwick"}),
    ("Quellan Docks", "#REDIRECT [[Tarnwick#History]]", {"redirect": "Tarnwick"}),
    ("Tarnwick", TOWN),
    ("Talk:Tarnwick", "Is it a capital?", {"ns": 1}),
    ("Velmora", "'''Velmora''' is one of these.\n{{disambiguation}}"),
    ("List of ports", "These are the ports of the country."),
)
SEARCH_DUMP = wiki.json_lines(
    [
        {"index": {"_id": "1"}},
        {
            "title": "Tarnwick",
            "namespace": 0,
            "opening_text": "Tarnwick is the capital of Ostrania.",
            "text": "Tarnwick is the capital of Ostrania. It was a port.",
            "redirect": [
                {"namespace": 0, "title": "Old Tarnowick"},
                {"namespace": 4, "title": "Quellan Docks"},
            ],
        },
        {"index": {"_id": "2"}},
        {
            "title": "Velmora",
            "namespace": 0,
            "text": "Velmora is one of these.",
            "template": ["Template:Disambiguation"],
        },
    ]
)


def titles(index, post):
    return [page.title for page in Contextualizer(index).for_post(post, "en").pages]


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress])
@pytest.mark.parametrize("dump", [XML, SEARCH_DUMP], ids=["xml", "search"])
def test_wikimedia_dumps(tmp_path, dump, pack):
    (tmp_path / "dump").write_bytes(packed := pack(dump.encode()))
    read = []
    tally = build_index([tmp_path / "dump"], "en", tmp_path / "index", on_bytes=read.append)
    assert (tally.pages, tally.redirects, tally.bad_rows, sum(read)) == (1, 1, 0, len(packed))
    assert titles(tmp_path / "index", "Visiting Old Tarnowick") == ["Tarnwick"]
    assert titles(tmp_path / "index", "Visiting Quellan Docks") == []
    assert Contextualizer(tmp_path / "index").editions["en"].body("Tarnwick") == "It was a port."


def test_a_dump_is_refused_when_its_header_or_its_text_is_in_another_language(tmp_path):
    index, dump = wiki.index_of(tmp_path, en=wiki.EN), tmp_path / "dump"

    def write(stated, pages):
        xml = wiki.xml_dump(*((f"Festival {n}", wiki.FR[0]["lead"]) for n in range(pages)))
        dump.write_text(xml.replace("<mediawiki", f'<mediawiki xml:lang="{stated}"'), "utf-8")

    for stated, pages in (("fr", 1), ("en", 20), ("en", 60)):
        write(stated, pages)
        with pytest.raises(UsageError, match=r"is in the language fr, not en\. Give --language fr"):
            build_index([dump], "en", index)
    assert titles(index, "A weekend in Tarnwick")[0] == "Tarnwick"
    assert build_index([dump], "fr", index).pages == 60  # The text overrules a wrong header.


def test_lists_and_disambiguation_pages_are_left_out(contextualizer):
    edition = contextualizer.editions["en"]
    assert [row["title"] for row in wiki.EN if not edition.article(row["title"])] == [
        "List of cities in Ostrania",
        "Heron",
    ]


def test_a_bad_row_is_reported_and_loses_nothing_else(tmp_path):
    dump = tmp_path / "dump.jsonl"
    dump.write_text(
        wiki.json_lines(wiki.EN[:1]) + '{"title": "cut\n{"text": "x"}\n' + wiki.json_lines(wiki.EN[1:2]),
        "utf-16",
    )
    tally = build_index([dump], "en", tmp_path / "index")
    assert (tally.pages, tally.bad_rows) == (2, 2)
    assert "line 2" in tally.first_problem


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "No article"),
        (b"title,text\na,b\n", "unlike a dump"),
        (b"<html></html>", "not a MediaWiki export"),
        (b'{"name": "x"}\n', "no `title`"),
        (XML.encode()[:-40], "cut short"),
        (gzip.compress(wiki.json_lines(wiki.EN).encode())[:-30], "cut short"),
    ],
)
def test_a_failed_build_leaves_the_old_index(tmp_path, content, message):
    index = wiki.index_of(tmp_path, en=wiki.EN)
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(UsageError, match=message):
        build_index([tmp_path / "bad"], "en", index)
    assert titles(index, "Visiting Tarnwick") == ["Tarnwick"]
    assert len(list(index.glob("en/build-*"))) == 1


def test_a_killed_build_harms_nothing_and_is_cleared_by_the_next(tmp_path):
    index = wiki.index_of(tmp_path, en=wiki.EN, zh=wiki.ZH)
    reader = Contextualizer(index)
    code = "import sys; from trlda.context import build_index; build_index(['-'], 'en', sys.argv[1])"
    with subprocess.Popen([sys.executable, "-c", code, index], stdin=subprocess.PIPE) as build:
        try:
            wait_for(lambda: len(list(index.glob("en/build-*/meta.json"))) == 2)
            with pytest.raises(UsageError, match="Another `trlda index`"):
                wiki.index_of(tmp_path, en=wiki.EN)
        finally:
            build.kill()
    assert titles(index, "Visiting Tarnwick") == ["Tarnwick"]

    wiki.index_of(tmp_path, en=wiki.EN[:1])
    assert len(list(index.glob("en/build-*"))) == 1
    assert titles(index, "Visiting Tarnwick") == []
    assert set(Contextualizer(index).editions) == {"en", "zh"}
    assert reader.for_post("Visiting Tarnwick", "en").pages[0].title == "Tarnwick"


def test_a_missing_damaged_or_newer_index_is_named(tmp_path):
    with pytest.raises(UsageError, match="no index in"):
        Contextualizer(tmp_path)
    index = wiki.index_of(tmp_path, en=wiki.EN)
    next(index.glob("en/build-*/vectors.npy")).unlink()
    with pytest.raises(UsageError, match="damaged"):
        Contextualizer(index)
    (index / "en/index.json").write_text(json.dumps({"version": 99}))
    with pytest.raises(UsageError, match="format version 99"):
        Contextualizer(index)


@pytest.mark.parametrize("binary", [False, True])
def test_word2vec_files(tmp_path, binary):
    given = KeyedVectors(2)
    given.add_vectors(["the", "films", "cinema", "river"], np.array([[1, 1], [3, 0], [2, 0], [0, 1]]))
    given.save_word2vec_format(str(tmp_path / "vectors"), binary=binary)
    (tmp_path / "dump").write_text(wiki.json_lines(wiki.EN))
    build_index([tmp_path / "dump"], "en", tmp_path / "index", vectors=tmp_path / "vectors")
    direction = Contextualizer(tmp_path / "index").editions["en"].vectors.direction
    assert [direction(["film"]) @ direction([term]) for term in ("cinema", "river", "unknown")] == [1, 0, 0]


def test_fasttext_models_and_other_files(tmp_path):
    model = FastText([["film", "river"]] * 5, vector_size=4, bucket=10, workers=1)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    expected = model.wv.get_vector("film", norm=True)
    assert Vectors.read(tmp_path / "model.bin", ENGLISH).direction(["film"]) == pytest.approx(
        expected, abs=1e-5
    )
    (tmp_path / "notes").write_text("no vectors here\n")
    with pytest.raises(UsageError, match="not a fastText or word2vec file"):
        Vectors.read(tmp_path / "notes", ENGLISH)


def test_the_sample_is_bounded_and_drawn_from_the_whole_dump():
    sample = Sample()
    for number in range(40_000):
        sample.add([number] * 200)
    assert (len(sample.pages), len(sample.pages[0])) == (10_000, 100)
    assert np.mean([page[0] for page in sample.pages]) == pytest.approx(20_000, rel=0.03)
