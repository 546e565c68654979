"""`trlda compress`: fuse similar sentences into one."""

from pathlib import Path
from typing import Annotated

import msgspec
from cyclopts import Parameter

from trlda import context
from trlda.context.settings import LENGTH, CompressionMethod
from trlda.files import read_text
from trlda.text.detect_language import main_language


def compress(
    file: Annotated[Path, Parameter(allow_leading_hyphen=True)],
    *,
    language: str | None = None,
    method: CompressionMethod = "consensus",
    length: float = LENGTH,
    json: bool = False,
) -> None:
    """Fuse the sentences of a file into one, or print the most central when no fusion is safe.

    Parameters
    ----------
    file
        Sentences that say much the same, one a line. `-` is standard input.
    language
        en, es, fr, pt or zh. By default it is told from the text.
    method
        `paper` uses equations 9 and 10 as printed; `paper-exact` also solves the integer program 50 times.
    length
        The share of the mean sentence's length to aim for.
    json
        Print a record with `text`, `generated` and `sources`, which counts lines from 0.
    """
    lines = read_text(file).split("\n")
    if language is None:
        language = main_language(lines[:200]) if any(map(str.strip, lines)) else "en"
    result = context.compress(lines, language, method=method, length=length)
    print(msgspec.json.encode(result).decode() if json else result.text)
