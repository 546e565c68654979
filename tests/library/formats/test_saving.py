"""The same dump gives the same posts, however it was saved."""

import bz2
import csv
import gzip
import io
import lzma
import sys
import zipfile

import pytest

from tests.library.formats.dumps import FIXTURES, TEXT_FIXTURES, bad_places, read, texts
from trlda.errors import UsageError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SAVINGS = {
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "ansi": lambda text: text.encode("gb18030" if max(text) > "\u4e00" else "cp1252"),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode(), preset=0),
    "zstd in two frames": lambda text: zstd.compress(text[:9].encode()) + zstd.compress(text[9:].encode()),
}
TABLES = {
    "title": lambda rows: [["Tweets"], ["Exported in May", ""], [], *rows],
    "empty rows": lambda rows: [each for row in rows for each in (row, [], [""] * len(row))],
    "header again": lambda rows: [*rows[:2], rows[0], *rows[2:]],
    "upper case": lambda rows: [
        [name.upper().replace("_", " ") for name in row] if row == rows[0] else row for row in rows
    ],
    "index column": lambda rows: [[str(number or ""), *row] for number, row in enumerate(rows)],
    "reversed columns": lambda rows: [row[::-1] for row in rows],
    "empty columns": lambda rows: [["", *row, "", ""] for row in rows],
}


@pytest.mark.parametrize("path", TEXT_FIXTURES, ids=lambda path: path.name)
@pytest.mark.parametrize("saving", SAVINGS)
def test_encoding_line_ending_compression_and_name_change_nothing(path, saving, save):
    assert read(save("dump", SAVINGS[saving](path.read_text("utf-8")))) == read(path)


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.csv")), ids=lambda path: path.name)
@pytest.mark.parametrize("change", TABLES)
def test_what_spreadsheets_do_to_a_table_changes_nothing(path, change, save):
    rows = list(csv.reader(io.StringIO(path.read_text("utf-8"))))
    for delimiter in ",;\t":
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(TABLES[change](rows))
        assert read(save("saved.csv", text.getvalue())) == read(path)


def test_a_workbook_is_known_by_its_content(save):
    workbook = FIXTURES / "super-topic.xlsx"
    assert read(save("renamed.xls", workbook.read_bytes())) == read(FIXTURES / "super-topic.xls")
    assert read(save("packed.gz", gzip.compress(workbook.read_bytes()))) == read(workbook)


def test_only_the_tweets_of_an_account_archive_are_read(tmp_path):
    with zipfile.ZipFile(tmp_path / "archive.zip", "w") as archive:
        archive.write(FIXTURES / "tweets.js", "data/tweets.js")
        archive.writestr("data/direct-messages.json", '[{"text": "private"}]')
    assert read(tmp_path / "archive.zip") == read(FIXTURES / "tweets.js")


@pytest.mark.parametrize("compress", [gzip.compress, lzma.compress, zstd.compress])
def test_an_archive_cut_short_gives_what_it_holds_and_says_so(compress, save):
    lines = "".join(f'{{"text": "post {number**3}"}}\n' for number in range(12_000))
    events = read(save("cut", compress(lines.encode())[:-200]))
    assert texts(events)[:3] == ["post 0", "post 1", "post 8"]
    assert events[-1].reason == "damaged"


def test_one_bad_byte_costs_only_its_line(save):
    content = '{"text": "大桥通车"}\n'.encode() + b'{"text": "\xff"}\n' + '{"text": "café"}\n'.encode()
    events = read(save("posts.jsonl", content))
    assert (texts(events), bad_places(events)) == (["大桥通车", "café"], ["line 2"])


def test_encoding_can_be_overruled(save):
    path = save("posts.txt", "大橋恢復通車\n".encode("big5"))
    assert texts(read(path, encoding="big5")) == ["大橋恢復通車"]
    with pytest.raises(UsageError, match="'klingon' is unknown"):
        read(path, encoding="klingon")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (bytes(range(256)) * 8, "not JSON, a table or plain text"),
        (b"<!DOCTYPE html><p>Please log in</p>", "not JSON, a table or plain text"),
        (b"PK\x03\x04 and no more", "cut short or damaged"),
        (b"\xd0\xcf\x11\xe0 and no more", "not a workbook"),
        (b'{"words": "a", "when": 1}\n', "keys are 'words', 'when'; name the text with --text-field"),
    ],
)
def test_a_file_that_is_no_dump_is_refused(content, message, save):
    with pytest.raises(UsageError, match=message):
        read(save("file", content))
