"""Reads topics: folders with `topic.json`, `posts.jsonl` and any `references/*.txt`, or fact files."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, TypeAlias, TypeVar

import msgspec

from trlda.errors import UsageError
from trlda.evaluation.facts import FactEntry, FactSheet
from trlda.files import read_text
from trlda.post import Post
from trlda.settings import language_code

MEAN = "mean"
"""The name under which the mean of the groups is reported."""


@dataclass(frozen=True, kw_only=True)
class ReferenceTopic:
    """Posts on one subject, the summaries that ours should resemble, and the facts that it should tell."""

    hashtag: str
    language: str
    group: str
    posts: Sequence[Post]
    references: Sequence[Sequence[str]]
    """The lines of each reference."""
    model_labelled: bool = False
    """Whether a model, and not a person, wrote the references."""
    facts: FactSheet | None = None


class _Facts(msgspec.Struct, kw_only=True):
    """A topic's `facts.json`."""

    facts: list[FactEntry] | None = None
    outdated: list[FactEntry] = []
    labels: object = None

    def sheet(self, path: Path) -> FactSheet:
        return FactSheet.of(
            self.facts or (), self.outdated, path, model_labelled=self.labels == _MODEL_LABELLED
        )


class _About(_Facts, kw_only=True):
    """A topic's `topic.json`."""

    hashtag: str
    language: str
    group: str = "topics"
    references: object = None


class _FactFile(_About, kw_only=True):
    """A file in a folder of facts."""

    posts: Annotated[str, msgspec.Meta(pattern=r"^[^\x00]+$")]
    """Their file, from the parent of that folder."""

    def posts_file(self, path: Path) -> Path:
        return (path.resolve().parent.parent / self.posts).resolve()


_File = TypeVar("_File", bound=_Facts)
_PostReader: TypeAlias = Callable[[Path, str], Sequence[Post]]
_MODEL_LABELLED = "model-labelled"
_FACTS_EXAMPLE = '"facts": [{"fact": "The bridge is shut", "pattern": "bridge.*(shut|closed)"}]'
_EXAMPLES = {
    _Facts: _FACTS_EXAMPLE,
    _About: '"hashtag": "flood", "language": "en", "group": "events"',
    _FactFile: f'"posts": "dumps/flood.jsonl", "hashtag": "flood", "language": "en", {_FACTS_EXAMPLE}',
}


def load_topics(folder: Path, read_posts: _PostReader) -> list[ReferenceTopic]:
    """Read the topic that `folder` is, or else the topics in it, or else its fact files.

    `read_posts` gets a file and its hashtag. A faulty file raises UsageError, which names it.
    """
    if found := [*folder.glob("topic.json")] or sorted(folder.glob("*/topic.json")):
        fact_files = cache(_fact_files)
        return [_load_folder(path, read_posts, fact_files) for path in found]
    if files := _fact_files(folder):
        return [
            _topic(path, file, file.sheet(path), file.posts_file(path), read_posts)
            for path, file in files.items()
        ]
    raise UsageError(
        f"There is no topic in {folder}. Give a folder of folders, "
        "each with topic.json, posts.jsonl and references/*.txt, or a folder of fact files."
    )


def _load_folder(
    path: Path, read_posts: _PostReader, fact_files: Callable[[Path], dict[Path, _FactFile]]
) -> ReferenceTopic:
    about, posts = _decode(path, _About), path.with_name("posts.jsonl")
    given: dict[Path, _Facts] = {file: _decode(file, _Facts) for file in path.parent.glob("facts.json")}
    if about.facts is not None or about.outdated:
        given[path] = about
    if not given:  # For DATA/topics/NAME/topic.json, look in DATA/facts.
        beside = fact_files(path.parent.resolve().parent.parent / "facts")
        given = {at: file for at, file in beside.items() if file.posts_file(at) == posts.resolve()}
    if len(given) > 1:
        raise UsageError(f"{' and '.join(map(str, given))} each give the facts of {posts}. Keep one.")
    facts = next((file.sheet(at) for at, file in given.items()), None)
    references = map(_reference, _visible(path.parent.glob("references/*.txt")))
    return _topic(path, about, facts, posts, read_posts, references)


def _fact_files(folder: Path) -> dict[Path, _FactFile]:
    return {path: _decode(path, _FactFile) for path in _visible(folder.glob("*.json"))}


def _visible(files: Iterable[Path]) -> list[Path]:
    """macOS leaves a hidden `._NAME` beside each file that it copies or zips."""
    return sorted(file for file in files if file.name[0] != ".")


def _decode(path: Path, kind: type[_File]) -> _File:
    try:
        return msgspec.json.decode(read_text(path), type=kind)
    except msgspec.DecodeError as error:
        raise UsageError(f"{path} cannot be used: {error}. Write it like {{{_EXAMPLES[kind]}}}.") from None


def _topic(
    path: Path,
    about: _About,
    facts: FactSheet | None,
    posts: Path,
    read_posts: _PostReader,
    references: Iterable[Sequence[str]] = (),
) -> ReferenceTopic:
    language = language_code(about.language)
    if not re.fullmatch("[a-z]{2}", language):
        raise UsageError(f"The language in {path} is {about.language!r}. Give a two-letter code, such as en.")
    if about.group == MEAN or not about.group.isprintable():
        raise UsageError(f"The group in {path} is {about.group!r}. Give a printable name other than {MEAN}.")
    if not about.hashtag.strip("# "):
        raise UsageError(f"The hashtag in {path} is empty. Give the topic's hashtag or keyword.")
    if not posts.is_file():
        raise UsageError(f"The posts of {path} should be in {posts}, but there is no such file.")
    if not (read := read_posts(posts, about.hashtag)):
        raise UsageError(f"{posts} holds no posts. Add some, or remove the topic.")
    return ReferenceTopic(
        hashtag=about.hashtag,
        language=language,
        group=about.group,
        posts=read,
        references=list(references),
        model_labelled=about.references == _MODEL_LABELLED,
        facts=facts,
    )


def _reference(path: Path) -> list[str]:
    if lines := [line for line in read_text(path).split("\n") if line.strip()]:
        return lines
    raise UsageError(f"The reference {path} is empty. Write a sentence a line, or remove it.")
