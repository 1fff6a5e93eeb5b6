"""How long each address may keep this process computing, and the meter that counts it."""

import math
import time
from collections import OrderedDict

import greenlet

from gamenight.decks.sandbox import seconds_used
from gamenight.service.errors import RateLimited

WINDOW_SECONDS = 60


class Budget:
    """Work that has begun is never cut short, so a reply of any size can be had."""

    def __init__(self, seconds: float, what: str) -> None:
        self.seconds, self._what = seconds, what
        # By address, when its window ends and what it has spent. The first ends first.
        self._windows: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def require_some(self, address: str) -> None:
        ends, spent = self._window(address)
        if spent >= self.seconds:
            limit = f"{self.seconds:g} seconds of computing a minute for one address's {self._what}"
            wait = max(1, math.ceil(ends - time.monotonic()))
            raise RateLimited(f"The limit is {limit}; wait.", wait)

    def spend(self, address: str, seconds: float) -> None:
        ends, spent = self._window(address)
        self._windows[address] = ends, spent + seconds

    def _window(self, address: str) -> tuple[float, float]:
        now = time.monotonic()
        while self._windows and next(iter(self._windows.values()))[0] <= now:
            self._windows.popitem(last=False)
        return self._windows.get(address, (now + WINDOW_SECONDS, 0))


class Meter:
    """This green thread's processor time, with its sandboxes'. Waiting for others is free."""

    def __init__(self) -> None:
        self._thread = greenlet.getcurrent()
        self.seconds = -time.thread_time() - seconds_used.get()
        _meters[self._thread] = self
        greenlet.settrace(_switched)

    def stop(self) -> float:
        del _meters[self._thread]
        if not _meters:
            # So that moves do not pay for the tracing.
            greenlet.settrace(None)
        return self.seconds + time.thread_time() + seconds_used.get()


_meters: dict[greenlet.greenlet, Meter] = {}


def _switched(_event: str, threads: tuple[greenlet.greenlet, greenlet.greenlet]) -> None:
    if leaving := _meters.get(threads[0]):
        leaving.seconds += time.thread_time()
    if entering := _meters.get(threads[1]):
        entering.seconds -= time.thread_time()
