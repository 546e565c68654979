"""The quality of sumy's summarizers, by the rules of `trlda evaluate`."""

from consumer.cli.commands.evaluate import format_results
from tests.benchmarks import data
from tests.benchmarks.peers import sumy_summarizers
from trlda.evaluation.scoring import Judge, tabulate
from trlda.evaluation.topics import load_topics


def sumy_quality(options, report):
    """ROUGE and FRESA of sumy's Luhn, SumBasic and LexRank. Slow, so it runs only when named."""
    topics = load_topics(options.data / "topics", lambda path, _hashtag: data.read(path.parent, path.name))
    judges = [Judge(topic) for topic in topics]
    for name in ("Luhn", "SumBasic", "LexRank"):
        scores = []
        for topic, judge in zip(topics, judges, strict=True):
            texts = [post.text for post in topic.posts]
            scores.append(
                [judge.score(sumy_summarizers.summarize(name, texts, topic.language, judge.sentences))]
            )
        report.heading(format_results(list(tabulate(f"sumy {name}", {}, topics, scores))))
