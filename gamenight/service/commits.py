"""The one way in which anything is written: read, decide, commit, and on a clash start over."""

import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from redis import ConnectionError, TimeoutError

from gamenight.service.errors import Unavailable
from gamenight.service.metrics import commit_retries
from gamenight.store.batch import Batch
from gamenight.store.store import Store

Outcome = TypeVar("Outcome")

QUEUE_SECONDS = 0.4
# Every clash is someone else's success, so this is only reached under a flood.
GIVE_UP_SECONDS = 20


class Again(Exception):
    """Commit the batch as it stands, and then decide afresh."""


class _Turnstile:
    def __init__(self) -> None:
        self.lock = threading.Lock()


class Committer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._turnstiles: WeakValueDictionary[str, _Turnstile] = WeakValueDictionary()

    def run(self, subject: str, decide: Callable[[Batch], Outcome]) -> Outcome:
        """`decide` reads, and fills the batch. It must recognize its own earlier commit."""
        give_up, clashes, lost_a_reply = time.monotonic() + GIVE_UP_SECONDS, 0, False
        with self._queued(subject):
            while time.monotonic() < give_up:
                batch = Batch()
                try:
                    outcome = [decide(batch)]
                except Again:
                    outcome = []
                try:
                    committed = not batch.writes or self._store.commit(batch)
                except Unavailable as error:
                    lost = isinstance(error.__cause__, ConnectionError | TimeoutError)
                    if lost_a_reply or not lost:
                        raise
                    lost_a_reply = True
                    continue
                if committed and outcome:
                    return outcome[0]
                if not committed:
                    clashes += 1
                    commit_retries.inc()
                    time.sleep(random.uniform(0, 0.001 * min(clashes - 1, 20)))
        raise Unavailable("This session is being changed too fast; retry.")

    @contextmanager
    def _queued(self, subject: str) -> Iterator[None]:
        """One process's writes take turns. That only saves clashes, so a long wait is cut short."""
        turnstile = self._turnstiles.setdefault(subject, _Turnstile())
        held = turnstile.lock.acquire(timeout=QUEUE_SECONDS)
        try:
            yield
        finally:
            if held:
                turnstile.lock.release()
