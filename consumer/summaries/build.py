"""From a hashtag's posts to a draft, and from a draft to its summary record."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec import Struct, json
from msgspec.structs import replace

from consumer.records import SummaryRecord, Trigger, WindowFacts
from consumer.trends.score import Trend, trend
from consumer.trends.volume import Volume, post_time
from consumer.windows.mutes import Mutes
from consumer.windows.window import Entry, decode_post
from trlda.context.results import Background, Headline
from trlda.post import Post
from trlda.summary import Summary
from trlda.text.hashtags import normalize

_LARGEST_SUMMARY_BYTES = 512 * 1024


class Topic(Struct, frozen=True):
    """The posts filed under one hashtag."""

    hashtag: str
    spelling: str
    posts: list[Post]
    arrivals: list[float]
    """When each post arrived."""

    @classmethod
    def of(cls, hashtag: str, entries: Iterable[Entry], mutes: Mutes | None = None) -> "Topic":
        decoded = [(entry, decode_post(entry.body)) for entry in entries]
        if mutes:
            decoded = [(entry, post) for entry, post in decoded if not mutes.match(post)]
        spellings = Counter(entry.spelling for entry, _ in decoded).most_common()
        own = (spelling for spelling, _ in spellings if normalize(spelling) == hashtag)
        # The window has applied the edits, so the library must not take these for edits still to apply.
        posts = [replace(post, edited=False, edited_at=None) if at.version else post for at, post in decoded]
        return cls(hashtag, next(own, hashtag), posts, [entry.arrived for entry, _ in decoded])


class Draft(Struct, frozen=True, kw_only=True):
    """The part of a summary record that follows from the posts alone."""

    hashtag: str
    spelling: str
    summary: Summary
    posts: int
    authors: int = 0
    first_post_at: datetime | None = None
    last_post_at: datetime | None = None
    trend: Trend | None = None
    headline: Headline | None = None


def build_draft(
    topic: Topic, summary: Summary, *, past: Volume | None = None, with_headline: bool = False
) -> Draft:
    posts, headline = topic.posts, None
    if with_headline:
        from trlda.context.headline import headline as compress_headline

        headline = compress_headline(summary)
    times = [post.created_at for post in posts if post.created_at]
    moments = [
        (post_time(post.created_at, arrived), post.author)
        for post, arrived in zip(posts, topic.arrivals, strict=True)
    ]
    return Draft(
        hashtag=topic.hashtag,
        spelling=topic.spelling,
        summary=summary,
        posts=len(posts),
        authors=len({post.author for post in posts if post.author}),
        first_post_at=min(times, default=None, key=datetime.timestamp),
        last_post_at=max(times, default=None, key=datetime.timestamp),
        trend=trend(past or Volume(), moments) if posts else None,
        headline=headline,
    )


def build_record(
    draft: Draft,
    *,
    window_id: str,
    revision: int,
    trigger: Trigger,
    now: float,
    new_posts: int,
    context: Background | None,
    retracted: tuple[str, ...] = (),
) -> SummaryRecord:
    """The one place where a summary record is made."""
    return SummaryRecord(
        hashtag=draft.hashtag,
        spelling=draft.spelling,
        revision=revision,
        trigger=trigger,
        generated_at=datetime.fromtimestamp(now, UTC),
        language=draft.summary.language,
        languages=draft.summary.languages,
        method=draft.summary.method,
        retracted=retracted,
        window=WindowFacts(
            id=window_id,
            posts=draft.posts,
            new_posts=new_posts,
            authors=draft.authors,
            first_post_at=draft.first_post_at,
            last_post_at=draft.last_post_at,
        ),
        sentences=draft.summary.sentences,
        key_bigrams=draft.summary.key_bigrams,
        trend=draft.trend,
        context=context,
        headline=draft.headline,
    )


def fit_to_message(draft: Draft) -> Draft:
    """Shorten a draft that settings for very long summaries made too large for Kafka."""
    while len(json.encode(draft)) > _LARGEST_SUMMARY_BYTES and (
        draft.summary.sentences or draft.summary.key_bigrams
    ):
        lines, bigrams = draft.summary.sentences, draft.summary.key_bigrams
        shorter = replace(
            draft.summary, sentences=lines[: len(lines) * 3 // 4], key_bigrams=bigrams[: len(bigrams) // 2]
        )
        draft = replace(draft, summary=shorter)
    return draft
