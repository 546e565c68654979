"""Print the first line of each summary: python subscribe.py [HOST:PORT]"""

import json
import os
import sys

from kafka import KafkaConsumer

consumer = KafkaConsumer(
    os.environ.get("TRLDA_SUMMARIES_TOPIC", "summaries"),
    bootstrap_servers=sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:9092",
    # Without this you would also read summaries whose transaction was aborted.
    isolation_level="read_committed",
    auto_offset_reset="earliest",
)
for message in consumer:
    summary = json.loads(message.value)
    # If you keep summaries, first drop what earlier ones have from the posts in summary["retracted"]:
    # lines, their "replaces", "disputed" and support "examples", headlines and key-bigrams.
    for sentence in summary["sentences"][:1]:
        # Posts are other people's text: !r keeps their control characters away from your terminal.
        line = f"{summary['hashtag']!r} revision {summary['revision']}: {sentence['text']!r}"
        if denial := sentence.get("disputed"):
            line += f" (disputed by {denial['authors']}: {denial['text']!r})"
        print(line, flush=True)
