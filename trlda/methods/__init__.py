"""The ways of choosing a summary's lines. `METHODS` has one entry for each `--method`."""

from collections.abc import Callable
from functools import partial

from trlda.claims.novelty import History
from trlda.corpus.corpus import Corpus
from trlda.methods import paper
from trlda.methods.coverage import selection as coverage
from trlda.methods.selection import Selection
from trlda.settings import Method, Settings
from trlda.stopwatch import Stopwatch

METHODS: dict[Method, Callable[[Corpus, History, Settings, Stopwatch], Selection]] = {
    "trlda": coverage.select,
    "paper": partial(paper.select, paper.by_both),
    "paper-os": partial(paper.select, paper.by_overlap),
    "paper-mi": partial(paper.select, paper.by_information),
}
