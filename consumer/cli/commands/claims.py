"""`trlda claims`"""

import sys

from consumer.cli import options
from consumer.cli.choosing import DumpTopics, printable_name
from consumer.cli.input import read_events
from consumer.display import terminal
from consumer.display.formatting import counted
from trlda import Summarizer
from trlda.timeline.periods import usual_zone


def claims(
    *files: str,
    as_hashtag: options.As = None,
    hashtag: str | None = None,
    json: options.Json = False,
    summaries: options.Summaries = options.Summaries(),
    hashtags: options.Hashtags = options.Hashtags(),
    reading: options.Reading = options.Reading(),
) -> None:
    """List every claim of the largest hashtag of saved dumps, the best supported first.

    A dump without hashtags is one topic. A JSON record has the fields of a summary's line, `outdated` and
    `post_ids`. The list is whole, so `--sentences` and `--words` do not apply.

    Args:
        files: The dumps. `-` is standard input.
        hashtag: List the claims of this hashtag instead of the largest.
    """
    topics = DumpTopics(read_events(files, reading, as_hashtag=as_hashtag, progress=True), hashtags)
    [topic] = topics.choose([] if hashtag is None else [hashtag], top=1)
    if topics.hashtags and not (as_hashtag or hashtag):
        # First, as a reader such as `head` leaves before the end of a long list.
        chose = f"Chose #{printable_name(topic)}, the largest of {counted(topics.hashtags, 'hashtag')}."
        print(chose, *topics.advice([topic], "--hashtag"), file=sys.stderr)
    found = Summarizer(summaries, cache_bytes=0).find_claims(topic.posts, hashtag=topic.spelling or None)
    if json:
        for claim in found:
            terminal.show_json(claim)
    else:
        terminal.show_claims(topic.spelling, topic.posts, found, reading.zone() or usual_zone(topic.posts))
