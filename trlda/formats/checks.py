"""The last step for every event, whatever its format: the limits, and that its text is valid Unicode."""

from trlda.formats import limits
from trlda.formats.events import (
    NO_TEXT,
    AccountRemoval,
    BareRepost,
    Reading,
    Retraction,
    Unreadable,
    retraction,
    with_prefix_author,
)
from trlda.post import Post

_LIMITS = (
    ("the text", limits.MAX_TEXT_CHARACTERS),
    ("the id", limits.MAX_ID_CHARACTERS),
    ("the author", limits.MAX_AUTHOR_CHARACTERS),
    ("original_author", limits.MAX_AUTHOR_CHARACTERS),
    ("the source", limits.MAX_ID_CHARACTERS),
    ("repost_of", limits.MAX_ID_CHARACTERS),
    ("author_id", limits.MAX_AUTHOR_CHARACTERS),
    ("original_author_id", limits.MAX_AUTHOR_CHARACTERS),
    ("canonical_id", limits.MAX_ID_CHARACTERS),
    ("the url", limits.MAX_URL_CHARACTERS),
    *[("a hashtag", limits.MAX_HASHTAG_CHARACTERS)] * limits.MAX_HASHTAGS,
)
_LOWEST_LIMIT = min(limit for _, limit in _LIMITS)


def checked(event: Reading) -> Reading:
    """The event, or why it is refused. A post that begins with "RT @name:" gains its `original_author`."""
    if isinstance(event, Post):
        if not event.text or event.text.isspace():
            # An edit to no text retracts the post.
            edited = event.id and (event.edited or event.edited_at)
            return checked(retraction(event.id, event.source)) if edited else NO_TEXT
        return _refusal(event) or with_prefix_author(event)
    if isinstance(event, BareRepost):
        return _refusal(event.post) or event
    if isinstance(event, Retraction):
        return _refusal(Post("", event.id, source=event.source)) or event
    if isinstance(event, AccountRemoval):
        return _refusal(Post("", author=event.account, source=event.source)) or event
    return event


def too_large(what: str, limit: int, unit: str = "characters") -> Unreadable:
    """The refusal of something past a limit."""
    return Unreadable("too_large", f"{what} has more than {limit:,} {unit}, which is the limit")


def _refusal(post: Post) -> Unreadable | None:
    if post.hashtags and len(post.hashtags) > limits.MAX_HASHTAGS:
        return too_large("the post", limits.MAX_HASHTAGS, "hashtags")
    strings = (
        post.text,
        post.id,
        post.author,
        post.original_author,
        post.source,
        post.repost_of,
        post.author_id,
        post.original_author_id,
        post.canonical_id,
        post.url,
    )
    names = "".join(filter(None, strings[1:])) + "".join(post.hashtags or ())
    if (
        len(names) <= _LOWEST_LIMIT
        and len(post.text) <= limits.MAX_TEXT_CHARACTERS
        and _is_unicode(post.text + names)
    ):
        return None  # As most posts are, which need not be checked a field at a time.
    for value, (what, limit) in zip(strings + (post.hashtags or ()), _LIMITS, strict=False):
        if value and len(value) > limit:
            return too_large(what, limit)
        if value and not _is_unicode(value):
            return Unreadable("encoding", f"{what} holds half a character, or bytes of another encoding")
    return None


def _is_unicode(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True
