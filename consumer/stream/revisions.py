"""A window goes out to be summarized as a snapshot, and the draft comes back as its next revision."""

from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass

from msgspec.structs import replace

from consumer.records import SummaryRecord, citations, quoted_ids
from consumer.summaries.build import Draft, build_record
from consumer.summaries.jobs import Outcome
from consumer.summaries.snapshot import Snapshot
from consumer.summaries.workers import Workers
from consumer.windows.keys import caseless
from consumer.windows.partition import Partition
from consumer.windows.quotes import RENEW_SECONDS
from consumer.windows.retractions import quotes_of, voided
from consumer.windows.triggers import Due
from consumer.windows.window import Entry, Window, decode_post
from trlda.summary import Summary


@dataclass(frozen=True, eq=False)
class Job:
    """A summary that is being made. Its window stays due until it is published or fails."""

    partition: Partition
    due: Due
    snapshot: Snapshot
    arrivals: int
    removals: int
    """With `arrivals`, the window's counts at the snapshot."""
    future: Future[Outcome[Draft]]


def begin(partition: Partition, due: Due, workers: Workers) -> Job:
    window = partition.open(due.hashtag)
    # The limits may be lower than when it was stored, and an old post may have come late.
    partition.trim(window, window.last_arrival)
    snapshot, removals = Snapshot.of(window), window.header.removals if window.header else 0
    return Job(partition, due, snapshot, window.arrivals, removals, workers.summarize(snapshot))


def publish(job: Job, draft: Draft, now: float) -> SummaryRecord | None:
    """Return the next revision, or None if a post that the draft cites was deleted or edited meanwhile."""
    partition, hashtag, entries = job.partition, job.due.hashtag, job.snapshot.entries
    cited = citations(draft.summary.sentences, draft.headline)
    cited_ids = {citation.post_id for citation in cited}
    window = partition.open(hashtag)
    void = voided(partition, hashtag, entries)
    # A line may also name a post that an earlier revision cited, and that the snapshot no longer had.
    retracted = set(window.header.to_retract if window.header else ()) - {entry.id for entry in entries}
    if cited_ids & retracted.union(entry.id for entry in void):
        return None
    if void:
        draft = _without_key_bigrams_of(void, draft)
    for quote in quotes_of(partition, hashtag, cited, entries):
        partition.quotes.renew(quote, now, RENEW_SECONDS)
    header = window.change_header()
    header.start_revision(draft.summary.language)
    record = build_record(
        draft,
        window_id=header.id,
        revision=header.revision,
        trigger=job.due.trigger,
        now=now,
        new_posts=max(0, job.arrivals - header.reported),
        context=header.context,
        retracted=header.take_retracted(quoted_ids(draft.summary.sentences, draft.headline)),
    )
    header.keep_published(record)
    _end(job, window, now)
    return record


def fail(job: Job, method: str, now: float) -> SummaryRecord | None:
    """Skip a summary that could not be made. A retraction still goes out, in an empty revision."""
    window = job.partition.open(job.due.hashtag)
    header = window.change_header()
    if not header.to_retract:
        _end(job, window, now)
        return None
    empty = Draft(
        hashtag=window.hashtag,
        spelling=header.spelling or window.hashtag,
        summary=Summary(language=header.language or "und", method=method),
        posts=len(job.snapshot.entries),
    )
    return publish(job, empty, now)


def _end(job: Job, window: Window, now: float) -> None:
    window.change_header().end_attempt(job.arrivals, job.removals)
    job.partition.triggers.clear(window.hashtag)
    job.partition.triggers.review(window, now)


def _without_key_bigrams_of(entries: Iterable[Entry], draft: Draft) -> Draft:
    """Key-bigrams name no post, so each one goes whose words are both in one of these.

    Dropping the whole draft would starve a hashtag that loses some post during every job.
    """
    texts = {caseless(decode_post(entry.body).text) for entry in entries}
    kept = tuple(
        bigram
        for bigram in draft.summary.key_bigrams
        if not any(all(caseless(word) in text for word in bigram.words) for text in texts)
    )
    return replace(draft, summary=replace(draft.summary, key_bigrams=kept))
