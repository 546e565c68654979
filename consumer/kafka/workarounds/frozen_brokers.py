"""Keeps kafka-python from waiting on a frozen broker, which accepts a connection and never answers.

The client picks one broker by chance, both to start from and for requests that any broker could answer, and
gives it the whole timeout. Its TLS handshake has no timeout at all.
"""

import itertools
import math
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from kafka import KafkaAdminClient, errors
from kafka.future import Future
from kafka.net.manager import KafkaConnectionManager

_HEAD_START_MS = 250
"""How long one attempt to connect runs alone before the next begins beside it, as in RFC 8305."""
_OVERDUE_SECONDS = 1
_ATTEMPT_SECONDS = 30
_LEADER_SECONDS = 15
"""By default a cluster moves a silent broker's partitions after 9 s."""
_CONTROLLER_SECONDS = 75
"""A broker that forwards a request to a silent controller waits 30 s before it looks for the next one."""
_FAILING_OVER = (
    errors.KafkaConnectionError,
    errors.KafkaTimeoutError,
    errors.NodeNotReadyError,
    errors.OffsetNotAvailableError,
    errors.RequestTimedOutError,
)


class RacingConnections(KafkaConnectionManager):  # type: ignore[misc]
    """A client's connections. It starts from whichever broker answers first, and prefers those that do."""

    async def any_answers(self) -> bool:
        return bool(await self._first_to_answer(self.cluster.brokers(), time.monotonic() + _OVERDUE_SECONDS))

    def least_loaded_node(self) -> Any:
        answering = [broker.node_id for broker in self.cluster.brokers() if self._answers(broker.node_id)]
        if not answering:
            return super().least_loaded_node()
        return min(answering, key=lambda node: len(self._conns[node].in_flight_requests))

    def _answers(self, node: object) -> bool:
        connection = self._conns.get(node)
        if not connection or not connection.connected or connection.paused:
            return False
        overdue = time.monotonic() - _OVERDUE_SECONDS
        return all(sent > overdue for _, _, sent, *_ in connection.in_flight_requests)

    async def _do_bootstrap(self, deadline: float | None) -> bool:
        seeds = self.cluster.bootstrap_brokers()
        while seed := await self._first_to_answer(seeds, deadline or math.inf):
            try:
                await self.cluster.refresh_metadata(seed.node_id)
            except errors.KafkaError:
                pass
            finally:
                for each in seeds:
                    self.close(each.node_id)
            if brokers := self.cluster.brokers():
                random.shuffle(brokers)
                brokers.sort(key=lambda broker: (broker.host, broker.port) != (seed.host, seed.port))
                await self._first_to_answer(brokers, deadline or math.inf)
                self.cluster.start_refresh_loop()
                return True
            self.update_backoff(seed.node_id)
        raise errors.KafkaTimeoutError("no broker answered")

    async def _first_to_answer(self, brokers: Sequence[Any], deadline: float) -> Any:
        """Return None at the deadline. An attempt that is overtaken goes on, so a slow network works too."""
        for broker in itertools.cycle(brokers):
            left_ms = min(deadline - time.monotonic(), _ATTEMPT_SECONDS) * 1000
            if self.closed or left_ms <= 0:
                break
            try:
                connection = self.get_connection(broker.node_id, left_ms, refresh_metadata_on_err=False)
            except errors.NodeNotReadyError:
                await self._net.sleep(0.02)
            else:
                with suppress(Exception):  # kafka-python logs the cause, and `connect_errors` reports it.
                    await self.wait_for(connection.init_future, min(left_ms, _HEAD_START_MS))
            if first := next((each for each in brokers if self._answers(each.node_id)), None):
                return first
        return None

    async def _connect(self, node: Any, conn: Any, reset_backoff_on_connect: bool, timeout_at: float) -> None:
        """Back off from a broker that accepts and then fails, which kafka-python counts as a success."""
        backoff = self._backoff.get(node.node_id)
        await super()._connect(node, conn, False, timeout_at)
        if conn.connected:
            self.reset_backoff(node.node_id)
        elif self._backoff.get(node.node_id) == backoff:
            self.update_backoff(node.node_id)

    async def _build_transport(self, node: Any, timeout_at: float) -> Any:
        build, built = super()._build_transport, Future()

        async def attempt() -> None:
            try:
                built.success(await build(node, timeout_at))
            except Exception as error:
                built.failure(error)

        task = self._net.call_soon(attempt)
        try:
            return await self.wait_for(built, max(0, timeout_at - time.monotonic()) * 1000)
        finally:
            self._net.cancel(task)


class FailoverAdmin(KafkaAdminClient):  # type: ignore[misc]
    """Asks again when the one broker that a request must go to is silent, as long as another one answers."""

    async def _send_request_to_controller(self, *arguments: object) -> Any:
        return await self._with_failover(
            partial(super()._send_request_to_controller, *arguments), _CONTROLLER_SECONDS
        )

    async def _async_list_partition_offsets(self, *arguments: object) -> Any:
        return await self._with_failover(
            partial(super()._async_list_partition_offsets, *arguments), _LEADER_SECONDS
        )

    async def _with_failover(self, request: Callable[[], Awaitable[Any]], seconds: float) -> Any:
        deadline = time.monotonic() + seconds
        while True:
            try:
                return await request()
            except _FAILING_OVER:
                if time.monotonic() > deadline or not await self._manager.any_answers():
                    raise
            # In KRaft mode any broker stands in for the controller, and Kafka names one by chance.
            self._controller_id = None
            await self._net.sleep(0.1)
