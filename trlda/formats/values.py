"""Takes single values out of JSON and cells, which may be of any type."""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from trlda.formats.limits import MAX_URL_CHARACTERS
from trlda.text.normal_forms import normal_form

Fields: TypeAlias = dict[str, Any]

_URL = re.compile(r"https?://[^\s\x00-\x1f\x7f]+", re.IGNORECASE)
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_LANGUAGE = re.compile(r"([a-z]{2})(?:[-_][a-z0-9_-]{1,20})?")
# X still uses the codes that ISO 639 withdrew.
_RENAMED_LANGUAGES = {"in": "id", "iw": "he", "ji": "yi"}


def dig(value: object, *path: str) -> Any:
    """The value at the end of a path of keys, or None."""
    for key in path:
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value


def fields(value: object) -> Fields:
    """An object, or an empty one."""
    return value if isinstance(value, dict) else {}


def items(value: object) -> list[Any]:
    """An array, or an empty one."""
    return value if isinstance(value, list) else []


def string(*values: object) -> str:
    """The first value that is a string with something in it."""
    for value in values:
        if isinstance(value, str) and value:
            return value
    return ""


def name(*values: object) -> str | None:
    """The first value that can be an id or an author. A number too large to be exact cannot."""
    for value in values:
        if isinstance(value, str):
            if value := value.strip():
                return value
        elif type(value) is int or (isinstance(value, float) and abs(value) < 1e15):
            return str(value).removesuffix(".0")
    return None


def unless_same(second: str | None, first: str | None) -> str | None:
    """A second name for an account or a post, which is kept only if it differs from the first."""
    return None if second == first else second


def printable(label: str) -> str:
    """A name from a file, such as a sheet's, without the codes that a terminal would act on."""
    return "".join(each if each.isprintable() else "?" for each in label)


def plain(label: str) -> str:
    """A label without its case, spaces and punctuation: `Tweet ID` and `tweet_id` are the same."""
    return _NOT_ALPHANUMERIC.sub("", normal_form("NFKC", label).casefold())


def is_true(value: object) -> bool:
    """True as JSON, Python and spreadsheets write it."""
    return value == 1 or (isinstance(value, str) and value.strip().lower() in ("true", "1", "yes"))


def link(*values: object) -> str | None:
    """The first value that is an http or https address."""
    for value in values:
        if (
            isinstance(value, str)
            and len(value) <= MAX_URL_CHARACTERS
            and _URL.fullmatch(value := value.strip())
        ):
            return value
    return None


def language(value: object) -> str | None:
    """The ISO 639-1 code of a tag such as `pt-BR`. Codes for no language, such as `und`, give None."""
    match = _LANGUAGE.fullmatch(value.strip().lower()) if isinstance(value, str) else None
    return _RENAMED_LANGUAGES.get(match[1], match[1]) if match else None


def hashtags(values: Iterable[object]) -> tuple[str, ...]:
    """Distinct names without their `#`, from strings or from a platform's objects."""
    names = (
        name(value.get("text"), value.get("tag"), value.get("name"))
        if isinstance(value, dict)
        else name(value)
        for value in values
    )
    return tuple(dict.fromkeys(bare for each in names if each and (bare := each.strip("#＃").strip())))
