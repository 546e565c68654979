"""Turns a hashtag's posts into a summary record."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from msgspec import Struct, json
from msgspec.structs import replace

from consumer.records import SummaryRecord, WindowFacts
from consumer.trends.score import Volume, post_time, trend
from consumer.windows.window import Entry
from trlda.post import Post
from trlda.summary import Sentence
from trlda.text.hashtags import normalize

if TYPE_CHECKING:
    from trlda import Summarizer

_LARGEST_RECORD_BYTES = 512 * 1024
_decode_post = json.Decoder(Post).decode


class Topic(Struct, frozen=True):
    """The posts filed under one hashtag."""

    hashtag: str
    spelling: str
    posts: list[Post]
    arrivals: list[float]
    """When each post arrived."""

    @classmethod
    def of(cls, hashtag: str, entries: Sequence[Entry]) -> "Topic":
        spellings = Counter(entry.spelling for entry in entries).most_common()
        own = (spelling for spelling, _ in spellings if normalize(spelling) == hashtag)
        posts = [_decode_post(entry.body) for entry in entries]
        return cls(hashtag, next(own, hashtag), posts, [entry.arrived for entry in entries])


def compose(
    summarizer: "Summarizer",
    topic: Topic,
    *,
    previous: Sequence[Sentence] = (),
    past: Volume | None = None,
    with_headline: bool = False,
) -> SummaryRecord:
    """The record is a first revision, made on request. The service renumbers it as it publishes."""
    posts = topic.posts
    summary = summarizer.summarize(posts, hashtag=topic.spelling or None, previous=previous)
    headline = None
    if with_headline:
        from trlda.context.headline import headline as compress_headline

        headline = compress_headline(posts, summary)
    times = [post.created_at for post in posts if post.created_at]
    moments = [
        (post_time(post.created_at, arrived), post.author)
        for post, arrived in zip(posts, topic.arrivals, strict=True)
    ]
    return SummaryRecord(
        hashtag=topic.hashtag,
        spelling=topic.spelling,
        revision=1,
        trigger="request",
        generated_at=datetime.now(UTC),
        language=summary.language,
        languages=summary.languages,
        method=summary.method,
        window=WindowFacts(
            id="",
            posts=len(posts),
            new_posts=len(posts),
            authors=len({post.author for post in posts if post.author}),
            first_post_at=min(times, default=None, key=datetime.timestamp),
            last_post_at=max(times, default=None, key=datetime.timestamp),
        ),
        sentences=summary.sentences,
        key_bigrams=summary.key_bigrams,
        trend=trend(past or Volume(), moments) if posts else None,
        headline=headline,
    )


def fit_to_message(record: SummaryRecord) -> SummaryRecord:
    """Shorten a record that settings for very long summaries made too large for Kafka."""
    while len(json.encode(record)) > _LARGEST_RECORD_BYTES and (record.sentences or record.key_bigrams):
        record = replace(
            record,
            sentences=record.sentences[: len(record.sentences) * 3 // 4],
            key_bigrams=record.key_bigrams[: len(record.key_bigrams) // 2],
        )
    return record
