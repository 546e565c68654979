"""Instances are killed, frozen, added and removed under load, and the verifier reads what is left."""

import random
import signal
from itertools import islice

import pytest

from tests.faults.chaos import Chaos
from tests.faults.instance import STEPS
from tests.faults.rig import QUICK
from tests.faults.verifier import verify, verify_when_quiet
from tests.faults.workload import Feeder, posts, traffic
from tests.tools import wait_for


def verified(rig):
    return verify_when_quiet(rig, QUICK["threshold"], QUICK["window_posts"])


def test_kills_at_each_step_of_a_commit_and_at_random(rig):
    chaos = Chaos(rig, random.Random(1))
    rig.start().ready()
    with Feeder(rig, seed=1):
        for step in STEPS:
            chaos.kill_in_commit(step)
        chaos.kill_at_random()
    checked = verified(rig)
    assert min(checked.values()) > 5


def test_one_then_three_then_two_instances_and_frozen_owners(rig):
    chaos = Chaos(rig, random.Random(2))
    first = rig.start().ready()
    with Feeder(rig, seed=2):
        wait_for(lambda: first.metric("trlda_summaries_total"))
        three = [first, rig.start(), rig.start()]
        wait_for(lambda: [each.metric("trlda_partitions") for each in three] == [1, 1, 1])
        first.stop()
        wait_for(lambda: sum(each.metric("trlda_partitions") for each in three[1:]) == 3)
        chaos.freeze_in_commit("send_offsets_to_transaction")
        chaos.freeze_in_commit("commit_transaction")
    assert verified(rig)["summaries"] > 20


def test_a_frozen_owner_does_not_publish_its_pending_quiet_summary(rig):
    old = rig.start(quiet_seconds=4).ready()
    rig.send(posts(range(10), "calm"))
    rig.summary("calm")
    rig.send(posts(range(10, 13), "calm"))
    rig.drained()
    old.signal(signal.SIGSTOP)
    new = rig.start()
    assert rig.summary("calm", lambda record: record["revision"] == 2)["trigger"] == "quiet"
    old.signal(signal.SIGCONT)
    wait_for(lambda: old.metric("trlda_rebalances_total") >= 2 and old.get("/readyz")[0] == 200)
    assert (old.metric("trlda_summaries_total"), new.metric("trlda_summaries_total")) == (1, 1)
    assert verified(rig)["summaries"] == 2


def test_the_verifier_catches_a_broken_commit_order(rig):
    broken = rig.start("broken-order")
    rig.send(posts(range(30), "lost"))
    broken.process.wait(120)
    rig.start()
    with pytest.raises(AssertionError, match=r"lost [1-9]\d* pairs"):
        verified(rig)


@pytest.mark.parametrize(
    ("missing", "complaint"),
    [
        ("windows.versions._edit", "the windows differ"),
        ("windows.accounts.RemovedAccounts.note", "the windows differ"),
        ("windows.deleted_ids.DeletedIds.add", "the windows differ"),
        ("kafka.routing_log.encode_value", "the routing topic lacks"),
    ],
)
def test_the_verifier_catches_a_service_that_overlooks_edits_accounts_or_deletes(rig, missing, complaint):
    rig.send(islice(traffic(seed=4), 4000), partition=0)
    rig.start(f"without:consumer.{missing}", window_posts=1000)
    rig.drained()
    with pytest.raises(AssertionError, match=complaint):
        verify(rig, QUICK["threshold"], 1000)
