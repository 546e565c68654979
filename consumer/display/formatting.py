"""Formats counts, times and labels for the terminal and the report."""

import re
from datetime import datetime, timedelta, timezone, tzinfo

from consumer.records import SummaryRecord
from trlda.context.results import Background, Headline
from trlda.summary import KeyBigram, Sentence

_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f\x7f-\x9f/]+[^\s\x00-\x1f\x7f-\x9f]*", re.IGNORECASE)
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def web_address(url: str | None) -> str | None:
    """Return the address if it may be a link: only http and https are."""
    return url if url and _WEB_ADDRESS.fullmatch(url) else None


def title(record: SummaryRecord) -> str:
    return topic_title(record.hashtag and (record.spelling or record.hashtag))


def topic_title(spelling: str) -> str:
    return f"#{spelling}" if spelling else "All posts"


def phrase(bigram: KeyBigram) -> str:
    return ("" if all(map(_UNSPACED.search, bigram.words)) else " ").join(bigram.words)


def moment(time: datetime, zone: tzinfo | None = None) -> str:
    """Write a time in `zone`, or else with the offset that it came with."""
    return f"{time.astimezone(zone) if zone else time:%Y-%m-%d %H:%M}"


def span(first: datetime, last: datetime, zone: tzinfo | None = None) -> str:
    zone = zone or timezone(first.utcoffset() or timedelta())
    start, end = moment(first, zone), moment(last, zone)
    return f"{start} to {end.removeprefix(start[:-5])} {zone}"


def facts(record: SummaryRecord, zone: tzinfo | None = None) -> list[str]:
    """The parts of a heading: the size, and the span of the posts' times if they have any."""
    first, last = record.window.first_post_at, record.window.last_post_at
    return [*size(record), *([span(first, last, zone)] if first and last else [])]


def size(record: SummaryRecord) -> list[str]:
    """Such as `["120 posts", "85 authors"]`. If under half of the posts were summarized, it says how many."""
    window = record.window
    posts, used = counted(window.posts, "post"), record.languages.get(record.language, 0)
    if record.languages and 2 * used < window.posts:
        posts += f", {used:,} summarized ({record.language})"
    return [posts, *([counted(window.authors, "author")] if window.authors else [])]


def support(line: Sentence, zone: tzinfo | None, *, authors_known: bool) -> str:
    """Such as `81 authors, 88 posts since 09:12`. The day is left out where it is that of the line's time."""
    if line.support is None:  # A record of release 0.1.0 counts only the posts with the same wording.
        return counted(line.copies, "post") if line.copies > 1 else ""
    text = counted(line.support.posts, "post")
    if line.support.posts == 1:
        return text
    if authors_known:
        text = f"{counted(line.support.authors, 'author')}, {text}"
    if first := line.support.first_at:
        day = ""
        if line.created_at:
            zone = zone or line.created_at.tzinfo
            day = moment(line.created_at, zone)[:-5]
        text += f" since {moment(first, zone).removeprefix(day)}"
    return text


def byline(line: Sentence) -> tuple[str, str]:
    """The words before a line's author, and the author. Either may be empty."""
    if not line.repost_of:
        return "", line.author or ""
    if not line.author:
        return "repost", ""
    # A record of release 0.1.0 has no support, and names the reposter.
    return "repost of " if line.support else "reposted by ", line.author


def rivals(line: Sentence) -> list[tuple[str, str, str]]:
    """The kind, label and text of each statement that a line contradicts, a denial first."""
    found = []
    if line.disputed:
        found.append(("disputed", f"disputed by {line.disputed.authors:,}:", line.disputed.text))
    if line.replaces:
        found.append(("replaces", "replaces:", line.replaces.text))
    return found


def headline_origin(headline: Headline) -> str:
    if not headline.generated:
        return "Quoted from a post"
    posts = counted(len(headline.post_ids), "post") if headline.post_ids else "several posts"
    return f"Generated from {posts}"


def background_origin(background: Background) -> str:
    if background.translated_from:
        return f"Condensed from Wikipedia, machine-translated from {background.translated_from}"
    return "Condensed from Wikipedia"


def period(start: datetime, end: datetime) -> str:
    """Name a stretch of time briefly: `Thu 12 Sep 2013`, or `Thu 12 Sep 2013, 14:00–15:00`."""

    def day(time: datetime) -> str:
        return f"{time:%a} {time.day} {time:%b %Y}"

    last = end - timedelta(seconds=1)
    if start.time() == end.time() == datetime.min.time():
        return day(start) if start.date() == last.date() else f"{day(start)} – {day(last)}"
    clock = "%H:%M:%S" if start.second or end.second else "%H:%M"
    until = "–" if start.date() == last.date() else f" – {day(end)}, "
    return f"{day(start)}, {start:{clock}}{until}{end:{clock}}"
