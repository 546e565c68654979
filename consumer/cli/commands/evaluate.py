"""`trlda evaluate`."""

import sys
from collections.abc import Iterable, Iterator, Sequence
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
from trlda.evaluation.topics import MEAN, ReferenceTopic, load_topics
from trlda.formats.options import ReadOptions
from trlda.settings import Method

_COLUMNS = {
    "told": "Told",
    "outdated": "Outdated",
    "characters": "Characters",
    "r1_recall": "R1 R",
    "r1_precision": "R1 P",
    "r1_f": "R1 F",
    "r2_recall": "R2 R",
    "r2_precision": "R2 P",
    "r2_f": "R2 F",
    "r1c_f": "R1c F",
    "fresa": "FRESA",
}
_DECIMALS = {"outdated": 1, "characters": 0}
_WITH_SPREAD = ("told", "r1_f", "r2_f", "r1c_f", "fresa")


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
    """Score summaries against facts and references.

    Where a topic has facts, gives the share of them that ten lines tell (Told), the lines that are outdated
    and not marked as disputed (Outdated, a total over the topics), and the length (Characters).

    Gives ROUGE-1 and ROUGE-2 (R1, R2) as recall, precision and F; ROUGE-1 without stop words (R1c); and
    FRESA, which needs no references. Scores are averaged within each group of topics, then over the groups.

    Parameters
    ----------
    folder
        A folder of topics. Each is a folder with posts.jsonl, any references/NAME.txt (a sentence a line),
        and topic.json, which gives "hashtag", "language" and, if wanted, "group". Or a folder of fact
        files, NAME.json, each with the keys of topic.json, "posts" (a path from the folder's parent), "facts"
        and any "outdated". Those two are lists of objects with a "pattern": a regular expression that finds
        the statement in a line. The first fact is what happened; a line that tells another is not outdated.
        A topic's folder may give both lists in topic.json or facts.json. Failing that, it gets those of the
        file that names its posts in a folder called facts, beside the folder of topics.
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
    for note in _notes(loaded):
        print(note, file=sys.stderr)


def _notes(topics: Sequence[ReferenceTopic]) -> Iterator[str]:
    sheets = [topic.facts for topic in topics if topic.facts]
    if by_model := sum(sheet.model_labelled for sheet in sheets):
        yield f"The facts of {by_model} of {len(topics)} topics are model-labelled."
    if by_model := sum(topic.model_labelled for topic in topics):
        yield f"The references of {by_model} of {len(topics)} topics are model-labelled."
    if without := sum(not topic.references for topic in topics):
        yield f"{without} of {len(topics)} topics have no references, so do not count in ROUGE."


def format_results(results: Sequence[Result]) -> str:
    """A Markdown table for each group, aligned so that it also reads in a terminal."""
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(result.group, []).append(result)
    if len(groups) == 2:
        del groups[MEAN]
    parts = [f"{_caption(rows[0])}\n\n{_table(rows)}" for group, rows in groups.items()]
    if (seeds := max(result.seeds for result in results)) > 1:
        parts.append(f"± is the standard deviation over {seeds} seeds.")
    return "\n\n".join(parts)


def _read_posts(path: Path, hashtag: str) -> list[Post]:
    events = read_events([path], ReadOptions(), as_hashtag=hashtag, ordered=True)
    return [post for topic in collect(events, HashtagSettings()).values() for post in topic.posts]


def _caption(result: Result) -> str:
    with_facts = f", with facts: {result.topics_with_facts}" if result.topics_with_facts else ""
    return f"{result.group} (topics: {result.topics}{with_facts})"


def _row(result: Result, columns: Iterable[str]) -> list[str]:
    varied = (f"{name.replace('_', '-')} {value:g}" for name, value in result.varied.items())
    cells = [" ".join((result.method, *varied))]
    for name in columns:
        cell = f"{result.scores[name]:.{_DECIMALS.get(name, 3)}f}"
        if name in _WITH_SPREAD and name in result.deviations:
            cell += f" ±{result.deviations[name]:.3f}"
        cells.append(cell)
    return cells


def _table(results: list[Result]) -> str:
    columns = {name: heading for name, heading in _COLUMNS.items() if name in results[0].scores}
    rows = [["method", *columns.values()], *(_row(result, columns) for result in results)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def line(cells: Iterable[str]) -> str:
        return "| " + " | ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True)) + " |"

    return "\n".join([line(rows[0]), line("-" * width for width in widths), *map(line, rows[1:])])
