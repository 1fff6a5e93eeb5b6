"""Keeping away from a primary that the Sentinels are replacing.

One that still runs keeps its other replicas for a second after the first is promoted. They satisfy
WAIT, and then discard what they acknowledged. It also answers reads for ten seconds more.
"""

import math
import time
from threading import Lock
from typing import Any

from redis import BlockingConnectionPool, ConnectionError, Redis, RedisError
from redis.sentinel import SentinelConnectionPool

# A Sentinel shows its failover for about 0.1 s at the least before it promotes a replica.
FRESH_SECONDS = 0.05
# Asking one that does not answer costs a timeout.
SILENT_SECONDS = 5


class BlockingSentinelPool(SentinelConnectionPool, BlockingConnectionPool):
    """Follows the primary, and waits for a free connection where redis-py's would raise."""


class FencedPool(BlockingSentinelPool):
    """Asks the Sentinels as a connection is used, where redis-py asks only as one is made."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)  # type: ignore[no-untyped-call]
        self._ask_from = dict.fromkeys(self.sentinel_manager.sentinels, -math.inf)
        self._asking, self._asked = Lock(), -math.inf
        self._answers: list[dict[str, Any]] = []

    def get_connection(self, *args: Any, **options: Any) -> Any:
        connection = super().get_connection(*args, **options)  # type: ignore[no-untyped-call]
        try:
            self.require_primary(connection)
        except BaseException:
            self.release(connection)  # type: ignore[no-untyped-call]
            raise
        return connection

    def require_primary(self, connection: Any) -> None:
        for answer in self._latest_answers():
            # The Sentinel that leads a failover names the old primary until it is over.
            named = (answer["ip"], answer["port"]) == (connection.host, connection.port)
            if named == ("failover_in_progress" in answer["flags"]):
                connection.disconnect()
                raise ConnectionError("The Sentinels are replacing this primary.")

    def _latest_answers(self) -> list[dict[str, Any]]:
        wanted = time.monotonic() - FRESH_SECONDS
        with self._asking:
            if self._asked < wanted:
                asked, answers = time.monotonic(), [*filter(None, map(self._ask, self._ask_from))]
                epoch = max((answer["config-epoch"] for answer in answers), default=0)
                self._answers = [answer for answer in answers if answer["config-epoch"] == epoch]
                self._asked = asked
            return self._answers

    def _ask(self, sentinel: Redis) -> Any:
        if time.monotonic() < self._ask_from[sentinel]:
            return None
        try:
            return sentinel.sentinel_master(self.service_name)
        except RedisError:
            self._ask_from[sentinel] = time.monotonic() + SILENT_SECONDS
            return None
