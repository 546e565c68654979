"""Takes deleted, edited and muted text out of windows, and out of the summaries that quoted it."""

from collections.abc import Container, Iterable, Iterator

from msgspec.structs import replace

from consumer.records import Citation, citations
from consumer.windows.changes import Arrival
from consumer.windows.mutes import Mutes
from consumer.windows.partition import Partition
from consumer.windows.quotes import Quote
from consumer.windows.tombstones import DELETED
from consumer.windows.window import Entry, Window, decode_post, unquotable, with_text


def quotes_of(
    partition: Partition, hashtag: str, cited: Iterable[Citation], entries: Iterable[Entry]
) -> list[Quote]:
    """What a summary of `entries` depends on: each post that it cites and, for a repost, the original."""
    sources: dict[str, set[str | None]] = {}
    for post_id, source in cited:
        sources.setdefault(post_id, set()).add(source)
    quotes = [
        Quote(post_id, entry.source, hashtag, entry.id, account)
        for entry in entries
        if entry.id in sources and sources[entry.id] & {entry.source, None}
        for post_id, account in _origins(entry)
    ]
    # A line may name a post that has left the window. An earlier revision then cited it.
    held = {quote.post_id for quote in quotes}
    earlier = (
        quote for post_id in sources if post_id not in held for quote in partition.quotes.of_post(post_id)
    )
    return quotes + [quote for quote in earlier if quote.hashtag == hashtag]


def voided(partition: Partition, hashtag: str, entries: Iterable[Entry]) -> list[Entry]:
    """Those of a window's earlier entries that were deleted, edited or labelled since.

    In doubt, a delete or an edit in any source counts.
    """
    held = set(map(id, partition.windows.get(hashtag, ())))
    return [
        entry
        for entry in entries
        if id(entry) not in held
        and (
            partition.accounts.has_any((entry.account, entry.original_account), entry.source)
            or (is_labelled(partition, entry) and decode_post(entry.body).quotable)
            or any(
                tombstone.version > entry.version
                for post_id in filter(None, (entry.id, entry.repost_of))
                for tombstone in partition.tombstones.about(post_id)
            )
        )
    ]


def is_labelled(partition: Partition, post: Arrival | Entry) -> bool:
    """Whether it, or its original, was seen with `quotable` false."""
    return partition.unquotable.has(post.id, post.source) or partition.unquotable.has(
        post.repost_of, post.source
    )


def posts_by(partition: Partition, account: str) -> list[tuple[str, str | None]]:
    """The id and source of an account's posts, and of reposts of them, that are held or were quoted."""
    held = [
        (post_id, entry.source)
        for hashtag in partition.index.hashtags_by(account)
        for entry in partition.windows[hashtag]
        if account in (entry.account, entry.original_account)
        for origin, author in _origins(entry)
        if author == account
        for post_id in (origin, entry.id)
    ]
    quotes = partition.quotes.of_account(account)
    quoted = [(post_id, quote.source) for quote in quotes for post_id in (quote.id, quote.post_id)]
    return list(dict.fromkeys(held + quoted))


def retract(
    partition: Partition, post_id: str, sources: Container[str | None], edit: Arrival | None, now: float
) -> None:
    """Remove a post and its reposts or, in the windows that an `edit` is for, give them its text."""
    for hashtag in partition.index.hashtags_with(post_id):
        _replace_in(partition, partition.open(hashtag), post_id, sources, edit, now)
    _retract_quotes(partition, post_id, sources, now, deleted=edit is None)


def stop_quoting(partition: Partition, post_id: str, source: str | None, now: float) -> None:
    """Make a post and its reposts not quotable, now and when they come again. They still count."""
    partition.unquotable.mark(post_id, source, now)
    for hashtag in partition.index.hashtags_with(post_id):
        window = partition.open(hashtag)
        replacements: list[tuple[Entry, Entry | None]] = [
            (entry, replace(entry, body=unquotable(entry.body)))
            for entry in window.copies_of(post_id)
            if entry.source == source and decode_post(entry.body).quotable
        ]
        _swap(partition, window, replacements, 0, now)
    _retract_quotes(partition, post_id, {source}, now, deleted=True)


def merge(partition: Partition, alias: str, post_id: str, source: str | None, now: float) -> None:
    """`alias` turns out to be `post_id`. A second copy goes, and its reposts take any edit of the first."""
    first = {entry.hashtag: entry for entry in partition.index.of(post_id) if entry.source == source}
    edited = max(first.values(), key=lambda entry: entry.version, default=None)
    for hashtag in partition.index.hashtags_with(alias):
        window = partition.open(hashtag)
        replacements: list[tuple[Entry, Entry | None]] = []
        for entry in window.copies_of(alias):
            if entry.source == source and entry.id == alias:
                replacements.append((entry, None))
            elif entry.source == source and edited and entry.version < edited.version:
                current = replace(entry, version=edited.version, body=with_text(entry.body, edited.body))
                replacements.append((entry, current if hashtag in first else None))
        _swap(partition, window, replacements, 0, now)
    if edited and edited.version:
        _retract_quotes(partition, alias, {source}, now, deleted=False)


def retract_muted(partition: Partition, mutes: Mutes, now: float) -> None:
    """Retract each post that a summary quoted before it was muted. It stays in its window."""
    for window in partition.windows.values() if mutes else ():
        for entry in window if window.summarized else ():
            for quote in partition.quotes.of_post(entry.id):
                is_own = (quote.source, quote.hashtag, quote.post_id) == (
                    entry.source,
                    window.hashtag,
                    entry.id,
                )
                if is_own and mutes.match(decode_post(entry.body)):
                    _retract_quote(partition, quote, now, deleted=True)


def drop_oldest_quotes(partition: Partition, now: float) -> None:
    """Make room, and leave no hashtag's last summary with a post that a delete could not reach.

    A quote that a window still needs is noted again. One whose window is gone is retracted.
    """
    needed: dict[str, set[str]] = {}
    for quote in partition.quotes.drop_oldest():
        if quote in partition.quotes.of_post(quote.id):
            continue
        window = partition.windows.get(quote.hashtag)
        if not (window and window.header and window.summarized and window.posts):
            _retract_quote(partition, quote, now, deleted=False)
            continue
        if quote.hashtag not in needed:
            cited = (each.post_id for each in citations(window.header.sentences))
            needed[quote.hashtag] = {*cited, *(entry.id for entry in window)}
        if quote.post_id in needed[quote.hashtag]:
            partition.quotes.add(quote, now)


def _origins(entry: Entry) -> Iterator[tuple[str, str | None]]:
    """The id and account of a post, and of its original. A copy that names only an author stands for both."""
    yield entry.id, entry.account
    if entry.repost_of or entry.original_account:
        yield entry.repost_of or entry.id, entry.original_account


def _retract_quotes(
    partition: Partition, post_id: str, sources: Container[str | None], now: float, *, deleted: bool
) -> None:
    for quote in partition.quotes.of_post(post_id):
        if quote.source in sources:
            _retract_quote(partition, quote, now, deleted=deleted)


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
    _swap(partition, window, replacements, edit.arrived if edit else 0, now)


def _swap(
    partition: Partition,
    window: Window,
    replacements: list[tuple[Entry, Entry | None]],
    arrived: float,
    now: float,
) -> None:
    if replacements:
        partition.replace(window, replacements)
        # A window stays due while its summary is being made, so that one is followed by another too.
        if window.summarized or window.hashtag in partition.triggers:
            window.change_header().count_removal()
        partition.trim(window, arrived)
        partition.triggers.review(window, now)


def _edited(entry: Entry, edit: Arrival) -> Entry:
    entry = replace(entry, version=edit.version, spelling=edit.hashtags[entry.hashtag])
    if entry.id == edit.id:
        return replace(entry, source=edit.source, body=edit.body, account=entry.account or edit.account)
    return replace(entry, body=with_text(entry.body, edit.body))
