"""`trlda summarize`"""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from consumer.batch.summarize import BatchSummarizer
from consumer.cli import options
from consumer.cli.choosing import DumpTopics
from consumer.cli.input import read_events
from consumer.display import terminal
from consumer.display.formatting import counted
from consumer.display.report.contents import TopicReport
from consumer.records import SummaryRecord
from consumer.settings import check_range
from consumer.summaries.build import Topic
from trlda.errors import UsageError
from trlda.timeline.periods import parse_length

_REPORT = "trlda-report.html"
_STANDARD_OUTPUT = Path("-")


def summarize(
    *files: str,
    as_hashtag: options.As = None,
    hashtag: tuple[str, ...] = (),
    top: int | None = None,
    every: str | None = None,
    html: Annotated[list[str] | None, Parameter(consume_multiple=True, show_default=False)] = None,
    json: options.Json = False,
    summaries: options.Summaries = options.Summaries(),
    extras: options.Extras = options.Extras(),
    hashtags: options.Hashtags = options.Hashtags(),
    reading: options.Reading = options.Reading(),
) -> None:
    """Summarize the largest hashtags of saved dumps. A dump without hashtags is one topic.

    Args:
        files: The dumps. `-` is standard input.
        hashtag: Summarize this hashtag instead of the largest. Repeatable.
        top: How many of the largest hashtags to summarize. By default up to 5, less those with under 50
            posts and under a tenth of the largest's.
        every: Tell what was new in each period of this length, such as 15m, 1h or 1d.
        html: Write a self-contained report to this .html file. Without a name it goes to redirected
            standard output, or else to trlda-report.html. Only `--json` prints summaries beside it.
    """
    check_range("top", top, 1)
    length = None if every is None else parse_length(every)
    report, files = _report_and_dumps(html, files, json=json)
    events = read_events(files, reading, as_hashtag=as_hashtag, progress=True)
    summarizer = BatchSummarizer(summaries, extras, length, reading.zone())
    topics = DumpTopics(events, hashtags)
    chosen = topics.choose(hashtag, top)
    if length:
        _report_undated(chosen)
    results: Iterable[TopicReport] = map(summarizer.summarize, chosen)
    if report:  # First, so that it is written even if the reader of standard output leaves early.
        results = list(results)
        _write_report(results, files, report)
    if json or not report:
        for result in results:
            _show(result, json=json)
    if topics.hashtags and not (as_hashtag or hashtag):
        done = f"Summarized {len(chosen):,} of {counted(topics.hashtags, 'hashtag')}."
        print(done, *topics.advice(chosen, "--top or --hashtag"), file=sys.stderr)


def _report_and_dumps(
    html: list[str] | None, files: Sequence[str], *, json: bool
) -> tuple[Path | None, tuple[str, ...]]:
    """Only a name that ends in .html is written to: `--html posts.csv` reads that dump."""
    if html is None:
        return None, tuple(files)
    if html and html[0].lower().endswith((".html", ".htm")):
        report = Path(html[0])
        if not report.parent.is_dir():
            raise UsageError(f"--html is {report}, but there is no folder {report.parent}. Make it first.")
        return report, (*files, *html[1:])
    if files and html and not Path(html[0]).exists():
        raise UsageError(f"--html is {html[0]!r}; give a name that ends in .html.")
    return Path(_REPORT) if json or sys.stdout.isatty() else _STANDARD_OUTPUT, (*files, *html)


def _report_undated(topics: Sequence[Topic]) -> None:
    dated = {(post.source, post.id): post.created_at is not None for topic in topics for post in topic.posts}
    undated = len(dated) - sum(dated.values())
    if undated == len(dated):
        raise UsageError("--every needs times, and no post has one. Name their column with --time-field.")
    if undated:
        print(f"{counted(undated, 'post')} had no time; see the last period, Undated.", file=sys.stderr)


def _show(result: TopicReport, *, json: bool) -> None:
    if json:
        records: Sequence[SummaryRecord] = result.periods or [result.whole]
        for record in records:
            terminal.show(record, json=True)
        return
    terminal.show_summary(result.whole, result.zone)
    for period in result.periods:
        terminal.show_period(period.name, period, result.zone)


def _write_report(results: Sequence[TopicReport], files: Sequence[str], report: Path) -> None:
    from consumer.display.report.render import render

    sources = ["standard input" if file == "-" else Path(file).name for file in files]
    page = render(results, sources).encode(errors="replace")
    if report == _STANDARD_OUTPUT:
        sys.stdout.buffer.write(page)
        sys.stdout.buffer.flush()
    else:
        report.write_bytes(page)
        print(f"Wrote {report}", file=sys.stderr)
