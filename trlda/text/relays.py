"""Divides a post into the poster's own words and the words that it relays from others."""

import re

Passage = tuple[str | None, str]
"""A writer and their words. The writer is None for the poster, and "" for someone unknown."""

# Each alternative starts with a literal, as `re` then skips to it.
_MARK = re.compile(
    r"RT(?<!\wRT)(?: ?:? ?(?P<quote>[\"“])?_*@ ?(?P<retweeted>\w+) ?:?"
    r"|(?<=^RT):? (?=[A-Z][a-z]|#)| [A-Za-z0-9_]+: (?<![Pp]lease: ))"
    r"|(?:MT|Rt|rt)(?<!\w..) @(?P<modified>\w+) ?:?"
    r"|@(?<=[\"“]@)(?P<quoted>\w+):"
    r"|//(?:\s?@(?P<chained>[\w·-]{1,30})\s?[:：]?|(?=【))"
)
_NAME_AFTER_MARK = re.compile(r'@(?:(?<=[/"“]@)|(?<=[/Tt] @))')
_PLAIN_RETWEET = re.compile(r"RT @(\w+): ")


def may_relay(text: str) -> bool:
    """A quick test. If it is false, the post relays nobody."""
    return "RT" in text or "//【" in text or ("@" in text and _NAME_AFTER_MARK.search(text) is not None)


def split_relays(text: str) -> list[Passage]:
    """The passages of a post in order, without the marks between them: `RT @name:`, `//@name:` and the like.

    A passage lasts until the next mark, or for `“@name: …”` until its closing quotation mark.
    """
    if (retweet := _PLAIN_RETWEET.match(text)) and not may_relay(words := text[retweet.end() :]):
        return [(retweet[1], words)]
    passages: list[Passage] = []
    writer: str | None = None
    outer: list[str | None] = []
    done = 0
    for mark in (*_MARK.finditer(text), None):
        words = text[done : mark.start() if mark else None]
        if mark and mark["quoted"]:
            words = words[:-1]
        if outer and (end := _closing_quote(words)) >= 0:
            passages.append((writer, words[:end]))
            writer, words = outer.pop(), words[end + 1 :]
        if words:
            passages.append((writer, words))
        if mark:
            if mark["quoted"] or mark["quote"]:
                outer.append(writer)
            writer = mark["retweeted"] or mark["chained"] or mark["quoted"] or mark["modified"] or ""
            done = mark.end()
    return passages


def _closing_quote(words: str) -> int:
    """Where the quotation that is open at the start of `words` ends, or -1."""
    if words.count("”") > words.count("“"):
        return words.rfind("”")
    return words.rfind('"') if words.count('"') % 2 else -1
