"""A real Kafka cluster on loopback, whose nodes can fail one at a time."""

import signal
from concurrent.futures import ThreadPoolExecutor

from kafka.errors import KafkaError

from consumer.kafka.clients import admin_client
from consumer.kafka.local_broker.broker import HOST, Broker, free_port
from consumer.kafka.workarounds.connect_errors import UnreachableError
from consumer.settings import KafkaSettings
from tests.conftest import QUICK_BROKER


class Node(Broker):
    """A broker and controller. `start` brings it back, with its data, after `stop` or `kill`."""

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def freeze(self):
        """Its ports still accept connections, and nothing answers on them."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)


class Cluster:
    """Entering it returns once all of `nodes` run, and leaving it kills them. `address` lists them all.

    Every node is a controller too, so any one of three may fail. The cluster moves a failed node's partitions
    after about 4 s. Before the next fault, wait until `is_in_sync`. `properties` override the settings.
    """

    def __init__(self, folder, size=3, properties=None):
        ports = set()
        while len(ports) < 2 * size:
            ports.add(free_port())
        controllers = {number: f"{HOST}:{ports.pop()}" for number in range(1, size + 1)}
        replicas = min(3, size)
        shared = QUICK_BROKER | {
            "controller.quorum.voters": ",".join(f"{number}@{at}" for number, at in controllers.items()),
            "offsets.topic.replication.factor": replicas,
            "transaction.state.log.replication.factor": replicas,
            "transaction.state.log.min.isr": max(1, replicas - 1),
            "broker.session.timeout.ms": 4000,
            "broker.heartbeat.interval.ms": 500,
        }
        self.nodes = []
        for (number, controller), port in zip(controllers.items(), ports, strict=True):
            own = {"node.id": number, "listeners": f"PLAINTEXT://{HOST}:{port},CONTROLLER://{controller}"}
            self.nodes.append(
                Node(folder / f"node-{number}", port, properties=shared | own | (properties or {}))
            )
        self.address = ",".join(node.address for node in self.nodes)

    def __enter__(self):
        try:
            # No node finishes its start until most of the others have begun theirs.
            with ThreadPoolExecutor(len(self.nodes)) as pool:
                list(pool.map(Node.start, self.nodes))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for node in self.nodes:
            node.kill()

    def active_controller(self):
        """The node whose failure costs most: the others must first elect its successor."""
        with admin_client(KafkaSettings(bootstrap_servers=self.address)) as admin:
            return self.nodes[admin.describe_metadata_quorum()["topics"][0]["partitions"][0]["leader_id"] - 1]

    def is_in_sync(self):
        """Whether every node is in the cluster, and every replica has caught up."""
        try:
            with admin_client(KafkaSettings(bootstrap_servers=self.address)) as admin:
                brokers, topics = admin.describe_cluster()["brokers"], admin.describe_topics()
        except (KafkaError, UnreachableError):
            return False
        return sum(not broker["is_fenced"] for broker in brokers) == len(self.nodes) and all(
            len(partition["isr_nodes"]) == len(partition["replica_nodes"])
            for topic in topics
            for partition in topic["partitions"]
        )
