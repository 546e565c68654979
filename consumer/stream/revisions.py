"""A window goes out to be summarized as a snapshot, and the result comes back as its next revision."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from consumer.records import SummaryRecord, WindowFacts
from consumer.trends.score import Volume
from consumer.windows.id_log import Quote
from consumer.windows.partition import Partition
from consumer.windows.triggers import Due
from consumer.windows.window import Entry, Header, Window
from trlda.context.results import Background
from trlda.summary import Sentence

_RETRACTIONS_PER_RECORD = 200
_RETRACTIONS_REPEATED = 50
_KEY_BIGRAMS_KEPT = 20


class Snapshot(Struct, frozen=True):
    """All that a summary depends on, besides the settings."""

    hashtag: str
    entries: list[Entry]
    previous: tuple[Sentence, ...]
    past: Volume | None


@dataclass(frozen=True, eq=False)
class Job:
    partition: Partition
    due: Due
    snapshot: Snapshot
    arrivals: int
    removals: int


def begin(partition: Partition, due: Due) -> Job:
    window = partition.open(due.hashtag)
    partition.trim(window, 0)  # The limits may be lower than when it was stored.
    header = window.header or Header()
    partition.running[due.hashtag] = set()
    snapshot = Snapshot(due.hashtag, list(window), header.sentences, header.past)
    return Job(partition, due, snapshot, window.arrivals, header.removals)


def abandon(job: Job) -> None:
    """Leave the hashtag due, in its place in the line."""
    del job.partition.running[job.due.hashtag]


def publish(job: Job, draft: SummaryRecord, now: float) -> SummaryRecord | None:
    """Number the draft, or return None if a post that it quotes was deleted or edited meanwhile."""
    partition, hashtag = job.partition, job.due.hashtag
    quoted = _quoted(job.snapshot, draft)
    if any(partition.running[hashtag] & {entry.id, entry.repost_of} for entry in quoted):
        abandon(job)
        return None
    for entry in quoted:
        for post_id in filter(None, (entry.id, entry.repost_of)):
            partition.quotes.note(Quote(post_id, entry.source, hashtag, entry.id), now)
    window = partition.open(hashtag)
    header = window.change_header()
    header.id = header.id or secrets.token_hex(8)
    header.revision += 1
    if header.language != draft.language:
        header.context, header.context_arrivals = None, 0
    record = replace(
        draft,
        revision=header.revision,
        trigger=job.due.trigger,
        generated_at=datetime.fromtimestamp(now, UTC),
        retracted=_take_retracted(header, still_quoted={entry.id for entry in quoted}),
        window=replace(draft.window, id=header.id, new_posts=max(0, job.arrivals - header.reported)),
        context=header.context,
    )
    header.reported = max(header.reported, job.arrivals)
    header.spelling, header.language = draft.spelling, draft.language
    header.sentences, header.key_bigrams = draft.sentences, draft.key_bigrams[:_KEY_BIGRAMS_KEPT]
    partition.wanting_context[hashtag] = None
    _finish(job, window, now)
    return record


def fail(job: Job, method: str, now: float) -> SummaryRecord | None:
    """Pass over a summary that could not be made. A retraction still goes out, in an empty one."""
    window = job.partition.open(job.due.hashtag)
    header = window.change_header()
    if not header.to_retract:
        _finish(job, window, now)
        return None
    empty = SummaryRecord(
        hashtag=window.hashtag,
        spelling=header.spelling or window.hashtag,
        revision=0,
        trigger="retraction",
        generated_at=datetime.fromtimestamp(now, UTC),
        language=header.language or "und",
        method=method,
        window=WindowFacts(id="", posts=len(job.snapshot.entries), new_posts=0, authors=0),
    )
    return publish(job, empty, now)


def needs_context(header: Header, window_posts: int) -> bool:
    """Background is looked up again each time that the posts have doubled, or filled the window anew."""
    since = header.reported - header.context_arrivals
    return since > 0 and since >= min(header.context_arrivals, window_posts)


def add_context(partition: Partition, window: Window, background: Background | None, now: float) -> None:
    header = window.change_header()
    header.context_arrivals = header.reported
    if background and background.language == header.language:
        context = background if background.pages else None
        if context != header.context:
            header.context, header.context_unpublished = context, True
            partition.triggers.review(window, now)


def _finish(job: Job, window: Window, now: float) -> None:
    header = window.change_header()
    header.attempted = max(header.attempted, job.arrivals)
    header.removals -= job.removals
    header.context_unpublished = False
    del job.partition.running[window.hashtag]
    job.partition.triggers.clear(window.hashtag)
    job.partition.triggers.review(window, now)


def _quoted(snapshot: Snapshot, draft: SummaryRecord) -> list[Entry]:
    lines = {(sentence.post_id, sentence.source) for sentence in draft.sentences}
    fused = set(draft.headline.post_ids if draft.headline else ())
    return [entry for entry in snapshot.entries if entry.id in fused or (entry.id, entry.source) in lines]


def _take_retracted(header: Header, still_quoted: set[str]) -> tuple[str, ...]:
    taken = dict(islice(header.to_retract.items(), _RETRACTIONS_PER_RECORD))
    for post_id in taken:
        del header.to_retract[post_id]
    # An edited post may be quoted again in its new words, and two platforms may use one id.
    listed = [*(old for old in header.retracted if old not in still_quoted), *taken]
    listed = [post_id for post_id in listed if taken.get(post_id) or post_id not in still_quoted]
    deleted = dict.fromkeys([*header.retracted, *(post_id for post_id, gone in taken.items() if gone)])
    header.retracted = tuple(deleted)[-_RETRACTIONS_REPEATED:]
    return tuple(dict.fromkeys(listed))
