"""`python -m tests.benchmarks.ablation DATA`: what each idea of the default method adds to ROUGE.

Each row takes one idea away. `±` is the standard error of the difference over topics. The last row is
cross-validated: each fifth of the topics is scored with the variant that did best on the other four.
"""

import sys
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import numpy as np

from tests.benchmarks.steadiness import mean_of_groups, topics_of
from trlda import Settings, Summarizer
from trlda.arrays.ragged import best_first
from trlda.evaluation.scoring import Judge
from trlda.keybigrams.textrank import textrank

SEEDS, FOLDS = 3, 5
SCORES = ("r1_f", "r2_f", "r1c_f")


def by_count(sentences, settings, watch):
    return best_first(sentences.totals())[: settings.key_bigrams], None


def by_textrank(sentences, settings, watch):
    scores = textrank(sentences, settings.cooccurrence_window, settings.damping)
    return best_first(scores)[: settings.key_bigrams], None


VARIANTS = {
    "the default": {},
    "no pairs of adjacent words": {"selection.PHRASE_WORTH": 0},
    "no key-bigrams": {"selection.KEY_WORTH": 0, "merit.KEY_EVIDENCE": 0},
    "key-bigrams by plain counts": {"selection.find_key_bigrams": by_count},
    "key-bigrams by TextRank alone": {"selection.find_key_bigrams": by_textrank},
    "copies count once": {"merit.COPIES": 0},
    "no favour for the typical": {"merit.TYPICAL_EVIDENCE": 0, "merit.TYPICAL_LINE": 0},
    "no favour for statements of fact": {"merit.FACTUAL_EVIDENCE": 0, "merit.FACTUAL_LINE": 0},
    "no cost for scraps": {"merit.OVERHEAD": 0, "merit.NEWS_OVERHEAD": 0, "merit.FRAGMENT": 0},
    "retold stories allowed": {"likeness.STORY_MARKS": 1000, "likeness.SLOGAN_BIGRAMS": (1000, 1000)},
    "earlier figures allowed": {
        "selection.review_figures": lambda corpus, _: (np.zeros(len(corpus), bool), []),
        "tallies.BYGONE_SHARE": 2,
    },
    "flooding authors allowed": {"voices.FLOODING_POSTS": np.inf},
}


def score(topic):
    """The scores of each variant, averaged over seeds."""
    judge, summarizer = Judge(topic), Summarizer()
    scores = np.zeros((len(VARIANTS), len(SCORES)))
    for row, changes in enumerate(VARIANTS.values()):
        with ExitStack() as stack:
            for name, value in changes.items():
                stack.enter_context(patch(f"trlda.{name}", value))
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
