"""Addresses take turns: each has a few requests under way, and its others wait in line.

So whatever one address sends, another's request shares the process and Redis's connections with
only those few. gevent switches only where a thread waits, so nothing here needs a lock.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

import gevent
from gevent.event import Event

from gamenight.service.errors import RateLimited
from gamenight_api.budgets import Budget, Meter

LONGEST_WAIT_SECONDS = 30


class Line:
    """One kind of request. Kinds wait apart, so a hall's moves pass one guest's flood of reads."""

    def __init__(self, what: str, at_once: int, seconds_a_minute: float | None = None) -> None:
        self._what, self._at_once = what, at_once
        self.budget = Budget(seconds_a_minute, what) if seconds_a_minute else None
        self._under_way: dict[str, int] = {}
        self._waiting: dict[str, deque[Event]] = {}

    def enter(self, address: str) -> None:
        count = self._under_way.get(address, 0)
        if count < self._at_once:
            self._under_way[address] = count + 1
            return
        waiting, called = self._waiting.setdefault(address, deque()), Event()
        waiting.append(called)
        called.wait(LONGEST_WAIT_SECONDS)
        if not called.is_set():
            waiting.remove(called)
            limit = f"{self._at_once} at a time of one address's {self._what}"
            raise RateLimited(f"The limit is {limit}, and too many are waiting; send fewer.", 5)

    def leave(self, address: str) -> None:
        """The place goes straight to the next in line, so that no newcomer takes it first."""
        if waiting := self._waiting.get(address):
            waiting.popleft().set()
        elif self._under_way[address] > 1:
            self._under_way[address] -= 1
        else:
            del self._under_way[address]
            self._waiting.pop(address, None)


MOVES = Line("moves", 32)
ANSWERS = Line("audience answers", 4)
READS = Line("reads", 8)
WRITES = Line("writes", 16)
OTHERS = Line("probes, docs and unknown paths", 4)
# Two, so that one slow download holds up nobody.
COSTLY_READS = Line("costly reads", 2, seconds_a_minute=15)
# One, so that no address has every sandbox.
COSTLY_WRITES = Line("costly writes", 1, seconds_a_minute=30)


class Place:
    """One request's, in one line at a time. With no address, it never waits."""

    __slots__ = ("_address", "_line", "_meter")

    def __init__(self, address: str | None) -> None:
        self._address = address
        self._line: Line | None = None
        self._meter: Meter | None = None

    @property
    def is_costly(self) -> bool:
        return self._meter is not None

    def take(self, line: Line) -> None:
        if self._address is None:
            return
        self.give_up()
        if line.budget:
            line.budget.require_some(self._address)
        line.enter(self._address)
        self._line = line
        # A request that never waits would never fill its line, nor let another connection in.
        gevent.sleep()
        if line.budget:
            line.budget.require_some(self._address)
            self._meter = Meter()

    def give_up(self) -> None:
        line, meter, self._line, self._meter = self._line, self._meter, None, None
        if line and self._address is not None:
            if meter and line.budget:
                line.budget.spend(self._address, meter.stop())
            line.leave(self._address)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For a wait that costs nothing."""
        line = self._line
        self.give_up()
        yield
        if line:
            self.take(line)
