"""The settings of background and compression. Importing this needs no extra."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from trlda.errors import UsageError
from trlda.lang import LANGUAGES, Language
from trlda.settings import language_code

CONTEXT_LANGUAGES = {code: language for code, language in LANGUAGES.items() if language.has_context}
"""The languages that background and compression accept, by code."""

LENGTH = 0.6
"""The share of the mean sentence's length that a compression aims for."""

CompressionMethod: TypeAlias = Literal["consensus", "paper", "paper-exact"]
Ranker: TypeAlias = Literal["names", "paper"]


def context_language(tag: str) -> Language:
    """The language of a tag such as `pt-BR`. Raises UsageError unless it is in CONTEXT_LANGUAGES."""
    if (code := language_code(tag)) not in CONTEXT_LANGUAGES:
        raise UsageError(f"The language {tag!r} is not supported. Use one of {', '.join(CONTEXT_LANGUAGES)}.")
    return CONTEXT_LANGUAGES[code]


def check_choice(name: str, value: str, choices: object) -> None:
    """Refuse a value that is not among those of a Literal type."""
    if value not in get_args(choices):
        raise UsageError(f"The {name} {value!r} is unknown. Use one of {', '.join(get_args(choices))}.")


@dataclass(frozen=True, kw_only=True)
class ContextSettings:
    """How background is found and written."""

    words: int = 120
    """The most words in a background."""
    topic_word: str = ""
    """Words added to every query, when all posts are about one kind of thing. The paper adds `festival`."""
    min_confidence: float = 0.45
    """Give no background unless the best page is at least this likely to be right, from 0 to 1."""
    ranker: Ranker = "names"
    """How pages are ordered: by the `names` that a post mentions, or by the `paper`'s equation 4 alone."""
    compression: CompressionMethod = "consensus"
    """How a cluster of similar sentences becomes one."""
    translate: bool = True
    """Translate another language's background with Apertium, when that is clearly better."""

    def __post_init__(self) -> None:
        if not 10 <= self.words <= 2000:
            raise UsageError(f"words is {self.words}. Give a number from 10 to 2000.")
        if not 0 <= self.min_confidence <= 1:
            raise UsageError(f"min_confidence is {self.min_confidence}. Give a number from 0 to 1.")
        check_choice("ranker", self.ranker, Ranker)
        check_choice("compression method", self.compression, CompressionMethod)
