"""The ways of choosing a summary's lines. `METHODS` has one entry for each `--method`."""

from collections.abc import Callable
from functools import partial

from trlda.methods import paper
from trlda.methods.coverage.selection import select_by_coverage
from trlda.methods.selection import Selection, SelectionInput
from trlda.settings import Method

METHODS: dict[Method, Callable[[SelectionInput], Selection]] = {
    "trlda": select_by_coverage,
    "paper": partial(paper.select, paper.by_both),
    "paper-os": partial(paper.select, paper.by_overlap),
    "paper-mi": partial(paper.select, paper.by_information),
}
