"""Which posts the summaries have quoted or named, for as long as a subscriber can read those summaries."""

from collections.abc import Iterator

from msgspec import Struct

from consumer.windows.accounts import account_key
from consumer.windows.digests import digest
from consumer.windows.id_log import IdLog

RENEW_SECONDS = 86400
"""A post that is quoted again is noted again only after this long."""


class Quote(Struct, array_like=True, frozen=True, gc=False):
    """A summary of `hashtag` quoted `post_id`, which is post `id` or a repost of it."""

    id: str
    source: str | None
    hashtag: str
    post_id: str
    account: str | None = None
    """Who made post `id`."""


class Quotes(IdLog[Quote]):
    def __init__(self) -> None:
        super().__init__(Quote, _keys, 1 << 14)

    def of_post(self, post_id: str) -> list[Quote]:
        return self.about(digest(post_id))

    def of_account(self, account: str) -> list[Quote]:
        return self.about(account_key(account))


def _keys(quote: Quote) -> Iterator[bytes]:
    if quote.post_id != quote.id:  # One original may have thousands of reposts.
        yield digest(f"repost\0{quote.post_id}")
    yield digest(quote.id)
    if quote.account:
        yield account_key(quote.account)
