"""A Gibbs sweep on one thread, beside tomotopy on the same documents and priors."""

from functools import partial

import tomotopy

from tests.benchmarks import data, timing
from tests.benchmarks.peers import library_build
from trlda import Settings
from trlda.arrays.ragged import Rows
from trlda.keybigrams.gibbs import sample_topics

TOPICS, SWEEPS, BETA = Settings.topics, 20, Settings.beta
ALPHA = 50 / TOPICS


def gibbs(options, report):
    for subject in (*data.WEIBO, *data.TWEETS):
        texts = [post.text for post in data.read(options.data, subject.path)[: data.WINDOW]]
        _, bags = library_build.bigrams(texts, subject.language)
        tokens = sum(map(len, bags))
        report.heading(f"{subject.name}: a Gibbs sweep over {tokens:,} tokens")
        peer = f"tomotopy ({tomotopy.isa})"
        times = timing.interleave(
            {
                "trlda": partial(timing.seconds, partial(_ours, bags), options.clock),
                peer: partial(timing.seconds, partial(_tomotopy, bags), options.clock),
            },
            options.rounds,
        )
        for name, seconds in times.items():
            report.line(name, timing.spread(seconds, " ns a token", 1e9 / tokens / SWEEPS))
        report.ratio("trlda against tomotopy", times[peer], times["trlda"], 3)


def _ours(bags):
    """Our time includes the random start, and tomotopy's does not."""
    numbers = {}
    documents = Rows.of([[numbers.setdefault(bigram, len(numbers)) for bigram in bag] for bag in bags])
    sample_topics(documents, TOPICS, ALPHA, BETA, 1, 0)
    return partial(sample_topics, documents, TOPICS, ALPHA, BETA, SWEEPS, 0)


def _tomotopy(bags):
    model = tomotopy.LDAModel(k=TOPICS, alpha=ALPHA, eta=BETA, seed=0)
    model.optim_interval = 0
    for bag in bags:
        model.add_doc(bag)
    train = partial(model.train, workers=1, parallel=tomotopy.ParallelScheme.NONE)
    train(0)
    return partial(train, SWEEPS)
