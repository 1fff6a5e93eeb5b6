"""Sending batches to commit.lua, and waiting for the replicas to have them."""

from collections.abc import Sequence
from typing import Any

import msgspec
import structlog
from redis import Redis

from gamenight.store.batch import Batch
from gamenight.store.connection import REPLY_SECONDS
from gamenight.store.errors import Unreplicated
from gamenight.store.failovers import FencedPool
from gamenight.store.keys import Keys
from gamenight.store.scripts import Script

REPLICA_MS = round(REPLY_SECONDS * 1000 * 0.7)

log = structlog.get_logger()


class Commits:
    def __init__(self, client: Redis, keys: Keys, min_replicas: int) -> None:
        self._pool: Any = client.connection_pool
        self._keys, self._min_replicas = keys, min_replicas
        self._commit = Script(client, "commit")
        self._erase = Script(client, "commit", "flags=allow-oom")

    def send(self, batches: Sequence[Batch]) -> list[bool]:
        for batch in batches:
            batch.seal()
        adds = any(batch.writes and not batch.frees_memory for batch in batches)
        awaited = [batch for batch in batches if batch.acknowledged] if self._min_replicas else []
        for batch in awaited:
            # WAIT covers only what its own connection has written, and all that came before that.
            batch.set_field(self._keys.heartbeat, "awaited", "1")
        keys = [key for batch in batches for key in batch.keys()]  # noqa: SIM118
        packed = msgspec.msgpack.encode([*map(_parts, batches)])
        connection = self._pool.get_connection()
        try:
            done = (self._commit if adds else self._erase).on(connection, keys, (packed,))
            if awaited and any(done):
                self._await_replicas(connection)
        finally:
            self._pool.release(connection)
        return [*map(bool, done)]

    def _await_replicas(self, connection: Any) -> None:
        connection.send_command("WAIT", self._min_replicas, REPLICA_MS)
        if (replicas := connection.read_response()) < self._min_replicas:
            log.warning("too_few_replicas", have_it=replicas, min_replicas=self._min_replicas)
            raise Unreplicated("Too few of the store's replicas have this yet; retry.")
        if isinstance(self._pool, FencedPool):
            self._pool.require_primary(connection)


def _parts(batch: Batch) -> tuple[object, ...]:
    guards = [(*where, value) for where, value in batch.guards.items()]
    presumed = guards, batch.ceilings, batch.sizes, batch.period or False
    return batch.writes, batch.news, *presumed, batch.meters, batch.tabs
