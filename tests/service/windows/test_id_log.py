from hypothesis import given
from hypothesis import strategies as st

from consumer.windows.changes import Removal
from consumer.windows.deleted_ids import DeleteBlocks, DeletedIds
from consumer.windows.digests import digest, join_digests, split_digests
from consumer.windows.id_log import IdLog
from tests.service.bench import Bench

_steps = st.lists(
    st.tuples(st.sampled_from(["add", "add", "wait", "forget", "drop", "restart"]), st.integers(0, 5)),
    max_size=40,
)


def new_log():
    return IdLog(int, lambda fact: (digest(str(fact)), digest(f"parity {fact % 2}")), 2)


@given(_steps)
def test_an_id_log_follows_a_plain_list_through_restarts(steps):
    log, model, stored, now = new_log(), [], {}, 0
    for step, fact in steps:
        if step == "add":
            for _ in range(fact * 7):
                log.add(fact, now)
                model.append(fact)
        elif step == "wait":
            now += 100
        elif step == "forget":
            log.forget(fact)
            model = [each for each in model if each != fact]
        elif step == "drop" and model:
            dropped = log.drop_oldest()
            assert dropped == model[: len(dropped)]
            del model[: len(dropped)]
        elif step == "restart":
            stored.update(log.changes())
            log = new_log()
            for number in sorted(stored):
                if stored[number]:
                    log.load(stored[number])
        assert log.about(digest(str(fact))) == [each for each in model if each == fact]
        assert log.about(digest("parity 1")) == [each for each in model if each % 2]


@given(st.lists(st.text()))
def test_joined_digests_split_again(ids):
    assert split_digests(join_digests(map(digest, ids))) == sorted(map(digest, ids))


def test_a_partition_sees_only_the_deletes_that_it_has_reached():
    deleted, blocks = DeletedIds(), DeleteBlocks(3, 0)
    for source in ("x", None):
        blocks.add(Removal("1", source))
    first, second = blocks.take(1000)
    for block in (first, second, first, second):
        deleted.add(block)
    assert len(deleted) == 2
    seen = [
        deleted.sources(digest("1"), at) for at in ({4: second.stamp}, {3: first.stamp}, {3: second.stamp})
    ]
    assert seen == [set(), {"x"}, {"x", None}]


def test_an_id_that_is_deleted_or_edited_again_and_again_is_held_no_more_than_twice():
    bench = Bench()
    for _ in range(100):
        bench.now += 1
        bench.delete("deleted")
        bench.post("edited", edited=True)
    assert (len(bench.processor.deleted), len(bench.partition.tombstones.about("edited"))) == (2, 1)
