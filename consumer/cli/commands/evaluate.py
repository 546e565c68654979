"""`trlda evaluate`."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from json import dumps
from pathlib import Path
from typing import Annotated, get_args

from cyclopts import Parameter
from msgspec import to_builtins
from rich.console import Console
from rich.progress import Progress

from consumer.batch.topics import collect
from consumer.cli import options
from consumer.cli.input import read_events
from consumer.settings import HashtagSettings, check_range
from trlda import Post, Settings
from trlda.evaluation.choices import Swept, System
from trlda.evaluation.scoring import Result
from trlda.evaluation.topics import MEAN, load_topics
from trlda.formats.options import ReadOptions
from trlda.settings import Method

_COLUMNS = {
    "r1_recall": "R1 R",
    "r1_precision": "R1 P",
    "r1_f": "R1 F",
    "r2_recall": "R2 R",
    "r2_precision": "R2 P",
    "r2_f": "R2 F",
    "r1c_f": "R1c F",
    "fresa": "FRESA",
}
_WITH_SPREAD = ("r1_f", "r2_f", "r1c_f", "fresa")


@dataclass(frozen=True, kw_only=True)
class _Settings(Settings):
    # This command's own --method also takes baselines, and may be repeated.
    method: Annotated[Method, Parameter(parse=False)] = "trlda"


_DEFAULTS = _Settings()


def evaluate(
    folder: Path,
    /,
    *,
    method: Annotated[tuple[System, ...], Parameter(show_default=False)] = (),
    seeds: int = 3,
    vary: Annotated[tuple[Swept, ...], Parameter(show_default=False)] = (),
    whole: bool = False,
    json: options.Json = False,
    settings: Annotated[_Settings, Parameter(name="*", group="Summaries")] = _DEFAULTS,
) -> None:
    """Score summaries against references.

    Gives ROUGE-1 and ROUGE-2 (R1, R2) as recall, precision and F; ROUGE-1 without stop words (R1c); and
    FRESA, which needs no references. Scores are averaged within each group of topics, then over the groups.

    Parameters
    ----------
    folder
        A folder of topics. Each is a folder with posts.jsonl, any references/NAME.txt (a sentence a line),
        and topic.json, which gives "hashtag", "language" and, if wanted, "group".
    method
        A method or baseline to score. Repeatable. By default all of them, or `paper` with --vary.
    seeds
        How many seeds to average over, from --seed up.
    vary
        Sweep a setting as the paper does: key-bigrams for its Figure 2, mean-weight (λ) and
        overlap-weight (δ) for its Figure 3. Repeatable.
    whole
        Score uncut summaries with as many sentences as the references, as the paper does. By default each
        is cut at the references' length in words, so that none gains by saying more.
    """
    from trlda.evaluation import experiment

    check_range("seeds", seeds, 1, 1000)
    loaded = load_topics(folder, _read_posts)
    entered = experiment.entrants(method or (("paper",) if vary else get_args(System)), vary)
    with Progress(
        console=Console(stderr=True), transient=True, redirect_stdout=False, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Scoring", total=len(loaded) * len(entered))
        results = list(
            experiment.evaluate(
                loaded, entered, settings, seeds=seeds, whole=whole, on_step=lambda: bar.advance(task)
            )
        )
    if json:
        for result in results:
            print(dumps(to_builtins(result)))
    else:
        print(format_results(results))
    if by_model := sum(topic.model_labelled for topic in loaded):
        print(f"The references of {by_model} of {len(loaded)} topics are model-labelled.", file=sys.stderr)
    if without := sum(not topic.references for topic in loaded):
        print(
            f"{without} of {len(loaded)} topics have no references, so count in FRESA only.", file=sys.stderr
        )


def format_results(results: Sequence[Result]) -> str:
    """A Markdown table for each group, aligned so that it also reads in a terminal."""
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(result.group, []).append(result)
    if len(groups) == 2:
        del groups[MEAN]
    parts = [f"{group} (topics: {rows[0].topics})\n\n{_table(rows)}" for group, rows in groups.items()]
    if (seeds := max(result.seeds for result in results)) > 1:
        parts.append(f"± is the standard deviation over {seeds} seeds.")
    return "\n\n".join(parts)


def _read_posts(path: Path, hashtag: str) -> list[Post]:
    events = read_events([path], ReadOptions(), as_hashtag=hashtag, ordered=True)
    return [post for topic in collect(events, HashtagSettings()).values() for post in topic.posts]


def _row(result: Result) -> list[str]:
    varied = (f"{name.replace('_', '-')} {value:g}" for name, value in result.varied.items())
    cells = [" ".join((result.method, *varied))]
    for name in _COLUMNS:
        cell = f"{result.scores[name]:.3f}" if name in result.scores else "-"
        if name in _WITH_SPREAD and name in result.deviations:
            cell += f" ±{result.deviations[name]:.3f}"
        cells.append(cell)
    return cells


def _table(results: list[Result]) -> str:
    rows = [["method", *_COLUMNS.values()], *map(_row, results)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def line(cells: Iterable[str]) -> str:
        return "| " + " | ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True)) + " |"

    return "\n".join([line(rows[0]), line("-" * width for width in widths), *map(line, rows[1:])])
