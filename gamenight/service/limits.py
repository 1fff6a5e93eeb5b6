"""Rate limits, counted in Redis so that they hold across replicas."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from gamenight.service.backend import Backend
from gamenight.service.errors import RateLimited
from gamenight.sessions.refusals import NotFound, Unauthorized


class Rate(Enum):
    """How many, in how many milliseconds, and of what."""

    WRONG_CODES = 20, 60_000, "wrong codes a minute from one address"
    CREATIONS = 60, 60_000, "creations a minute from one address"
    WRITES = 20, 1_000, "writes a second with one token"


class Limits:
    def __init__(self, backend: Backend) -> None:
        self._store, self.on = backend.store, backend.settings.rate_limits

    def spend(self, rate: Rate, who: str, hits: int = 1) -> int:
        """How many have been spent, with these. Raises if there were none left."""
        if not self.on:
            return 0
        most, _, what = rate.value
        count, left = self._count(rate, who, hits)
        if count - hits >= most:
            raise RateLimited(f"The limit is {most} {what}; wait.", max(1, math.ceil(left / 1000)))
        return count

    def refund_once(self, token: str, step: str, spent: int) -> None:
        """Give a write back, the first time for this step. Far from the limit, it is not asked."""
        rate = Rate.WRITES
        if spent > rate.value[0] / 2 and self._count(rate, f"{token}:{step}", 1)[0] == 1:
            self._count(rate, token, -1)

    @contextmanager
    def guessing_code(self, address: str) -> Iterator[None]:
        """Asks after the look-up: guesses sent all at once would each pass a check before it."""
        try:
            yield
        except NotFound:
            self.spend(Rate.WRONG_CODES, address)
            raise
        except Unauthorized:
            # This refusal would tell that the code is in use.
            self.spend(Rate.WRONG_CODES, address, hits=0)
            raise
        self.spend(Rate.WRONG_CODES, address, hits=0)

    def _count(self, rate: Rate, who: str, hits: int) -> tuple[int, int]:
        return self._store.count(f"{rate.name.lower()}:{who}", hits, rate.value[1])
