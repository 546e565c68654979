"""Faults to inject into a running group. Each returns once it has really struck."""

import signal
import time

from tests.faults.instance import STEPS
from tests.tools import wait_for


class Chaos:
    def __init__(self, rig, chance, cluster=None):
        self.rig = rig
        self.cluster = cluster
        self.chance = chance

    def kill_at_random(self):
        victim = self._victim()
        time.sleep(self.chance.random())
        victim.kill()

    def kill_in_commit(self, step=None):
        victim = self._trapped(step or self.chance.choice(STEPS), "SIGKILL")
        victim.process.wait(10)

    def freeze(self):
        victim = self._victim()
        victim.signal(signal.SIGSTOP)
        self._thaw(victim)

    def freeze_in_commit(self, step=None):
        self._thaw(self._trapped(step or self.chance.choice(STEPS), "SIGSTOP"))

    def leave(self):
        self._victim().stop()

    def join(self):
        self._make_room()
        self.rig.start().ready()

    def restart_broker(self):
        node = self._node()
        node.stop()
        node.start()

    def kill_broker(self):
        node = self._node()
        node.kill()
        self._outlast_broker_session()
        node.start()

    def freeze_broker(self):
        node = self._node()
        node.freeze()
        self._outlast_broker_session()
        node.thaw()

    def _node(self):
        """Two brokers down at once would stop the cluster. An instance that cannot start rightly exits."""
        for instance in self.rig.running():
            wait_for(lambda instance=instance: "Warming up" in instance.log, what="an instance to start")
        self.await_cluster()
        return self.chance.choice(self.cluster.nodes)

    def await_cluster(self):
        wait_for(self.cluster.is_in_sync, 180, "every replica to catch up")

    def _outlast_broker_session(self):
        time.sleep(5 + 3 * self.chance.random())

    def _victim(self):
        while len(self.rig.running()) < 2:
            self.rig.start()
        return self.chance.choice(self.rig.running()).ready()

    def _make_room(self):
        """With more instances than partitions, a trapped one might never publish."""
        while len(self.rig.running()) >= self.rig.kafka.partitions:
            self.rig.running()[0].ready().stop()

    def _trapped(self, step, signal_name):
        self._make_room()
        victim = self.rig.start(f"{step}:{self.chance.randint(1, 3)}:{signal_name}")
        wait_for(
            lambda: not victim.is_running() or "trap sprung" in victim.log,
            120,
            f"the trap at {step}; see {victim.log_file}",
        )
        assert "trap sprung" in victim.log, victim.log
        return victim

    def _thaw(self, victim):
        """Wake it after the others have taken its partitions and written for them."""
        time.sleep(self.rig.settings["session_seconds"] + 1.5 + self.chance.random())
        victim.signal(signal.SIGCONT)
