"""Takes deleted, edited and muted text out of windows, and out of the summaries that quoted it."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from consumer.records import Citation
from consumer.windows.changes import Arrival
from consumer.windows.id_log import Quote
from consumer.windows.mutes import Mutes
from consumer.windows.partition import Partition
from consumer.windows.tombstones import DELETED
from consumer.windows.window import Entry, Window, decode_post, with_text


def quotes_of(
    partition: Partition, hashtag: str, cited: Iterable[Citation], entries: Iterable[Entry]
) -> list[Quote]:
    """What a summary of `entries` depends on: each post that it cites and, for a repost, the original."""
    sources: dict[str, set[str | None]] = {}
    for post_id, source in cited:
        sources.setdefault(post_id, set()).add(source)
    quotes = [
        Quote(post_id, entry.source, hashtag, entry.id)
        for entry in entries
        if entry.id in sources and sources[entry.id] & {entry.source, None}
        for post_id in filter(None, (entry.id, entry.repost_of))
    ]
    # A line may name a post that has left the window. An earlier revision then cited it.
    held = {quote.post_id for quote in quotes}
    earlier = (
        quote for post_id in sources if post_id not in held for quote in partition.quotes.about(post_id)
    )
    return quotes + [quote for quote in earlier if quote.hashtag == hashtag]


def retract(
    partition: Partition, post_id: str, sources: Container[str | None], edit: Arrival | None, now: float
) -> None:
    """Remove a post and its reposts or, in the windows that an `edit` is for, give them its text."""
    for hashtag in partition.index.hashtags_with(post_id):
        _replace_in(partition, partition.open(hashtag), post_id, sources, edit, now)
    for quote in partition.quotes.about(post_id):
        if quote.source in sources:
            _retract_quote(partition, quote, now, deleted=edit is None)


def retract_muted(partition: Partition, mutes: Mutes, now: float) -> None:
    """Retract each post that a summary quoted before it was muted. It stays in its window."""
    for window in partition.windows.values() if mutes else ():
        for entry in window if window.summarized else ():
            if entry.id in partition.quotes and mutes.match(decode_post(entry.body)):
                quote = Quote(entry.id, entry.source, window.hashtag, entry.id)
                if quote in partition.quotes.about(entry.id):
                    _retract_quote(partition, quote, now, deleted=True)


def _retract_quote(partition: Partition, quote: Quote, now: float, *, deleted: bool) -> None:
    window = partition.open(quote.hashtag)  # This makes an empty window if the hashtag's own has expired.
    window.change_header().retract(quote.post_id, deleted=deleted)
    partition.triggers.review(window, now)
    if deleted:
        partition.quotes.forget(quote)


def _replace_in(
    partition: Partition,
    window: Window,
    post_id: str,
    sources: Container[str | None],
    edit: Arrival | None,
    now: float,
) -> None:
    version = edit.version if edit else DELETED
    replacements: list[tuple[Entry, Entry | None]] = []
    seen: set[str] = set()  # A post that was filed under two sources is kept once.
    for entry in window.copies_of(post_id):
        if entry.version < version and entry.source in sources:
            stays = edit and window.hashtag in edit.hashtags and entry.id not in seen
            replacements.append((entry, _edited(entry, edit) if edit and stays else None))
            seen.add(entry.id)
    if replacements:
        partition.replace(window, replacements)
        # A window stays due while its summary is being made, so that one is followed by another too.
        if window.summarized or window.hashtag in partition.triggers:
            window.change_header().count_removal()
        partition.trim(window, edit.arrived if edit else 0)
        partition.triggers.review(window, now)


def _edited(entry: Entry, edit: Arrival) -> Entry:
    entry = replace(entry, version=edit.version, spelling=edit.hashtags[entry.hashtag])
    if entry.id == edit.id:
        return replace(entry, source=edit.source, body=edit.body)
    return replace(entry, body=with_text(entry.body, edit.body))
