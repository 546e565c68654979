"""`trlda run`, with a trap set in kafka-python's producer. The service itself knows nothing of it.

    python -m tests.faults.instance STEP:NTH:SIGNAL run ...

sends the process SIGNAL just before STEP of its NTH transaction that publishes a summary. The trap
`broken-order` commits the offsets before the records, and dies between the two. `clock:SECONDS`
starts the service's own clock at that Unix time. `without:NAME` turns a function of the service into
one that does nothing, to show that the verifier notices.
"""

import os
import signal
import sys
import threading
import time
import types
from unittest import mock

from kafka import KafkaProducer

from consumer.cli.app import main

STEPS = ("send", "flush", "send_offsets_to_transaction", "commit_transaction", "begin_transaction")
"""The last is the moment after a commit."""


def set_trap(step, nth, number):
    state = {"publishing": 0, "counted": False}

    def spring(name):
        if name == step and state["counted"] and state["publishing"] == nth:
            state["publishing"] += 1
            print("trap sprung", file=sys.stderr, flush=True)
            signal.pthread_kill(threading.get_ident(), number)

    def wrap(name, original):
        def trapped(producer, *arguments, **options):
            spring(name)
            if name == "begin_transaction":
                state["counted"] = False
            elif name == "send" and arguments[0].endswith("summaries") and not state["counted"]:
                state.update(publishing=state["publishing"] + 1, counted=True)
            return original(producer, *arguments, **options)

        return trapped

    for name in STEPS:
        setattr(KafkaProducer, name, wrap(name, getattr(KafkaProducer, name)))


def break_order():
    from consumer.kafka.transactions import Transactions

    commit = Transactions.commit

    def offsets_first(transactions, records, offsets, group):
        if any(record.topic.endswith("by-hashtag") for record in records):
            commit(transactions, [], offsets, group)
            os.kill(os.getpid(), signal.SIGKILL)
        commit(transactions, records, offsets, group)

    Transactions.commit = offsets_first


def set_clock(seconds):
    import consumer.kafka.loop  # noqa: F401

    shift = seconds - time.time()
    clock = types.SimpleNamespace(**vars(time) | {"time": lambda: time.time() + shift})
    for name, module in list(sys.modules.items()):
        if name.startswith("consumer.") and getattr(module, "time", None) is time:
            module.time = clock


if __name__ == "__main__":
    if sys.argv[1] == "broken-order":
        break_order()
    elif sys.argv[1].startswith("clock:"):
        set_clock(float(sys.argv[1].removeprefix("clock:")))
    elif sys.argv[1].startswith("without:"):
        mock.patch(sys.argv[1].removeprefix("without:"), lambda *_: None).start()
    elif sys.argv[1] != "none":
        step, nth, name = sys.argv[1].split(":")
        set_trap(step, int(nth), signal.Signals[name])
    main(sys.argv[2:])
