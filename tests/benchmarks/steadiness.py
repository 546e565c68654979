"""`python -m tests.benchmarks.steadiness DATA`: whether summaries stay steady, and yet do not freeze.

Windows hold the last 2,000 posts and refresh after every 50, as in the service.
"""

import sys
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from tests.benchmarks import data
from trlda import Settings, Summarizer
from trlda.evaluation.scoring import Judge
from trlda.evaluation.topics import load_topics
from trlda.text.hashtags import find_hashtags, normalize

FULL_GROWN = 500
LEAST_KEPT, MOST_LOST = 0.8, 0.02


def refreshes(posts, hashtag, settings):
    """The number of posts seen at each refresh, and its sentences."""
    summarizer, previous = Summarizer(settings), ()
    for seen in [*range(data.NEW, len(posts), data.NEW), len(posts)]:
        window = posts[max(0, seen - data.WINDOW) : seen]
        previous = summarizer.summarize(window, hashtag=hashtag, previous=previous).sentences
        yield seen, [sentence.text for sentence in previous]


def share_kept(folder):
    """The share of a summary's sentences that the next one keeps, for each full-grown hashtag of the day."""
    hashtags = defaultdict(list)
    for post in data.read(folder, data.WEIBO_DAY):
        for name in {normalize(hashtag.name) for hashtag in find_hashtags(post.text)}:
            hashtags[name].append(post)
    shares = {}
    for name, posts in sorted(hashtags.items()):
        if len(posts) > FULL_GROWN + data.NEW:
            grown = [set(lines) for seen, lines in refreshes(posts, name, Settings()) if seen >= FULL_GROWN]
            shares[name] = fmean(len(old & new) / len(old) for old, new in pairwise(grown))
    return shares


def topics_of(folder):
    return load_topics(folder / "topics", lambda path, _: data.read(folder, path))


def mean_of_groups(topics, scores):
    groups = defaultdict(list)
    for topic, score in zip(topics, scores, strict=True):
        groups[topic.group].append(score)
    return fmean(map(fmean, groups.values()))


def rouge_streamed_and_at_once(topic):
    judge = Judge(topic)
    settings = Settings(sentences=judge.sentences)
    *_, (_, streamed) = refreshes(topic.posts, topic.hashtag, settings)
    at_once = Summarizer(settings).summarize(topic.posts, hashtag=topic.hashtag).sentences
    return [judge.score(lines)["r1_f"] for lines in (streamed, [line.text for line in at_once])]


def main(folder):
    shares = share_kept(folder)
    kept = fmean(shares.values())
    print(f"Kept by a refresh: {kept:.1%} over {len(shares)} hashtags, at worst {min(shares.values()):.1%}")
    topics = topics_of(folder)
    scores = list(map(rouge_streamed_and_at_once, topics))
    streamed, at_once = (mean_of_groups(topics, column) for column in zip(*scores, strict=True))
    print(f"ROUGE-1 over {len(topics)} topics: {streamed:.3f} streamed, {at_once:.3f} at once")
    gaps = sorted(one - other for one, other in scores)
    print(f"Streamed less at once, by topic: {gaps[0]:+.3f} to {gaps[-1]:+.3f}")
    return kept < LEAST_KEPT or at_once - streamed > MOST_LOST


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else __doc__)
