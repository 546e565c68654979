"""Which accounts were removed lately, and which posts are theirs."""

from collections.abc import Iterable

from msgspec import Struct

from consumer.windows.changes import AccountChange
from consumer.windows.digests import digest
from consumer.windows.id_log import IdLog


class RemovedAccount(Struct, array_like=True, frozen=True, gc=False):
    key: bytes
    source: str | None
    arrived: float


def account_key(account: str) -> bytes:
    """Apart from the digest of a post's id, as an account may have the same number."""
    return digest(f"account\0{account}")


class RemovedAccounts(IdLog[RemovedAccount]):
    """A removal or a return without a source is of the account in every source."""

    def __init__(self) -> None:
        super().__init__(RemovedAccount, lambda removed: (removed.key,), 1 << 12)

    def note(self, change: AccountChange, now: float) -> None:
        """A return undoes only the removals that arrived before it, in whatever order the two are read."""
        key = account_key(change.account)
        known = [each for each in self.about(key) if each.arrived <= change.arrived]
        for each in known:
            if change.source in (each.source, None) or (each.source is None and not change.removed):
                self.forget(each)
        if change.removed:
            self.add(RemovedAccount(key, change.source, change.arrived), now)

    def has_any(self, accounts: Iterable[str | None], source: str | None) -> bool:
        for account in accounts:
            if account and (key := account_key(account)) in self.places:
                for removed in self.about(key):
                    if removed.source in (source, None):
                        return True
        return False
