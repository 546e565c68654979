"""A real single-node Apache Kafka on loopback, for trying the service and for the tests."""

import os
import socket
import subprocess
import textwrap
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from consumer.kafka.local_broker.jars import find_jars, find_java
from trlda.errors import UsageError

HOST = "127.0.0.1"
_CLUSTER_ID = "dHJsZGEtbG9jYWwtbm9kZQ"
_START_SECONDS = 120
_FENCE_SESSION_MS = 500
"""The session timeout after which the lone controller fences a crashed broker."""
_FENCE_WAIT_SECONDS = 2
"""How long that controller runs: four such timeouts."""
_STARTED = "Kafka Server started"
_LOGGING = """\
rootLogger.level=WARN
rootLogger.appenderRef.out.ref=out
appender.out.type=Console
appender.out.name=out
appender.out.layout.type=PatternLayout
appender.out.layout.pattern=[%d] %p %m%n
logger.start.name=kafka.server.KafkaRaftServer
logger.start.level=INFO
"""


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        port: int = probe.getsockname()[1]
        return port


class Broker:
    """A Kafka process that keeps its topics in `folder`, from one start to the next. Port 0 picks a free one.

    `start`, or entering it, returns once Kafka has started, and otherwise raises UsageError with the cause.
    `properties` override the server's settings, and `listeners` are added to the plain-text one.
    `plugins` is a folder of further Java classes.
    """

    def __init__(
        self,
        folder: Path,
        port: int = 0,
        *,
        properties: Mapping[str, object] | None = None,
        listeners: Sequence[str] = (),
        plugins: Path | None = None,
    ) -> None:
        self.port = port or free_port()
        self.address = f"{HOST}:{self.port}"
        self.log_file = folder.resolve() / "broker.log"
        self.process: subprocess.Popen[bytes] | None = None
        self._folder = folder.resolve()
        self._plugins = [str(plugins)] if plugins else []
        self._listeners = ",".join([f"PLAINTEXT://{self.address}", *listeners])
        self._overrides = dict(properties or {})
        self._is_alone = "controller.quorum.voters" not in self._overrides

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        java = [
            find_java(),
            "-Xms256m",
            "-Xmx1g",
            "-cp",
            os.pathsep.join([f"{find_jars()}/*", *self._plugins]),
        ]
        try:
            socket.create_server((HOST, self.port)).close()
        except OSError as error:
            raise UsageError(
                f"Cannot listen on port {self.port}: it is taken. Choose another --port."
            ) from error
        self._folder.mkdir(parents=True, exist_ok=True)
        logging_config = self._folder / "log4j2.properties"
        logging_config.write_text(_LOGGING)
        java.append(f"-Dlog4j2.configurationFile={logging_config.as_uri()}")
        if not (self._folder / "topics" / "meta.properties").exists():
            self._format(java)
        elif self._is_alone and not (self._folder / "topics" / ".kafka_cleanshutdown").exists():
            self._fence_earlier_run(java)
        self._launch(java, self._properties())

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(30)
            except subprocess.TimeoutExpired:
                self.process.kill()
                self.process.wait()

    def log_tail(self) -> str:
        """The last three lines of Kafka's log."""
        return _excerpt(self._log_lines()[-3:])

    def _write_config(self, properties: Mapping[str, object]) -> str:
        config = self._folder / "server.properties"
        lines = (f"{name}={value}\n" for name, value in properties.items())
        config.write_text("".join(lines), "ascii", "backslashreplace")
        return str(config)

    def _format(self, java: list[str]) -> None:
        config = self._write_config(self._properties())
        tool = ["kafka.tools.StorageTool", "format", f"--cluster-id={_CLUSTER_ID}", "-c", config]
        with self.log_file.open("wb") as log:
            if subprocess.run([*java, "-XX:TieredStopAtLevel=1", *tool], stdout=log, stderr=log).returncode:
                raise self._failed_start()

    def _fence_earlier_run(self, java: list[str]) -> None:
        """After a crash, run the controller alone until it has fenced the dead broker.

        Otherwise it does so while the new one is ending the transactions that were open. Kafka then drops
        their markers, as the partitions have no leader, and read_committed readers wait for ever.
        """
        properties = self._properties()
        listener = str(properties["listeners"]).rpartition(",")[2]
        properties |= {"process.roles": "controller", "broker.session.timeout.ms": _FENCE_SESSION_MS}
        self._launch(java, properties | {"listeners": listener, "advertised.listeners": listener})
        try:
            time.sleep(_FENCE_WAIT_SECONDS)
        finally:
            self.stop()

    def _launch(self, java: list[str], properties: Mapping[str, object]) -> None:
        command = [*java, "kafka.Kafka", self._write_config(properties)]
        with self.log_file.open("wb") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        try:
            self._wait_until_started(self.process)
        except BaseException:
            self.process.kill()
            self.process.wait()
            raise

    def _log_lines(self) -> list[str]:
        return [line for line in self.log_file.read_text(errors="replace").splitlines() if line.strip()]

    def _failed_start(self) -> UsageError:
        faults = [line for line in self._log_lines() if "Exception" in line]
        cause = _excerpt(faults[:1]) or self.log_tail() or "its log is empty"
        return UsageError(f"Kafka did not start: {cause} (from {self.log_file})")

    def _wait_until_started(self, process: subprocess.Popen[bytes]) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while _STARTED not in self.log_file.read_text(errors="replace"):
            if process.poll() is not None or time.monotonic() > deadline:
                raise self._failed_start()
            time.sleep(0.1)

    def _properties(self) -> dict[str, object]:
        # A static quorum of one stores no address, so the folder can be opened again on other ports.
        controller = f"{HOST}:{free_port()}"
        return {
            "node.id": 1,
            "process.roles": "broker,controller",
            "controller.quorum.voters": f"1@{controller}",
            "controller.listener.names": "CONTROLLER",
            "listeners": f"{self._listeners},CONTROLLER://{controller}",
            "advertised.listeners": self._listeners,
            "log.dirs": (self._folder / "topics").as_posix(),
            "auto.create.topics.enable": "false",
            "group.initial.rebalance.delay.ms": 0,
            "offsets.topic.num.partitions": 2,
            "offsets.topic.replication.factor": 1,
            "transaction.state.log.num.partitions": 2,
            "transaction.state.log.replication.factor": 1,
            "transaction.state.log.min.isr": 1,
            "share.coordinator.state.topic.replication.factor": 1,
            "share.coordinator.state.topic.min.isr": 1,
        } | self._overrides


def _excerpt(lines: list[str]) -> str:
    return " | ".join(textwrap.shorten(line, 400, placeholder=" …") for line in lines)
