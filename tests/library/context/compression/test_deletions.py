import re

import pytest

from trlda.context.compression.deletions import drops_whole_phrases
from trlda.context.compression.tokens import tokenize
from trlda.lang.en import ENGLISH


@pytest.mark.parametrize(
    ("marked", "clean"),
    [
        ("The bridge closed for repairs [on Monday]", True),
        ("The bridge[, a local landmark,] closed for repairs", True),
        ("The council closed the bridge[, and opened a ferry]", True),
        ("The poem was printed in the July [edition of the paper]", False),
        ("Tarnwick is the largest city [of the north]", False),
        ("The flag is red, white[, green and blue]", False),
        ("She built roads, drained marshes[, and founded schools]", False),
        ("The court has two levels: a trial court[; a court of appeal]", False),
        ("The bridge closed for repairs[, but only briefly]", False),
        ("[Crews fought] fires blazing in the hills", False),
    ],
)
def test_only_whole_phrases_may_be_cut(marked, clean):
    kept, whole = tokenize([re.sub(r"\[.*?\]", "", marked), re.sub(r"[][]", "", marked)], ENGLISH)
    assert drops_whole_phrases(kept, whole, ENGLISH) == clean
