"""Seeded, synthetic traffic: posts on several hashtags, with repeats, edits, removals and broken records."""

import itertools
import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

STRAY_DELETES = 3

_WORDS = """
river bridge road school shelter crew power water train market harbour storm warning rescue
volunteers closed opened flooded repaired delayed crowded north south centre morning evening council
hospital
"""


def post(number, *hashtags, chance=None):
    chance = chance or random.Random(number)
    words = " ".join(chance.sample(_WORDS.split(), 9))
    text = f"The {words} at gate {number}. " + " ".join(f"#{hashtag}" for hashtag in hashtags)
    return {"id": str(number), "text": text, "author": f"reader_{number}"}


def posts(numbers, *hashtags):
    return [post(number, *hashtags) for number in numbers]


def traffic(seed, hashtags=12):
    """Three deletes of posts that never come follow each message, as on Twitter's sample stream."""
    chance = random.Random(seed)
    for message in _messages(chance, hashtags):
        yield message
        for _ in range(STRAY_DELETES):
            yield {"id": str(chance.randrange(10**18, 2 * 10**18)), "deleted": True}


def _messages(chance, hashtags):
    names = [f"topic{number}" for number in range(hashtags)]
    recent = []
    for number in itertools.count():
        roll = chance.random()
        if roll < 0.01:
            yield b"{broken %d" % number
        elif roll < 0.03 and recent:
            yield {"id": chance.choice(recent)["id"], "deleted": True}
        elif roll < 0.05:
            # Its post comes later: at once, or after some faults.
            yield {"id": str(number + chance.choice([1, 100, 5000])), "deleted": True}
        elif roll < 0.055 and recent:
            yield {"account": chance.choice(recent)["author"], "deleted": True}
        elif roll < 0.075 and recent:
            yield chance.choice(recent)
        elif roll < 0.095 and recent:
            old = chance.choice(recent)
            text = post(int(old["id"]), *re.findall(r"#(\w+)", old["text"]), chance=chance)["text"]
            yield old | {"text": text, "edited_at": datetime.fromtimestamp(1.7e9 + number, UTC).isoformat()}
        else:
            tags = set(
                chance.choices(names, [1 / (rank + 1) for rank in range(hashtags)], k=chance.randrange(4))
            )
            author = f"reader_{number // 500}_{chance.randrange(100)}"
            recent = [*recent[-150:], post(number, *sorted(tags), chance=chance) | {"author": author}]
            yield recent[-1]


class Feeder:
    """Sends traffic in the background for as long as its block runs."""

    def __init__(self, rig, seed, rate=150 * (1 + STRAY_DELETES)):
        self._stop = threading.Event()
        self._arguments = rig, traffic(seed), rate

    def __enter__(self):
        self._thread = ThreadPoolExecutor(1)
        self._feeding = self._thread.submit(self._feed, *self._arguments)
        return self

    def __exit__(self, *_):
        """Raises if sending failed, as the faults after that met no load."""
        self._stop.set()
        self._thread.shutdown()
        self._feeding.result()

    def _feed(self, rig, messages, rate):
        for turn in itertools.count():
            if self._stop.wait(0.1):
                return
            rig.send(itertools.islice(messages, rate // 10), partition=turn % rig.kafka.partitions)
