"""X's word of what was removed: stream notices, compliance events and jobs, and a lookup's errors."""

from trlda.formats.events import NOT_A_POST, Event, account_removal, retraction
from trlda.formats.limits import MAX_VERSIONS
from trlda.formats.values import Fields, dig, fields, items, name, string

_ACCOUNT_IS_GONE = {
    **dict.fromkeys(("user_delete", "user_protect", "user_suspend", "user_withheld"), True),
    **dict.fromkeys(("user_undelete", "user_unprotect", "user_unsuspend"), False),
}
_OTHER_NOTICES = frozenset(
    "limit scrub_geo disconnect warning friends like user_profile_modification undrop".split()
)
_UNAVAILABLE = ("/resource-not-found", "/not-authorized-for-resource", "/resource-unavailable")


def read_notice(record: Fields, source: str) -> list[Event] | None:
    """The events of one notice of API v1.1 or v2. None if the record is not one."""
    if "action" in record and "id" in record:
        return _job_result(record, source)
    for kind in ("delete", "drop", "withheld"):
        if kind in record and (gone := _subject(record[kind])):
            return [retraction(id_of(gone), source)]
    if gone := fields(record.get("status_withheld")):
        return [retraction(id_of(gone), source)]
    if edit := fields(record.get("tweet_edit")):
        return [retraction(id, source) for id in versions(edit.get("edit_tweet_ids"))[:-1]] or [NOT_A_POST]
    if len(record) != 1:
        return None
    ((kind, notice),) = record.items()
    if kind in _ACCOUNT_IS_GONE:
        user = fields(dig(notice, "user") or notice)
        return [account_removal(id_of(user), source, deleted=_ACCOUNT_IS_GONE[kind])]
    return [NOT_A_POST] if kind in _OTHER_NOTICES or dig(record, "delete", "favorite") else None


def read_errors(page: Fields, source: str) -> list[Event]:
    """A v2 page lists under `errors` the tweets that it could not give, being deleted or protected."""
    ids = (
        name(error.get("resource_id"))
        for error in items(page.get("errors"))
        if dig(error, "resource_type") in ("tweet", "post")
        and string(error.get("type")).endswith(_UNAVAILABLE)
        and "field" not in error
    )
    return [retraction(id, source) for id in dict.fromkeys(ids) if id]


def id_of(record: Fields) -> str | None:
    """The id of a tweet or a user."""
    return name(record.get("id_str"), record.get("id"))


def versions(ids: object) -> list[str]:
    """The distinct ids in a list of a tweet's versions."""
    return list(dict.fromkeys(id for each in items(ids)[-MAX_VERSIONS:] if (id := name(each))))


def _subject(notice: object) -> Fields:
    return fields(dig(notice, "status") or dig(notice, "tweet") or dig(notice, "post"))


def _job_result(result: Fields, source: str) -> list[Event] | None:
    """A line of a batch job does not say whether its id is a tweet's or a user's, and no id is both."""
    reason = result.get("reason")
    if result["action"] == "rehydrate" or reason == "scrub_geo":
        return [NOT_A_POST]
    if result["action"] != "delete":
        return None
    events: list[Event] = [retraction(id_of(result), source)]
    # An account is `deactivated` for 30 days before it is `deleted`, which is the reason of most tweets.
    if reason in ("deactivated", "protected", "suspended"):
        events.append(account_removal(id_of(result), source))
    return events
