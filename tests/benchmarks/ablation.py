"""`python -m tests.benchmarks.ablation DATA`: what each idea of the default method adds to ROUGE.

Each row takes one idea away. `±` is the standard error of the difference over topics. The last row is
cross-validated: each fifth of the topics is scored with the variant that did best on the other four.
"""

import sys
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from tests.benchmarks.steadiness import mean_of_groups, topics_of
from trlda import Settings, Summarizer
from trlda.evaluation.scoring import Judge
from trlda.methods.coverage import tuning

SEEDS, FOLDS = 3, 5
SCORES = ("r1_f", "r2_f", "r1c_f")

# The fields of `Tuning` that each variant sets to 0, for news and for chatter.
VARIANTS = {
    "the default": (),
    "no concepts": ("concept_worth",),
    "no pairs of adjacent words": ("pair_worth",),
    "no key-bigrams": ("key_worth", "key_bigrams"),
    "no favour for support": ("support_power", "lead_support_power", "copies_power"),
    "no favour for the typical": ("typical_evidence", "typical_line"),
    "no favour for statements of fact": ("factual_evidence", "factual_line"),
    "no favour for later posts": ("lateness", "expiry"),
    "no favour for the unsaid": ("unsaid_power", "least_unsaid"),
    "no cost for fragments": ("whole_line",),
}


def without(names):
    """A context in which these fields of the tuning are 0."""
    zeros = dict.fromkeys(names, 0)
    news, chatter = replace(tuning.NEWS, **zeros), replace(tuning.CHATTER, **zeros)
    return patch.multiple(tuning, NEWS=news, CHATTER=chatter)


def score(topic):
    """The scores of each variant, averaged over seeds."""
    judge, summarizer = Judge(topic), Summarizer()
    scores = np.zeros((len(VARIANTS), len(SCORES)))
    for row, names in enumerate(VARIANTS.values()):
        with without(names):
            for seed in range(SEEDS):
                summarizer.settings = Settings(sentences=judge.sentences, seed=seed)
                summary = summarizer.summarize(topic.posts, hashtag=topic.hashtag)
                found = judge.score(sentence.text for sentence in summary.sentences)
                scores[row] += [found[name] / SEEDS for name in SCORES]
    return scores


def main(folder):
    topics = topics_of(folder)
    scores = np.array([score(topic) for topic in topics])
    groups = np.array([topic.group for topic in topics])

    def line(name, by_topic):
        gaps = by_topic - scores[:, 0]
        parts = [gaps[groups == group] for group in np.unique(groups)]
        errors = np.sqrt(sum(part.var(axis=0) / max(len(part) - 1, 1) for part in parts)) / len(parts)
        cells = (
            f"{mean_of_groups(topics, column):.3f} ±{error:.3f}"
            for column, error in zip(by_topic.T, errors, strict=True)
        )
        print(f"| {name} | {' | '.join(cells)} |")

    for row, name in enumerate(VARIANTS):
        line(name, scores[:, row])
    folds = np.argsort(np.argsort(groups, kind="stable")) % FOLDS
    held_out = np.empty_like(scores[:, 0])
    for fold in range(FOLDS):
        rest = [topic for topic, own in zip(topics, folds, strict=True) if own != fold]
        means = [mean_of_groups(rest, column) for column in scores[folds != fold].mean(axis=2).T]
        held_out[folds == fold] = scores[folds == fold, np.argmax(means)]
    line("cross-validated choice among these", held_out)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else __doc__)
