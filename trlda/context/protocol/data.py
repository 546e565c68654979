"""The labelled data that the protocol reads.

DATA/wikipedia/LANGUAGE.*       dumps to index
DATA/retrieval/*.jsonl          posts: `text`, `gold` (titles), and `lang` unless it is English
DATA/compression/LANGUAGE.jsonl clusters: `sentences` and `references`
"""

from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, Struct, json

from trlda.context import build_index
from trlda.context.settings import CONTEXT_LANGUAGES
from trlda.errors import UsageError
from trlda.files import read_text

Row = TypeVar("Row")


class LinkedPost(Struct, frozen=True):
    """A post, and the titles of the pages that people linked it to."""

    text: str
    gold: list[str]
    gold_in_corpus: list[str] = []
    """The same pages under the titles that the dump gives them, where those differ."""
    lang: str = "en"


class Cluster(Struct, frozen=True):
    """Similar sentences, and people's compressions of them."""

    sentences: list[str]
    references: list[str]


def linked_posts(data: Path) -> dict[str, list[LinkedPost]]:
    """The retrieval sets by name."""
    return {path.stem: _rows(path, LinkedPost) for path in sorted(data.glob("retrieval/*.jsonl"))}


def clusters(data: Path) -> dict[str, list[Cluster]]:
    """The compression sets by language."""
    return {path.stem: _rows(path, Cluster) for path in sorted(data.glob("compression/*.jsonl"))}


def index_all(data: Path, out: Path) -> None:
    """Index every language that has dumps."""
    for language in CONTEXT_LANGUAGES:
        if dumps := sorted(data.glob(f"wikipedia/{language}.*")):
            build_index(dumps, language, out)


def _rows(path: Path, kind: type[Row]) -> list[Row]:
    rows = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                rows.append(json.decode(line, type=kind))
        except DecodeError as error:
            raise UsageError(f"{path}, line {number}: {error}. Give one JSON object a line.") from None
    return rows
