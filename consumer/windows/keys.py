"""The key of a hashtag's window, however a post writes the hashtag."""

from functools import lru_cache

from trlda.errors import UsageError
from trlda.formats.limits import MAX_HASHTAG_CHARACTERS
from trlda.post import Post
from trlda.text.hashtags import find_hashtags, normalize
from trlda.text.normal_forms import normal_form


class WindowKeys:
    """Normalizes hashtags and follows aliases, given as FROM=TO. A bad alias raises UsageError."""

    def __init__(self, aliases: tuple[str, ...]) -> None:
        self._aliases = _read_aliases(aliases)
        self._key = lru_cache(1 << 14)(self.of_name)

    def of_name(self, hashtag: str) -> str:
        key = normalize(hashtag)
        return self._aliases.get(key, key)

    def of_post(self, post: Post) -> dict[str, str]:
        """Each key, with the way this post spells it."""
        names = post.hashtags
        keys: dict[str, str] = {}
        for name in [found.name for found in find_hashtags(post.text)] if names is None else names:
            if (
                len(name) <= MAX_HASHTAG_CHARACTERS
                and 0 < len(key := self._key(name)) <= MAX_HASHTAG_CHARACTERS
            ):
                keys.setdefault(key, name)
        return keys


def caseless(text: str) -> str:
    """Text without differences of case and width."""
    return normal_form("NFKC", text).casefold()


def listed(values: tuple[str, ...]) -> set[str]:
    """The names that a repeatable setting gives. `a,b` may be one name or two, and matches either way."""
    return {name for value in values for name in (value, *value.split(",")) if name.strip()}


def _read_aliases(pairs: tuple[str, ...]) -> dict[str, str]:
    direct = {}
    for pair in pairs:
        variant, _, target = map(normalize, caseless(pair).partition("="))
        if not (variant and target):
            raise UsageError(f"--alias is {pair!r}; write it as FROM=TO.")
        if variant != target:
            direct[variant] = target
    resolved = {}
    for variant, target in direct.items():
        for _hop in direct:
            target = direct.get(target, target)
        if target in direct:
            raise UsageError(f"--alias leads in a circle from {variant!r}; end the chain at one hashtag.")
        resolved[variant] = target
    return resolved
