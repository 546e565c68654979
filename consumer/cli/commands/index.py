"""`trlda index`: build the Wikipedia index that background comes from."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from consumer.cli.input import progress_bar as progress_bar
from trlda import context


def index(
    dumps: Annotated[list[Path], Parameter(allow_leading_hyphen=True)],
    /,
    *,
    language: str,
    out: Path,
    vectors: Path | None = None,
) -> None:
    """Index Wikipedia dumps. The old index of that language serves until the new one is whole.

    Parameters
    ----------
    dumps
        pages-articles XML, search dumps, or JSON Lines with `title`, `lead` and `text`; compressed or not.
    language
        The dumps' language: en, es, fr, pt or zh.
    out
        The index folder. It holds any number of languages, and this one is replaced.
    vectors
        A fastText or word2vec file. By default, vectors are trained on a sample of the pages.
    """
    with progress_bar(sum(dump.stat().st_size for dump in dumps if dump.is_file())) as advance:
        tally = context.build_index(dumps, language, out, vectors=vectors, on_bytes=advance)
    skipped = f", and skipped {tally.bad_rows:,} bad rows" if tally.bad_rows else ""
    print(f"Indexed {tally.pages:,} pages and {tally.redirects:,} redirects into {out}{skipped}.")
