"""Injects faults under load on three brokers, then verifies: python -m tests.faults.long_run"""

import argparse
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.faults.chaos import Chaos
from tests.faults.cluster import Cluster
from tests.faults.rig import QUICK, Rig
from tests.faults.verifier import verify_when_quiet
from tests.faults.workload import Feeder

WEIGHTS = {
    "kill_at_random": 12,
    "kill_in_commit": 12,
    "freeze": 4,
    "freeze_in_commit": 6,
    "leave": 4,
    "join": 4,
    "restart_broker": 2,
    "kill_broker": 2,
    "freeze_broker": 2,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    chance, started = random.Random(arguments.seed), time.monotonic()
    # Each kind at least once, as far as the number allows.
    faults = [*WEIGHTS, *chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=arguments.faults)]
    faults = chance.sample(faults[: arguments.faults], arguments.faults)
    folder = Path(tempfile.mkdtemp(prefix="trlda-faults-"))
    print(f"Logs are in {folder}")
    with Cluster(folder) as cluster, Rig(cluster.address, folder, **QUICK | {"session_seconds": 6}) as rig:
        rig.create_topics().start().ready()
        chaos = Chaos(rig, chance, cluster)
        with Feeder(rig, arguments.seed):
            for number, fault in enumerate(faults, 1):
                getattr(chaos, fault)()
                print(f"{number:4} {time.monotonic() - started:6.0f} s  {fault}", flush=True)
        chaos.await_cluster()
        chaos.join()
        checked = verify_when_quiet(rig, QUICK["threshold"], QUICK["window_posts"], seconds=600)
        crashed = [each.log_file for each in rig.instances if each.process.poll() not in (None, 0, -9)]
        assert not crashed, f"instances ended by themselves: {crashed}"
    print(f"Survived {len(faults)} faults: {dict(Counter(faults))}\nVerified: {checked}")


if __name__ == "__main__":
    main()
