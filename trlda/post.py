"""The post: the input of every summary."""

from datetime import datetime

from msgspec import Struct


class Post(Struct, frozen=True, omit_defaults=True, gc=False):
    """One microblog post. Only the text is required."""

    text: str
    """What the post says, as plain text."""
    id: str | None = None
    """Comes back as `post_id`. A repeated id is counted once."""
    created_at: datetime | None = None
    """When it was posted, with an offset from UTC."""
    author: str | None = None
    """Who posted it. Support for a sentence is counted in distinct authors."""
    hashtags: tuple[str, ...] | None = None
    """When given, replaces the hashtags found in the text."""
    language: str | None = None
    """An ISO 639-1 code, when the platform gives one."""
    url: str | None = None
    """A link to the post."""
    source: str | None = None
    """The platform, or the file, within which `id` is unique."""
    repost_of: str | None = None
    """The id of the post whose text this one carries. Deleting that post removes this one too."""
    edited: bool = False
    """Marks an edit event: this text replaces that of the post with the same id."""
    edited_at: datetime | None = None
    """When it was last edited. A later edit replaces an earlier or undated one, never the reverse."""
    original_author: str | None = None
    """On a repost, who wrote the text, if that is known. `author` is then who reposted it."""
    original_created_at: datetime | None = None
    """On a repost, when the text was first posted, if that is known."""
    quotable: bool = True
    """False for a post that counts, but is never quoted or named, such as one behind a content warning."""
    author_id: str | None = None
    """The id by which an account's removal names the author, if that is not `author`."""
    original_author_id: str | None = None
    """On a repost, the same for `original_author`."""
    canonical_id: str | None = None
    """The post's id on every server, where `id` is one server's own. Posts that share it are one post."""
