"""Compiles the patterns of a language file, each when it is first needed."""

from functools import cache

import regex


@cache
def compile_pattern(source: str) -> regex.Pattern[str]:
    """A language's pattern. One that the language leaves empty matches nothing."""
    return regex.compile(source or "(?!)")
