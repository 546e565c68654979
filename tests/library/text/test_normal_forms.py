import json
import time
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trlda import summarize
from trlda.formats.decode import decode
from trlda.text.normal_forms import normal_form

FORMS = ["NFC", "NFD", "NFKC", "NFKD"]


@given(st.sampled_from(FORMS), st.text("ae \u0301\u0323\uff76\uff9e\u1100\u1161字😀", max_size=30))
def test_a_long_text_without_long_runs_of_marks_is_normalized_as_usual(form, word):
    text = f"{word} " * 600
    assert normal_form(form, text) == unicodedata.normalize(form, text)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("marks", ["\u0301\u0323", "\u0301\uff9e", "\u0344\u0f73"])
def test_marks_out_of_order_take_linear_time(form, marks):
    started = time.process_time()
    assert len(normal_form(form, "a" + marks[0] * 49_950 + marks[1] * 49_950)) > 99_000
    assert time.process_time() - started < 0.5


def test_such_marks_hold_up_neither_reading_nor_summarizing():
    marks = "a" + "\u0301" * 49_950 + "\u0323" * 49_950
    summarize(["The bridge is closed today."])
    started = time.process_time()
    decode(json.dumps({"text": "#a", "created_at": marks, marks: 1}).encode())
    summarize([f"The bridge is closed {marks}.", "The bridge is closed today."], hashtag=marks[:-100])
    assert time.process_time() - started < 5
