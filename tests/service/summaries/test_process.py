import os
import signal
import subprocess
import sys
import time
from concurrent.futures.process import BrokenProcessPool

import pytest

from consumer.summaries import process
from tests.tools import wait_for
from trlda import UsageError

SPIN = "import time\nwhile time.process_time() < 1.5: pass"


class Target:
    def pid(self):
        return os.getpid()

    def spin(self):
        until = time.monotonic() + 1.5
        while time.monotonic() < until:
            pass

    def wait_for_a_child(self):
        subprocess.run([sys.executable, "-c", SPIN], check=True)


@pytest.fixture
def worker(monkeypatch):
    """It counts as stuck after about half a second."""
    monkeypatch.setattr(process, "_CHECK_SECONDS", 0.05)
    made = process.WorkerProcess(Target)
    wait_for(made.is_warm)
    yield made
    made.close()


def supervised(worker, method, *arguments):
    future = worker.call(method, *arguments)
    wait_for(lambda: worker.kill_if_stuck() or future.done(), 30)
    return future.result()


def test_a_stopped_worker_is_replaced_even_with_its_pipe_full(worker):
    first = supervised(worker, "pid")
    os.kill(first, signal.SIGSTOP)
    with pytest.raises(BrokenProcessPool):
        supervised(worker, "pid", bytes(1 << 20))
    assert supervised(worker, "pid") != first


@pytest.mark.parametrize("job", ["spin", "wait_for_a_child"])
def test_a_long_job_and_ctrl_c_leave_a_worker_running(worker, job):
    first = supervised(worker, "pid")
    os.kill(first, signal.SIGINT)
    supervised(worker, job)
    assert supervised(worker, "pid") == first


def test_a_job_that_never_ends_is_killed(worker, monkeypatch):
    monkeypatch.setattr(process, "_LONGEST_CALL_SECONDS", 0.2)
    with pytest.raises(BrokenProcessPool):
        supervised(worker, "spin")


def test_a_worker_that_dies_as_it_starts_is_a_clear_error():
    worker = process.WorkerProcess(os._exit, 1)
    with pytest.raises(UsageError, match="died as it started"):
        wait_for(worker.is_warm)
    worker.close()
