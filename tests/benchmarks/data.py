"""The real posts that the benchmarks run on, under the folder given as DATA."""

import re
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from trlda import Post
from trlda.formats.dumps import read_dumps
from trlda.formats.options import ReadOptions

WEIBO_DAY = "streams/weibo-2020-05-18.jsonl.gz"
WINDOW, NEW = 2000, 50
_TEN_CHINESE = re.compile("[一-鿿]{10}")


class Subject(NamedTuple):
    """A file of posts on one subject."""

    name: str
    language: str
    path: str


WEIBO = (
    Subject("Weibo, iPhone SE", "zh", "searches/iphone-se-2016.jsonl"),
    Subject("Weibo, esports", "zh", "searches/esports-rng.jsonl"),
)
TWEETS = (
    Subject("Tweets, an election", "en", "topics/fairsumm-us-election/posts.jsonl"),
    Subject("Tweets, a vaccine", "en", "streams/en-pfizerbiontech.jsonl"),
)
# On other subjects, to warm a process with.
_WARM_UP = {"zh": "searches/dangal-film-2017.jsonl", "en": "streams/en-singapore-haze.jsonl"}


def read(data: Path, path: str | Path) -> list[Post]:
    return [event for event in read_dumps([data / path], ReadOptions()) if isinstance(event, Post)]


def windows(data: Path, subject: Subject) -> tuple[list[Post], list[Post]]:
    """A full window, and the same after the posts that make it due again."""
    posts = read(data, subject.path)
    assert len(posts) >= WINDOW + NEW, f"{subject.path} is too short"
    return posts[:WINDOW], posts[NEW : WINDOW + NEW]


def warm_up(data: Path, language: str) -> list[Post]:
    return read(data, _WARM_UP[language])[:1000]


def weibo(data: Path) -> list[Post]:
    """Every Weibo post at hand, subject by subject."""
    return [post for path in (*(subject.path for subject in WEIBO), WEIBO_DAY) for post in read(data, path)]


def repeated(posts: list[Post], count: int) -> Iterator[Post]:
    """`count` posts with ids of their own, going round `posts` as often as it takes."""
    for number, post in zip(range(count), cycle(posts)):
        yield replace(post, id=str(number), source=None)


def varied(posts: list[Post], count: int) -> Iterator[Post]:
    """Like `repeated`, but later laps have new authors, and every tenth Chinese character in a run is new.

    So few sentences come twice, and the vocabulary keeps growing.
    """
    pick = Random(0).choice
    characters = "".join(_TEN_CHINESE.findall("".join(post.text for post in posts)))
    for number, post in enumerate(repeated(posts, count)):
        if lap := number // len(posts):
            text = _TEN_CHINESE.sub(lambda run: run[0][:-1] + pick(characters), post.text)
            post = replace(post, text=text, author=f"{post.author}-{lap}")
        yield post
