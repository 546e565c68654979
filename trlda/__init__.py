"""Extractive summaries of microblog posts by TR-LDA."""

from typing import TYPE_CHECKING

from trlda.errors import UsageError
from trlda.post import Post
from trlda.settings import Settings
from trlda.summary import Claim, KeyBigram, Sentence, Summary

if TYPE_CHECKING:
    from trlda.summarizer import Summarizer, find_claims, summarize

__all__ = [
    "Claim",
    "KeyBigram",
    "Post",
    "Sentence",
    "Settings",
    "Summarizer",
    "Summary",
    "UsageError",
    "find_claims",
    "summarize",
]


def __getattr__(name: str) -> object:
    """Load NumPy and the compiled stages only when a summary is wanted."""
    if name in ("Summarizer", "find_claims", "summarize"):
        from trlda import summarizer

        return getattr(summarizer, name)
    raise AttributeError(f"module 'trlda' has no attribute {name!r}")
