"""Rate limits, counted in Redis so that they hold across replicas."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from gamenight.service.errors import RateLimited
from gamenight.service.service import Service
from gamenight.sessions.refusals import NotFound, Unauthorized
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind


class Rate(Enum):
    WRONG_CODES = 20, 60_000, "wrong codes a minute from one address"
    CREATIONS = 60, 60_000, "creations a minute from one address"
    JOINS = 120, 60_000, "joins a minute at one table from one address"
    WRITES = 20, 1_000, "writes a second with one token"

    def __init__(self, most: int, window_ms: int, what: str) -> None:
        self.most, self.window_ms, self.what = most, window_ms, what

    def counter(self, who: str) -> str:
        return f"{self.name.lower()}:{who}"

    def spend(self, service: Service, who: str, hits: int = 1) -> int:
        """How many have been spent, with these. Raises if there were none left."""
        if not service.settings.rate_limits:
            return 0
        count, left = service.store.count(self.counter(who), hits, self.window_ms)
        if count - hits >= self.most:
            seconds = max(1, math.ceil(left / 1000))
            raise RateLimited(f"The limit is {self.most} {self.what}; wait.", seconds)
        return count


@contextmanager
def guessing_code(service: Service, address: str) -> Iterator[None]:
    """Asks after the look-up: guesses sent all at once would each pass a check before it."""
    try:
        yield
    except NotFound:
        Rate.WRONG_CODES.spend(service, address)
        raise
    except Unauthorized:
        # This refusal would tell that the code is in use.
        Rate.WRONG_CODES.spend(service, address, hits=0)
        raise
    Rate.WRONG_CODES.spend(service, address, hits=0)


class Toll:
    """The write limit: what one request owes its token's count."""

    # Up to this many, a token's writes are counted with no thought of refunds.
    FEW = Rate.WRITES.most // 2

    def __init__(self, service: Service, token: str | None) -> None:
        self._service = service
        self._token = token if service.settings.rate_limits else None
        # The token's count, once `pay` has learnt it.
        self._spent: int | None = None

    def pay(self) -> None:
        """Only the first call counts, even if it raises."""
        if self._token and self._spent is None:
            self._spent = 0
            self._spent = Rate.WRITES.spend(self._service, self._token)

    def pay_in(self, batch: Batch) -> None:
        """Saves a call to Redis. Unless the token has made few, the commit fails and it is owed."""
        if self._token and self._spent is None:
            key = self._service.store.keys(Kind.RATE, Rate.WRITES.counter(self._token))
            batch.count(key, self.FEW, Rate.WRITES.window_ms)

    def refund_once(self, occasion: str) -> None:
        """Playing a game on is no flood, however fast a bot does it."""
        if self._token and (self._spent or 0) > self.FEW:
            counter, store = Rate.WRITES.counter(self._token), self._service.store
            if store.count(f"{counter}:{occasion}", 1, Rate.WRITES.window_ms)[0] == 1:
                store.count(counter, -1, Rate.WRITES.window_ms)
