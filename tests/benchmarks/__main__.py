"""`python -m tests.benchmarks DATA [PART...]`. Needs the `benchmark` extra. A missed target exits 1."""

import argparse
import os
import platform
import sys
import time
from importlib import import_module
from pathlib import Path

from tests.benchmarks import timing
from trlda import UsageError

# Each part is the function of its name in the module of its name.
PARTS = {
    "summaries": "one summary and one refresh, beside the library build and sumy",
    "gibbs": "a Gibbs sweep, beside tomotopy",
    "throughput": "posts a second through Kafka, beside Quix Streams; one and two instances",
    "latency": "from the crossing post to a subscriber",
    "parallel": "summaries a second, with one and two workers and instances",
    "stages": "where the time of a summary and of a refresh goes",
    "growth": "time and memory from 2,000 to 200,000 posts, with a plot",
    "memory": "bytes for a buffered post and for an analysed one",
    "languages": "the Python call in each language",
    "commands": "each command as a process, and how soon the long-running ones are up",
    "readers": "each dump reader",
    "context": "indexing Wikipedia, a query and a headline",
}
ON_REQUEST = {"sumy-quality": "ROUGE of sumy's summarizers; slow, so only when named"}


def parse():
    parts = PARTS | ON_REQUEST
    parser = argparse.ArgumentParser(
        prog="python -m tests.benchmarks",
        description="Run trlda beside its peers, on real posts.",
        epilog="parts:\n" + "\n".join(f"  {name:<14}{job}" for name, job in parts.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("data", type=Path, help="a folder with the files that tests/benchmarks/data.py names")
    parser.add_argument("parts", nargs="*", help="by default, all")
    parser.add_argument("--rounds", type=int, default=3, help="how often each contender is timed (3)")
    parser.add_argument(
        "--clock",
        choices=timing.CLOCKS,
        default="wall",
        help="for calls of the library; cpu is steadier on a busy machine",
    )
    parser.add_argument("--plot", type=Path, default=Path("growth.png"))
    options = parser.parse_intermixed_args()
    if unknown := [name for name in options.parts if name not in parts]:
        parser.error(f"there is no part {unknown[0]}; choose from {', '.join(parts)}")
    if options.rounds < 1:
        parser.error(f"--rounds is {options.rounds}; give 1 or more")
    options.data = options.data.resolve()
    return options


def run(name, options):
    report = timing.Report()
    module = name.replace("-", "_")
    getattr(import_module(f"tests.benchmarks.{module}"), module)(options, report)
    return report.missed


def main():
    options = parse()
    print(f"{timing.processor()}, {os.cpu_count()} cores, {sys.platform}, Python {platform.python_version()}")
    print(f"Medians of {options.rounds} interleaved rounds, with the least and the greatest.", flush=True)
    start, missed = time.monotonic(), []
    for name in options.parts or PARTS:
        try:
            # Apart, so that no part runs on another's heap or caches.
            missed += timing.in_fork(lambda name=name: run(name, options))
        except UsageError as error:
            sys.exit(str(error))
        except ModuleNotFoundError as error:
            sys.exit(f"{error.name} is missing; run: pip install -e '.[context,benchmark]'")
    print(f"\n{len(missed)} targets missed, in {time.monotonic() - start:.0f} s.", *missed, sep="\n  ")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
