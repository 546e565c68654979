"""Summaries and claims on standard output: one JSON record a line, or formatted for reading."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from itertools import groupby

import msgspec
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.segment import Segment, Segments
from rich.style import Style
from rich.table import Table
from rich.text import Text

from consumer.display import formatting
from consumer.records import SummaryRecord
from consumer.trends.score import RISING
from trlda.context.results import Background
from trlda.formats.decode import escape_controls
from trlda.post import Post
from trlda.summary import Claim, Sentence

# What a terminal acts on: C0 and C1 controls, line separators, and overrides of the writing direction.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_BARS = " ▁▂▃▄▅▆▇█"
_WIDEST = 110
_PHRASES = 8
_DOT = " · "
_DIM = Style(dim=True)
_NEW = ("new ", Style(bold=True, color="green"))
_OUTDATED = ("outdated: ", Style(bold=True, color="magenta"))
_RIVAL_STYLES = {"disputed": ("bold red", ""), "replaces": ("cyan", "dim")}


def show(record: SummaryRecord, *, json: bool) -> None:
    """Print one record and flush."""
    if json:
        show_json(record)
    else:
        show_summary(record)


def show_summary(record: SummaryRecord, zone: tzinfo | None = None) -> None:
    """Print a record for reading, with its times in `zone` or else as they were written."""
    _print(_heading(record, zone), *_quotes(record, zone, "Nothing to quote."), *_notes(record))


def show_period(name: str, record: SummaryRecord, zone: tzinfo) -> None:
    """Print one period of a timeline."""
    title = Text.assemble((name, "bold"), (_DOT + _DOT.join(formatting.size(record)), "dim"))
    _print(
        Rule(title, align="left", characters="╌", style="dim"),
        *_quotes(record, zone, "Nothing new on the subject."),
    )


def show_claims(spelling: str, posts: Sequence[Post], claims: Sequence[Claim], zone: tzinfo) -> None:
    """Print a topic's claims in the order given. One that a single post makes takes a single row."""
    size = [formatting.counted(len(posts), "post"), formatting.counted(len(claims), "claim")]
    if outdated := sum(claim.outdated for claim in claims):
        size.append(f"{outdated:,} outdated")
    _print(_title(formatting.topic_title(spelling)), _plain(_DOT.join(size), "dim"))
    authors_known = any(post.author for post in posts)
    for brief, run in groupby(enumerate(claims, 1), lambda numbered: _is_brief(numbered[1])):
        if brief:
            rows = (part for number, claim in run for part in _brief_row(number, claim, zone))
            _print(_plain("One post each", "yellow"), Segments(rows), crop=False)
        else:
            lines = ((number, _OUTDATED if claim.outdated else None, claim) for number, claim in run)
            _print(_numbered(lines, zone, authors_known=authors_known))


def show_json(record: SummaryRecord | Claim) -> None:
    """Print a record as a line of UTF-8 JSON, with anything that a terminal would act on escaped."""
    sys.stdout.flush()
    sys.stdout.buffer.write(escape_controls(msgspec.json.encode(record)) + b"\n")
    sys.stdout.buffer.flush()


def _print(*parts: RenderableType, crop: bool = True) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as captured:
        console.print(Group(*parts), width=min(console.width, _WIDEST), crop=crop)
    page = "".join(line.rstrip(" ") + "\n" for line in captured.get().split("\n"))
    sys.stdout.write(page.encode(console.encoding, "replace").decode(console.encoding))
    sys.stdout.flush()


def _plain(text: str, style: str | Style = "") -> Text:
    """Wrap untrusted text so that it is read neither as markup nor as an escape sequence."""
    return Text(_CONTROLS.sub(" ", text), style, overflow="fold")


def _sparkline(counts: Sequence[int]) -> Text:
    most = max(counts, default=0) or 1
    return Text("".join(_BARS[-(-count * (len(_BARS) - 1) // most)] for count in counts), "cyan")


def _title(text: str) -> Rule:
    return Rule(_plain(text, "bold cyan"), align="left", style="dim")


def _heading(record: SummaryRecord, zone: tzinfo | None = None) -> RenderableType:
    window = record.window
    facts = formatting.facts(record, zone)
    if record.trigger != "request":
        facts.append(f"revision {record.revision} ({record.trigger}, +{window.new_posts:,})")
    lines: list[RenderableType] = [
        _title(formatting.title(record)),
        _plain(_DOT.join(facts), "dim"),
    ]
    if record.trend and window.last_post_at:
        series = record.trend.daily or record.trend.volume
        minutes = series.bucket_seconds // 60
        step = {60: "hour", 1440: "day", 1: "minute"}.get(minutes, f"{minutes} minutes")
        legend = f"  up to {max(series.posts):,} per {step}"
        rising = f"  ▲ {record.trend.score:,.0f}" if record.trend.score >= RISING else ""
        lines.append(Text.assemble(_sparkline(series.posts), (legend, "dim"), (rising, "bold red")))
    return Group(*lines, "")


def _quotes(record: SummaryRecord, zone: tzinfo | None, if_empty: str) -> Iterator[RenderableType]:
    if record.headline:
        yield _plain(record.headline.text, "bold")
        yield _plain(formatting.headline_origin(record.headline), "dim italic")
        yield ""
    revised = record.revision > 1 and record.trigger != "request"
    lines = [(n, _NEW if revised and line.new else None, line) for n, line in enumerate(record.sentences, 1)]
    table = _numbered(lines, zone, authors_known=record.window.authors > 0)
    yield table if lines else _plain(if_empty, "dim italic")


def _numbered(
    lines: Iterable[tuple[int, tuple[str, Style] | None, Sentence]],
    zone: tzinfo | None,
    *,
    authors_known: bool,
) -> Table:
    """Each line after its number and any marker, with its details below."""
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", style="dim", min_width=2)
    table.add_column(overflow="fold")
    for number, marker, line in lines:
        table.add_row(str(number), Text.assemble(marker or "", _plain(line.text)))
        for detail in _details(line, zone, authors_known=authors_known):
            table.add_row("", detail)
    return table


def _is_brief(claim: Claim) -> bool:
    return bool(claim.support and claim.support.posts == 1) and not formatting.rivals(claim)


def _brief_row(number: int, claim: Claim, zone: tzinfo) -> Iterator[Segment]:
    """The terminal wraps it: laying out thousands of rows is slow, and `grep` then finds each whole."""
    yield Segment(f"{number:>2} ", _DIM)
    if claim.outdated:
        yield Segment(*_OUTDATED)
    yield Segment(_CONTROLS.sub(" ", claim.text))
    yield Segment(_CONTROLS.sub(" ", "".join(_DOT + part for part in _credit(claim, zone))), _DIM)
    yield Segment.line()


def _notes(record: SummaryRecord) -> Iterator[RenderableType]:
    if record.key_bigrams:
        phrases = _DOT.join(map(formatting.phrase, record.key_bigrams[:_PHRASES]))
        yield Padding(Text.assemble(("Key phrases  ", "dim"), _plain(phrases, "cyan")), (1, 0, 0, 0))
    if record.context and record.context.text:
        yield ""
        yield from _background(record.context)
    if record.retracted:
        yield _plain(f"Withdrawn from earlier revisions: {', '.join(record.retracted)}", "yellow")


def _details(line: Sentence, zone: tzinfo | None, *, authors_known: bool) -> Iterator[Text]:
    """The rows under a line: its support and its post, then what it contradicts."""
    parts = [
        _plain(formatting.support(line, zone, authors_known=authors_known), "not dim yellow"),
        *map(_plain, _credit(line, zone)),
    ]
    if any(parts):
        yield Text(_DOT, "dim").join(filter(None, parts))
    for kind, label, text in formatting.rivals(line):
        label_style, text_style = _RIVAL_STYLES[kind]
        yield Text.assemble((label, label_style), " ", _plain(text, text_style))


def _credit(line: Sentence, zone: tzinfo | None) -> list[str]:
    """Those known of a line's author, time and link."""
    time = formatting.moment(line.created_at, zone) if line.created_at else None
    return list(filter(None, ("".join(formatting.byline(line)), time, formatting.web_address(line.url))))


def _background(background: Background) -> Iterator[RenderableType]:
    yield _plain(f"{formatting.background_origin(background)} ({background.licence})", "dim italic")
    yield _plain(background.text)
    for page in background.pages:
        yield _plain(f"{page.title}{_DOT}{page.url}", "dim")
    if background.note:
        yield _plain(background.note, "dim italic")
