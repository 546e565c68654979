"""Indexing and a query at one and ten times a corpus, and a headline beside a summary, in CPU seconds.

python -m tests.benchmarks.context DATA
"""

import json
import sys
import time
from argparse import Namespace
from functools import partial
from math import log
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import trlda
from tests.benchmarks import data, timing
from trlda.context import Contextualizer, build_index
from trlda.context.headline import headline
from trlda.context.protocol.data import linked_posts
from trlda.context.settings import CONTEXT_LANGUAGES
from trlda.context.wikipedia.article import Article
from trlda.context.wikipedia.dumps import read_dump

TIMES = 10
QUERIES = 200
STEEPEST = 1.1
"""The largest exponent that still counts as linear."""


def context(options, report):
    folder = options.data / "context"
    posts = [post.text for found in linked_posts(folder).values() for post in found]
    posts = posts[:: max(1, len(posts) // QUERIES)]
    report.heading(f"Background: every language at one and {TIMES} times its pages, and {len(posts)} posts")
    costs = []
    for times in (1, TIMES):
        with TemporaryDirectory() as scratch:
            dumps = {
                language: _enlarged(folder / "wikipedia" / f"{language}.jsonl.gz", times, Path(scratch))
                for language in CONTEXT_LANGUAGES
            }
            index = Path(scratch) / "index"
            pages, indexing, peak = timing.in_fork(partial(_index, dumps, index))
            query = timing.in_fork(partial(_query, index, posts))
        report.line(f"index {pages:,} pages", f"{timing.figure(indexing)} s, peak {peak / 2**20:.0f} MiB")
        report.line("background for a post, mean", f"{timing.figure(1000 * query)} ms")
        costs.append((indexing, query))
    for name, small, large in zip(("indexing", "a query"), *costs, strict=True):
        exponent = log(large / small) / log(TIMES)
        report.check(name, f"pages ^ {exponent:.2f}", f"at most {STEEPEST}", exponent <= STEEPEST)

    report.heading(f"Headlines: {data.WINDOW:,} posts, in a warm process")
    for subject in (*data.WEIBO, *data.TWEETS):
        runs = [timing.in_fork(partial(_headline, options.data, subject)) for _ in range(options.rounds)]
        summaries, headlines = zip(*runs, strict=True)
        costs = f"{1000 * median(headlines):.0f} ms against {1000 * median(summaries):.0f}"
        report.check(subject.name, costs, "no more than the summary", median(headlines) <= median(summaries))


def _enlarged(dump, times, scratch):
    """A dump in which each page comes `times` times. Copies have titles of their own, but the same text."""
    path = scratch / dump.stem
    with path.open("w", encoding="utf-8") as out:
        for copy in range(times):
            for page in read_dump(dump):
                if isinstance(page, Article):
                    title = f"{page.title} {copy}" if copy else page.title
                    print(json.dumps({"title": title, "lead": page.lead, "text": page.body}), file=out)
    return path


def _index(dumps, index):
    start = time.process_time()
    pages = sum(build_index([dump], language, index).pages for language, dump in dumps.items())
    return pages, time.process_time() - start, timing.peak_bytes()


def _query(index, posts):
    contextualizer = Contextualizer(index)
    for post in posts[:10]:
        contextualizer.for_post(post, "en")
    start = time.process_time()
    for post in posts[10:]:
        contextualizer.for_post(post, "en")
    return (time.process_time() - start) / len(posts[10:])


def _headline(folder, subject):
    for posts in (data.warm_up(folder, subject.language), data.windows(folder, subject)[0]):
        start = time.process_time()
        summary = trlda.summarize(posts)
        summarized = time.process_time()
        headline(summary)
    return summarized - start, time.process_time() - summarized


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    outcome = timing.Report()
    context(Namespace(data=Path(sys.argv[1]), rounds=3), outcome)
    sys.exit(bool(outcome.missed))
