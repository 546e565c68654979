"""A folder of topics: each holds `topic.json`, `posts.jsonl` and any `references/*.txt`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from trlda.errors import UsageError
from trlda.files import read_text
from trlda.post import Post
from trlda.settings import language_code

MEAN = "mean"
"""The name under which the mean of the groups is reported."""


@dataclass(frozen=True, kw_only=True)
class ReferenceTopic:
    """Posts on one subject, and the summaries that ours should resemble."""

    hashtag: str
    language: str
    group: str
    posts: Sequence[Post]
    references: Sequence[Sequence[str]]
    """The lines of each reference."""
    model_labelled: bool = False
    """Whether a model, and not a person, wrote the references."""


class _About(msgspec.Struct):
    hashtag: str
    language: str
    group: str = "topics"
    references: object = None


def load_topics(folder: Path, read_posts: Callable[[Path, str], Sequence[Post]]) -> list[ReferenceTopic]:
    """Read the topics in `folder`, or the one that it is. `read_posts` gets a file and its hashtag."""
    found = [*folder.glob("topic.json")] or sorted(folder.glob("*/topic.json"))
    if not found:
        raise UsageError(
            f"There is no topic in {folder}. Give a folder of folders, "
            "each with topic.json, posts.jsonl and references/*.txt."
        )
    return [_load(path, read_posts) for path in found]


def _load(path: Path, read_posts: Callable[[Path, str], Sequence[Post]]) -> ReferenceTopic:
    try:
        about = msgspec.json.decode(read_text(path), type=_About)
    except msgspec.DecodeError as error:
        example = '{"hashtag": "flood", "language": "en", "group": "events"}'
        raise UsageError(f"{path} cannot be used: {error}. Write it like {example}.") from None
    language = language_code(about.language)
    if not re.fullmatch("[a-z]{2}", language):
        raise UsageError(f"The language in {path} is {about.language!r}. Give a two-letter code, such as en.")
    if about.group == MEAN or not about.group.isprintable():
        raise UsageError(f"The group in {path} is {about.group!r}. Give a printable name other than {MEAN}.")
    if not about.hashtag.strip("# "):
        raise UsageError(f"The hashtag in {path} is empty. Give the topic's hashtag or keyword.")
    posts = path.with_name("posts.jsonl")
    if not (read := read_posts(posts, about.hashtag)):
        raise UsageError(f"{posts} holds no posts. Add some, or remove the topic.")
    # macOS leaves a hidden `._NAME` beside each file that it copies or zips.
    references = sorted(file for file in path.parent.glob("references/*.txt") if file.name[0] != ".")
    return ReferenceTopic(
        hashtag=about.hashtag,
        language=language,
        group=about.group,
        posts=read,
        references=[_reference(file) for file in references],
        model_labelled=about.references == "model-labelled",
    )


def _reference(path: Path) -> list[str]:
    if lines := [line for line in read_text(path).split("\n") if line.strip()]:
        return lines
    raise UsageError(f"The reference {path} is empty. Write a sentence a line, or remove it.")
