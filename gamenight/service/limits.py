"""Rate limits, counted in Redis so that they hold across replicas."""

import math
from enum import Enum

from gamenight.service.backend import Backend
from gamenight.service.errors import RateLimited


class Rate(Enum):
    """How many, in how many milliseconds, and of what."""

    WRONG_CODES = 20, 60_000, "wrong codes a minute from one address"
    CREATIONS = 60, 60_000, "creations a minute from one address"
    WRITES = 20, 1_000, "writes a second with one token"


class Limits:
    def __init__(self, backend: Backend) -> None:
        self._store, self.on = backend.store, backend.settings.rate_limits

    def spend(self, rate: Rate, who: str) -> None:
        self._count(rate, who, hits=1)

    def require_some_left(self, rate: Rate, who: str) -> None:
        self._count(rate, who, hits=0)

    def _count(self, rate: Rate, who: str, hits: int) -> None:
        if not self.on:
            return
        most, window, what = rate.value
        count, left = self._store.count(f"{rate.name.lower()}:{who}", hits, window)
        if count - hits >= most:
            raise RateLimited(f"The limit is {most} {what}; wait.", max(1, math.ceil(left / 1000)))
