"""Committing one request's tries: in turn with others, and not for ever."""

import random
import threading
import time
from typing import Self
from weakref import WeakValueDictionary

from prometheus_client import Counter

from gamenight.service.commit.allowances import Allowance
from gamenight.service.commit.writes import Write
from gamenight.service.errors import Overloaded
from gamenight.store.batch import Batch
from gamenight.store.errors import StoreUnreachable
from gamenight.store.store import Store

QUEUE_SECONDS = 0.4
# Every clash is someone else's success, so this is only reached under a flood.
GIVE_UP_SECONDS = 20

commit_retries = Counter("gamenight_commit_retries", "Commits that clashed and were tried again.")
_turnstiles: "WeakValueDictionary[str, threading.Lock]" = WeakValueDictionary()


class Committer:
    """One process's writes to a subject take turns. That only saves clashes, so none waits long."""

    def __init__(
        self,
        store: Store,
        subject: str,
        allowance: Allowance | None = None,
        queue_seconds: float = QUEUE_SECONDS,
        acknowledged: bool = True,
    ) -> None:
        """A timer's commits are not `acknowledged`: if a failover loses one, it is due again."""
        self._allowance, self._acknowledged = allowance, acknowledged
        self._store, self._give_up = store, time.monotonic() + GIVE_UP_SECONDS
        self._turnstile = _turnstiles.setdefault(subject, threading.Lock())
        self._queue_seconds, self._clashes, self._lost_a_reply = queue_seconds, 0, False

    def __enter__(self) -> Self:
        self._held = self._turnstile.acquire(timeout=self._queue_seconds)
        return self

    def __exit__(self, *_: object) -> None:
        if self._held:
            self._turnstile.release()

    def commit(self, batch: Batch) -> bool:
        """If not, read and decide again. The batch may have landed, with only its reply lost."""
        batch.seal()
        batch.acknowledged = self._acknowledged
        if not batch.writes and not (self._acknowledged and self._store.min_replicas):
            return True
        if batch.writes and self._allowance:
            self._allowance.charge(batch)
        try:
            if self._store.commit(batch):
                self._give_up, self._clashes = time.monotonic() + GIVE_UP_SECONDS, 0
                return True
        except StoreUnreachable:
            if self._lost_a_reply:
                raise
            self._lost_a_reply = True
        else:
            if batch.meters and self._allowance:
                self._allowance.require_some_left(batch.bulk)
            commit_retries.inc()
            time.sleep(random.uniform(0, 0.001 * min(self._clashes, 20)))
            self._clashes += 1
        if time.monotonic() >= self._give_up:
            raise Overloaded("This is being changed too fast; retry.")
        return False

    def confirm(self, key: str, field: str, value: str) -> bool:
        """For a request that finds its work done: the replicas must have what it found, too."""
        batch = Batch()
        batch.guard_field(key, field, value)
        return self.commit(batch)

    def honour(self, write: Write, key: str, receipt: bytes) -> bool:
        """Confirm the receipt that a retry found at `key`, and recall it. If not, read again."""
        if confirmed := self.confirm(key, write.id, receipt.decode()):
            write.recall(receipt)
        return confirmed
