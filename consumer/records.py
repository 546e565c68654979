"""The summary record: what subscribers read."""

from collections.abc import Container, Iterable
from datetime import datetime
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from consumer.trends.score import Trend
from trlda.context.results import Background, Headline
from trlda.summary import Example, KeyBigram, Sentence

Trigger: TypeAlias = Literal["threshold", "quiet", "retraction", "eviction", "context", "request"]


class WindowFacts(Struct, frozen=True, kw_only=True):
    """The posts behind a summary."""

    id: str
    """Changes only after the window expired or was evicted."""
    posts: int
    """Posts in the window."""
    new_posts: int
    """Posts that arrived since the previous revision."""
    authors: int
    """Distinct known authors in the window."""
    first_post_at: datetime | None = None
    """The earliest `created_at` in the window."""
    last_post_at: datetime | None = None
    """The latest `created_at` in the window."""


class SummaryRecord(Struct, frozen=True, kw_only=True):
    """One revision of a hashtag's summary."""

    schema: Literal[1] = 1
    """The version of this format."""
    hashtag: str
    """The Kafka key: NFKC, case-folded, without `#`."""
    spelling: str
    """The hashtag as the window's posts most often write it."""
    revision: int
    """Starts at 1 and rises by one within a `window.id`."""
    trigger: Trigger
    """Why it was made."""
    generated_at: datetime
    """When it was made."""
    language: str
    """The language summarized."""
    languages: dict[str, int] = {}
    """The number of posts in each language."""
    method: str
    """The method that chose the sentences."""
    retracted: tuple[str, ...] = ()
    """Ids of posts that earlier revisions quoted, and whose earlier text readers must drop."""
    window: WindowFacts
    """The posts behind it."""
    sentences: tuple[Sentence, ...] = ()
    """Most important first. May be empty."""
    key_bigrams: tuple[KeyBigram, ...] = ()
    """Most important first."""
    trend: Trend | None = None
    """Recent volume, and how fast the hashtag is rising."""
    context: Background | None = None
    """Wikipedia background, with `--context-index`."""
    headline: Headline | None = None
    """One generated sentence, with `--headline`."""


class Citation(NamedTuple):
    """A post that a record quotes or names."""

    post_id: str
    source: str | None = None
    """None where the record does not say, which matches the id in any source."""


def citations(sentences: Iterable[Sentence], headline: Headline | None = None) -> list[Citation]:
    """The posts that these parts of a record quote or name. Retraction knows of no others.

    A field that holds a post's words, id or author must be listed here and in `redact`. The original of a
    cited repost need not be. Key-bigrams name no post, and go when a retracted post may have given them.
    """
    named = (each for line in sentences for each in (line, line.replaces, line.disputed, *_examples(line)))
    cited = [Citation(each.post_id, each.source) for each in named if each and each.post_id]
    return list(
        dict.fromkeys(cited + [Citation(post_id) for post_id in (headline.post_ids if headline else ())])
    )


def quoted_ids(sentences: Iterable[Sentence], headline: Headline | None) -> set[str]:
    """The cited posts whose words a record has. An example is only named."""
    return {each.post_id for each in citations((replace(line, support=None) for line in sentences), headline)}


def redact(line: Sentence, retracted: Container[str | None]) -> Sentence:
    """A line without what it has from some posts. If its own post is one, only its claim and support stay."""
    examples = tuple(example for example in _examples(line) if example.post_id not in retracted)
    support = line.support and replace(line.support, examples=examples)
    if line.post_id in retracted:
        return Sentence(text="", claim=line.claim, support=support)
    replaces, disputed = (
        rival if rival and rival.post_id not in retracted else None
        for rival in (line.replaces, line.disputed)
    )
    return replace(line, support=support, replaces=replaces, disputed=disputed)


def _examples(line: Sentence) -> tuple[Example, ...]:
    return line.support.examples if line.support else ()
