"""Rate limits, counted in Redis so that they hold across replicas."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from gamenight.service.backend import Backend
from gamenight.service.errors import RateLimited
from gamenight.sessions.refusals import NotFound, Unauthorized
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind


class Rate(Enum):
    """How many, in how many milliseconds, and of what."""

    WRONG_CODES = 20, 60_000, "wrong codes a minute from one address"
    CREATIONS = 60, 60_000, "creations a minute from one address"
    WRITES = 20, 1_000, "writes a second with one token"

    def counter(self, who: str) -> str:
        return f"{self.name.lower()}:{who}"


# Up to this many, a token's writes are counted with no thought of refunds.
FEW_WRITES = Rate.WRITES.value[0] // 2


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

    def spend_in(self, batch: Batch, token: str) -> None:
        """Count a write in its own commit, which fails unless the token has made few."""
        if self.on:
            key = self._store.keys(Kind.RATE, Rate.WRITES.counter(token))
            batch.count(key, FEW_WRITES, Rate.WRITES.value[1])

    def refund_once(self, token: str, step: str, spent: int) -> None:
        """Give a write back, the first time for this step. Far from the limit, it is not asked."""
        rate = Rate.WRITES
        if spent > FEW_WRITES and self._count(rate, f"{token}:{step}", 1)[0] == 1:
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
        return self._store.count(rate.counter(who), hits, rate.value[1])


class Toll:
    """What one write owes its token's rate limit. Paying inside a commit saves a call to Redis."""

    def __init__(self, limits: Limits, token: str | None) -> None:
        self._limits, self._debtor = limits, token
        # The token's count, once `pay` has learnt it.
        self.spent = 0

    def pay(self) -> None:
        """Only the first call counts."""
        debtor, self._debtor = self._debtor, None
        if debtor:
            self.spent = self._limits.spend(Rate.WRITES, debtor)

    def pay_in(self, batch: Batch) -> None:
        """If the commit fails, it is still to pay."""
        if self._debtor:
            self._limits.spend_in(batch, self._debtor)
