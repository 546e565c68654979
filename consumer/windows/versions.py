"""Applies posts, edits and deletes so that, in any order, the newest known text wins and counts once.

A post that was never edited has version 0. An edit with `edited_at` has that time, at least 1. An edit
without it lies between 0 and 1, in order of arrival: it beats earlier undated edits, but no dated one.
Every partition hears of every edit and delete, and decides from its own state alone.
"""

import math
from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

from msgspec import json
from msgspec.structs import replace

from consumer.windows.aliases import Alias
from consumer.windows.changes import Arrival, Change, Deletes, Removal
from consumer.windows.digests import digest, split_digests
from consumer.windows.keys import WindowKeys
from consumer.windows.partition import Partition
from consumer.windows.retractions import is_labelled, merge, posts_by, retract, stop_quoting
from consumer.windows.tombstones import DELETED
from consumer.windows.window import decode_post, unquotable, with_text
from trlda.inputs import may_be_omitted

_Sources: TypeAlias = set[str | None]
"""The sources that one post is filed under: its own, and None too if an edit of it named no source."""
_BELOW_ONE = 2.0**-34
"""Scales a Unix time to less than 1, without rounding."""


def apply_change(
    partition: Partition, change: Change, keys: WindowKeys, now: float, passed_over: Counter[str]
) -> None:
    if isinstance(change, Arrival):
        _arrive(partition, change, keys, now, passed_over)
    elif isinstance(change, Deletes):
        _delete_block(partition, change, now)
    elif isinstance(change, Removal):
        _delete(partition, change.id, change.source, now)
    else:
        partition.accounts.note(change, now)
        for post_id, source in posts_by(partition, change.account) if change.removed else ():
            if change.source in (source, None):
                _delete(partition, post_id, source, now)


def _arrive(
    partition: Partition, post: Arrival, keys: WindowKeys, now: float, passed_over: Counter[str]
) -> None:
    is_new = post.canonical_id and _link(partition, post, post.canonical_id, now)
    if partition.aliases.places.rows and (post.repost_of or not is_new):
        post = _under_filed_ids(partition, post)
    if not post.version:
        if not post.quotable:
            for post_id in _ids(partition, post.id, post.source):
                stop_quoting(partition, post_id, post.source, now)
        elif partition.unquotable.places.rows and is_labelled(partition, post):
            post = replace(post, body=unquotable(post.body))
    tombstones, accounts, key = partition.tombstones, partition.accounts, digest(post.id)
    if accounts.places.rows and accounts.has_any((post.account, post.original_account), post.source):
        # Its edits and reposts may name no account.
        _delete(partition, post.id, post.source, now)
        passed_over["retracted"] += len(post.hashtags)
    elif post.version:
        _edit(partition, post, keys, now, passed_over)
    elif tombstones.may_have(key) and _is_superseded(partition, post, keys):
        passed_over["retracted"] += len(post.hashtags)
    elif post.repost_of and tombstones.about(post.repost_of):
        _add_repost(partition, post, post.repost_of, keys, now, passed_over)
    elif duplicates := partition.add(post, now, key):
        passed_over["duplicate"] += duplicates


def _link(partition: Partition, post: Arrival, canonical_id: str, now: float) -> bool:
    """Note a server's id for a post, and return whether the post is new.

    What happened under any of its ids then holds for all.
    """
    aliases, tombstones, source = partition.aliases, partition.tombstones, post.source
    canonical = digest(canonical_id)
    if aliases.is_full(canonical):
        return False
    ids = [alias.id for alias in aliases.of(canonical, source)]
    if post.id in ids:
        return False
    # ActivityPub gives a post under its canonical id alone.
    is_known = (
        partition.index.of_digest(canonical)
        or tombstones.about(canonical_id)
        or canonical in partition.quotes.places
    )
    for post_id in (canonical_id, post.id) if is_known else (post.id,):
        if post_id not in ids:
            ids.append(post_id)
            aliases.add(Alias(post_id, source, canonical), now)
    if len(ids) == 1:
        return True
    if any(tombstones.version(each, {source}) == DELETED for each in ids):
        _delete(partition, post.id, source, now)
        return False
    merge(partition, post.id, ids[0], source, now)
    if any(partition.unquotable.has(each, source) for each in ids):
        for post_id in ids:
            stop_quoting(partition, post_id, source, now)
    return False


def _ids(partition: Partition, post_id: str, source: str | None) -> list[str]:
    """All the ids that are known of one post."""
    return [alias.id for alias in partition.aliases.of(digest(post_id), source)] or [post_id]


def _under_filed_ids(partition: Partition, post: Arrival) -> Arrival:
    post_id = _ids(partition, post.id, post.source)[0]
    original = post.repost_of and _ids(partition, post.repost_of, post.source)[0]
    if (post_id, original) == (post.id, post.repost_of):
        return post
    body = json.encode(replace(decode_post(post.body), id=post_id, repost_of=original))
    return replace(post, id=post_id, repost_of=original, body=body)


def _delete_block(partition: Partition, block: Deletes, now: float) -> None:
    """Nearly all deletes are of posts that the partition never saw, and cost it only a look-up."""
    partition.tombstones.add_block(block)
    keys, quotes = split_digests(block.digests), partition.quotes
    quoted = {quote.id for key in quotes.places.among(keys) for quote in quotes.about(key)}
    for post_id in sorted(partition.index.ids_among(keys) | quoted):
        _retract_deleted(partition, post_id, block.source, now)
    for key in partition.aliases.places.among(keys):
        _delete_aliases(partition, key, block.source, now)


def _delete(partition: Partition, post_id: str, source: str | None, now: float) -> None:
    partition.tombstones.add(post_id, source, DELETED, now)
    _retract_deleted(partition, post_id, source, now)
    _delete_aliases(partition, digest(post_id), source, now)


def _delete_aliases(partition: Partition, key: bytes, source: str | None, now: float) -> None:
    for alias in partition.aliases.deleted_by(key, source):
        partition.tombstones.add(alias.id, alias.source, DELETED, now)
        _retract_deleted(partition, alias.id, alias.source, now)


def _retract_deleted(partition: Partition, post_id: str, source: str | None, now: float) -> None:
    sources = {source}
    if source is None:
        sources.update(entry.source for entry in partition.copies_of(post_id))
        sources.update(quote.source for quote in partition.quotes.of_post(post_id))
    elif _was_edited_without_source(partition, post_id, source):
        sources.add(None)
    retract(partition, post_id, sources, None, now)


def _edit(
    partition: Partition, edit: Arrival, keys: WindowKeys, now: float, passed_over: Counter[str]
) -> None:
    tombstones, post = partition.tombstones, decode_post(edit.body)
    sources = _sources(partition, edit.id, edit, keys)
    # Remembered, so that a later repost can be seen to have the new text.
    contents = [_text_in(hashtag, post.text, post.quotable) for hashtag in edit.hashtags]
    if edit.source is None:
        hashtags = _all_hashtags(edit, keys)
        contents += hashtags  # So that a later original can be seen to share one.
        if source := _infer_source(partition, edit.id, hashtags, keys):
            sources.add(source)
            edit = replace(edit, source=source, body=json.encode(replace(post, source=source)))
    newest = _newest(partition, edit.id, sources)
    if post.edited_at is None:
        edit = replace(edit, version=_undated_version(partition, edit, newest))
    if edit.version < newest or tombstones.version(edit.repost_of or "", sources) == DELETED:
        passed_over["retracted"] += len(edit.hashtags)
        return
    if edit.version > newest:
        for source in sources:
            tombstones.add(edit.id, source, edit.version, now)
        for content in contents:
            tombstones.add_content(edit.id, content, edit.version, now)
        for post_id in _ids(partition, edit.id, edit.source):
            retract(partition, post_id, sources, edit, now)
            if post.quotable:
                partition.unquotable.unmark(post_id, edit.source)
    held = {entry.hashtag for entry in partition.index.of(edit.id) if entry.source in sources}
    added = {hashtag: spelling for hashtag, spelling in edit.hashtags.items() if hashtag not in held}
    body = unquotable(edit.body) if is_labelled(partition, edit) else edit.body
    partition.add(replace(edit, hashtags=added, body=body), now)


def _add_repost(
    partition: Partition,
    repost: Arrival,
    original: str,
    keys: WindowKeys,
    now: float,
    passed_over: Counter[str],
) -> None:
    """A repost gets its original's newest text. Where that text is not to be had, it is passed over."""
    sources = _sources(partition, original, repost, keys)
    newest, post = _newest(partition, original, sources), decode_post(repost.body)

    def bodies(hashtag: str) -> Iterator[bytes]:
        contents = {_text_in(hashtag, post.text, quotable) for quotable in (True, post.quotable)}
        if not newest or newest in (
            partition.tombstones.content_version(original, each) for each in contents
        ):
            yield repost.body
        elif newest < DELETED and (window := partition.windows.get(hashtag)):
            for entry in window.copies_of(original):
                if entry.version == newest and entry.source in sources:
                    yield with_text(repost.body, entry.body)

    for hashtag, spelling in repost.hashtags.items():
        if body := next(bodies(hashtag), None):
            current = replace(repost, hashtags={hashtag: spelling}, version=newest, body=body)
            passed_over["duplicate"] += partition.add(current, now)
        else:
            passed_over["retracted"] += 1


def _is_superseded(partition: Partition, original: Arrival, keys: WindowKeys) -> bool:
    return _newest(partition, original.id, _sources(partition, original.id, original, keys)) > 0


def _newest(partition: Partition, post_id: str, sources: _Sources) -> float:
    """A window may hold an edited post for longer than its tombstone lasts."""
    held = [entry.version for entry in partition.index.of(post_id) if entry.source in sources]
    return max([partition.tombstones.version(post_id, sources), *held])


def _undated_version(partition: Partition, edit: Arrival, newest: float) -> float:
    """Just above the newest version, unless that is a dated edit or a delete.

    Release 0.1.0 stored the time of arrival as an undated edit's version, so the held post is asked too.
    """
    version = edit.version * _BELOW_ONE
    held = (decode_post(entry.body) for entry in partition.index.of(edit.id) if entry.version == newest)
    if newest < 1 or any(post.edited_at is None for post in held):
        return max(version, math.nextafter(newest, math.inf))
    return version


def _sources(partition: Partition, post_id: str, arrival: Arrival, keys: WindowKeys) -> _Sources:
    """The sources of the post that `arrival` is, edits or reposts.

    An earlier edit without a source is taken to be of a post that was never edited only if they share a
    hashtag: two sources may use one id.
    """
    tombstones = partition.tombstones
    if _was_edited_without_source(partition, post_id, arrival.source) and (
        arrival.version
        or arrival.source in tombstones.sources(post_id)
        or any(tombstones.content_version(post_id, hashtag) for hashtag in _all_hashtags(arrival, keys))
    ):
        return {arrival.source, None}
    return {arrival.source}


def _was_edited_without_source(partition: Partition, post_id: str, source: str | None) -> bool:
    """If this source's post is held unedited, such an edit was of another post with its id."""
    return (
        may_be_omitted(source)
        and _newest(partition, post_id, {None}) > 0
        and not _holds_unedited(partition, post_id, source)
    )


def _holds_unedited(partition: Partition, post_id: str, source: str | None) -> bool:
    return any(entry.source == source and not entry.version for entry in partition.index.of(post_id))


def _infer_source(partition: Partition, post_id: str, hashtags: set[str], keys: WindowKeys) -> str | None:
    """The only source whose post with this id shares one of the `hashtags`, or was edited or deleted."""
    if _holds_unedited(partition, post_id, None):
        return None
    found = {quote.source for quote in partition.quotes.of_post(post_id) if quote.hashtag in hashtags}
    changed = partition.tombstones.sources(post_id)
    for entry in partition.copies_of(post_id):
        if entry.version:
            changed.add(entry.source)
        elif entry.source not in found and (
            entry.hashtag in hashtags or hashtags.intersection(keys.of_post(decode_post(entry.body)))
        ):
            found.add(entry.source)
    # None among the changed is an earlier edit of the same post, unless no other source was changed.
    found = (found | changed) - ({None} if changed - {None} else set())
    source = found.pop() if len(found) == 1 else None
    return source if may_be_omitted(source) else None


def _all_hashtags(arrival: Arrival, keys: WindowKeys) -> set[str]:
    """Those of other partitions too, so that all partitions come to the same answer."""
    return {*arrival.hashtags, *keys.of_post(decode_post(arrival.body))}


def _text_in(hashtag: str, text: str, quotable: bool) -> str:
    return f"{hashtag}\0{text}" if quotable else f"{hashtag}\0{text}\0not quotable"
