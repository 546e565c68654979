"""Fills the report's template. It has no script and loads nothing, so it can be mailed or printed."""

from collections.abc import Sequence
from datetime import timedelta
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from consumer.display import formatting
from consumer.display.report.contents import TopicReport

_MOST_BARS = 120


class Bar(NamedTuple):
    label: str
    posts: int
    authors: int
    period: int | None = None
    """The number of the period that it links to."""


def render(topics: Sequence[TopicReport], sources: Sequence[str]) -> str:
    environment = Environment(
        loader=PackageLoader("consumer.display.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    theme = (files("consumer.dashboard") / "static" / "theme.css").read_text("utf-8")
    template = environment.get_template("report.html")
    return (
        template.render(topics=topics, sources=sources, theme=theme, formatting=formatting, bars=bars) + "\n"
    )


def bars(topic: TopicReport) -> list[Bar]:
    """A bar for each period, empty ones too. Without periods, or with too many, the trend's volume."""
    dated = [(record.period, record) for record in topic.periods if record.period]
    if dated:
        first = dated[0][0]
        length = first.end - first.start
        # Rounded, as a day has 23 or 25 hours when the clocks change.
        places = {round((period.start - first.start) / length): record for period, record in dated}
        if max(places) < _MOST_BARS:
            row = []
            for place in range(max(places) + 1):
                start = (first.start + place * length).astimezone(topic.zone)
                label = formatting.period(start, start + length)
                if record := places.get(place):
                    row.append(Bar(label, record.window.posts, record.window.authors, record.revision))
                else:
                    row.append(Bar(label, 0, 0))
            return row
    return _trend_bars(topic)


def _trend_bars(topic: TopicReport) -> list[Bar]:
    trend = topic.whole.trend
    if trend is None or topic.whole.window.last_post_at is None:
        return []
    series = trend.daily or trend.volume
    signed = topic.whole.window.authors > 0
    step = timedelta(seconds=series.bucket_seconds)
    first = series.start if trend.daily else series.start.astimezone(topic.zone)
    return [
        Bar(
            formatting.period(first + index * step, first + (index + 1) * step),
            posts,
            authors if signed else 0,
        )
        for index, (posts, authors) in enumerate(zip(series.posts, series.authors, strict=True))
    ]
