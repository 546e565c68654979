"""Fits the two small models of trlda.context, and cross-validates them.

python -m tests.benchmarks.context_fit DATA INDEX
"""

import sys
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from trlda.context import ContextSettings, Contextualizer, compress
from trlda.context.compression import consensus
from trlda.context.compression.graph import build_graph
from trlda.context.compression.tokens import tokenize, without_asides
from trlda.context.logistic import probability
from trlda.context.morphology import shared_lexicon
from trlda.context.protocol.data import clusters, linked_posts
from trlda.context.protocol.steps import compression_scores, gold_pages
from trlda.context.retrieval.query import post_query
from trlda.context.retrieval.ranking import candidates
from trlda.lang import get_language

FOLDS = 5
PRICES = (0.6, 0.62, 0.64, 0.66, 0.68, 0.7, 0.75, 0.8)
MEAN_LENGTH = 0.61


def logistic_fit(examples):
    """Weights, the intercept first, from (features, target) pairs, with a light ridge penalty."""
    x = np.array([[1, *features] for features, _ in examples], float)
    y = np.array([target for _, target in examples], float)
    ridge = np.r_[0, np.full(x.shape[1] - 1, 0.5)]

    def loss(w):
        logits = x @ w
        value = np.sum(np.logaddexp(0, logits) - y * logits) + ridge @ w**2 / 2
        return value, x.T @ (expit(logits) - y) + ridge * w

    return tuple(minimize(loss, np.zeros(x.shape[1]), jac=True, method="L-BFGS-B").x.round(2).tolist())


def cross_validation(size):
    for fold in range(FOLDS):
        yield [at for at in range(size) if at % FOLDS != fold], range(fold, size, FOLDS)


def retrieval(sets, editions):
    posts = []
    for name, found in sets.items():
        for post in found:
            edition = editions[post.lang]
            gold = {page.title for page in gold_pages(post, edition)}
            _, mentions = candidates(post_query(post.text, edition.language, edition), edition)
            posts.append(
                (name, bool(gold), [(evidence, m.article.title in gold) for m, evidence in mentions])
            )

    def fit(places):
        return logistic_fit([example for at in places for example in posts[at][2]])

    def report(title, splits):
        rows = []
        for training, held_out in splits:
            weights = fit(training)
            for _, present, mentions in (posts[at] for at in held_out):
                scored = [(probability(weights, evidence), right) for evidence, right in mentions]
                rows.append((present, *max(scored, key=lambda pair: pair[0], default=(0, False))))
        present, confidence, right = map(np.array, zip(*rows, strict=True))
        answers = confidence >= ContextSettings().min_confidence
        print(
            f"retrieval, {title}: first {right[present].mean():.3f}, answers {answers[present].mean():.3f}, "
            f"right {right[present & answers].mean():.3f}, answers when absent {answers[~present].mean():.3f}"
        )

    report(f"{FOLDS} folds", cross_validation(len(posts)))
    if len(sets) > 1:
        members = [[at for at, post in enumerate(posts) if post[0] == name] for name in sets]
        report("each set held out", [(sorted(set(range(len(posts))) - set(own)), own) for own in members])
    print("WEIGHTS =", fit(range(len(posts))))


def kept_by_people(cluster, language):
    """The keywords and the pairs of a cluster, each with the share of references that have it."""
    graph = build_graph(
        tokenize([without_asides(s, language) for s in cluster.sentences], language), language
    )
    references = [shared_lexicon(language).terms(reference) for reference in cluster.references]
    pairs = [set(pairwise(terms)) for terms in references]
    return [
        [(features, np.mean([key in reference for reference in kept])) for key, features in found.items()]
        for found, kept in zip(consensus.features(graph), (references, pairs), strict=True)
    ]


def compression(found, language):
    examples = [kept_by_people(cluster, get_language(language)) for cluster in found]

    def scores(places, model):
        with patch.multiple(consensus, **model):
            texts = {at: compress(found[at].sentences, language).text for at in places}
        return [compression_scores(text, found[at], language) for at, text in texts.items()]

    def fit(places):
        """The weights, then the lowest price of a word that keeps the training clusters short enough."""
        keyword, pair = (logistic_fit([e for at in places for e in examples[at][kind]]) for kind in (0, 1))
        for price in PRICES:
            model = {"KEYWORD_WEIGHTS": keyword, "PAIR_WEIGHTS": pair, "WORD_PRICE": price}
            if np.mean(scores(places, model), axis=0)[2] <= MEAN_LENGTH:
                break
        return model

    rows = np.array(
        [
            row
            for training, held_out in cross_validation(len(found))
            for row in scores(held_out, fit(training))
        ]
    )
    means, errors = rows.mean(axis=0), rows.std(axis=0, ddof=1) / len(rows) ** 0.5
    figures = zip(("ROUGE-1", "ROUGE-2", "length"), means, errors, strict=True)
    print(f"compression, {FOLDS} folds:", ", ".join(f"{name} {m:.3f} ± {e:.3f}" for name, m, e in figures))
    print(fit(range(len(found))))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    data = Path(sys.argv[1])
    retrieval(linked_posts(data), Contextualizer(sys.argv[2]).editions)
    for language, found in clusters(data).items():
        compression(found, language)
