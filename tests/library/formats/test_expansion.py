"""Small inputs that expand enormously are refused, within a cap on memory and time."""

import gzip
import io
import json
import subprocess
import sys
import zipfile

import pytest

from tests.library.formats.dumps import FIXTURES, read, texts
from trlda.errors import UsageError
from trlda.formats import limits
from trlda.formats.decode import decode
from trlda.post import Post

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (600 << 20, 600 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from trlda.errors import UsageError
from trlda.formats.dumps import read_dumps
from trlda.formats.options import ReadOptions
try:
    for event in read_dumps(sys.argv[1:], ReadOptions()):
        print(getattr(event, "text", None) or event.detail)
except UsageError as error:
    print(error)
"""


def read_capped(path):
    done = subprocess.run([sys.executable, "-c", CAPPED, path], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def workbook_with(row):
    with zipfile.ZipFile(FIXTURES / "super-topic.xlsx") as workbook:
        parts = {name: workbook.read(name) for name in workbook.namelist()}
    return zipped(
        {name: part.replace(b"</sheetData>", row + b"</sheetData>") for name, part in parts.items()}
    )


def test_a_message_past_its_bytes_is_refused_unread():
    edit = {"id": "1", "text": "a" * 95_000, "edited": True}
    (refusal,) = decode(json.dumps([edit] * 1_300).encode())
    assert (refusal.reason, "8,388,608 bytes" in refusal.detail) == ("too_large", True)
    assert len(decode(json.dumps([edit] * 80).encode())) == 80


def test_a_message_may_hold_only_so_many_events():
    page = [{"text": "a"}] * limits.MAX_MESSAGE_EVENTS
    assert decode(json.dumps(page).encode()) == [Post("a")] * len(page)
    (refusal,) = decode(json.dumps([*page, {"text": "a"}]).encode())
    assert (refusal.reason, "10,000 posts" in refusal.detail) == ("too_large", True)


@pytest.mark.parametrize(
    ("start", "end"),
    [(b"[", b'[]]\n{"text": "after"}\n'), (b'[\n{"data": [', b'[]]},\n{"text": "after"}]')],
    ids=["a line", "an element"],
)
def test_millions_of_empty_arrays_cost_only_their_own_record(save, start, end):
    refusal, *rest = read_capped(
        save("a.json.gz", gzip.compress(start + b"[]," * 15_000_000 + end, 1))
    ).splitlines()
    assert "8,000,000 commas and brackets" in refusal
    assert rest == ["after"]


def test_a_page_of_many_pieces_is_still_read_whole(save):
    page = {"posts": [{"text": f"post {number} " + "a" * 100} for number in range(20_000)]}
    assert len(texts(read(save("a.json", json.dumps([page, {"text": "after"}], indent=1))))) == 20_001


def test_zips_inside_zips(save):
    content = b'{"text": "words"}'
    for depth in range(1, 601):
        content = zipped({"a.json": content})
        if depth == limits.MAX_NESTED_ARCHIVES:
            assert texts(read(save("a.zip", content))) == ["words"]
    assert "unpack them first" in read_capped(save("a.zip", content))


@pytest.mark.parametrize("cell", ["Z1048576", "XFD1048576"])
def test_a_stray_cell_far_from_the_rest_is_named(save, cell):
    content = workbook_with(f'<row r="1048576"><c r="{cell}"><v>1</v></c></row>'.encode())
    assert f"reaches to {cell}; delete the stray cells" in read_capped(save("a.xlsx", content))


def test_a_far_cell_that_is_only_formatted_is_no_matter(save):
    content = workbook_with(b'<row r="1048576"><c r="Y1048576" s="0"></c><c r="Z1048576" s="0"/></row>')
    assert read_capped(save("a.xlsx", content)) == read_capped(FIXTURES / "super-topic.xlsx")


def test_a_members_name_cannot_put_control_codes_in_an_error(save):
    with pytest.raises(UsageError, match="has no column of text") as refusal:
        read(save("a.zip", zipped({"\x9b2J\u202e.csv": "a,b\n1,2\n"})))
    assert str(refusal.value).isprintable()
