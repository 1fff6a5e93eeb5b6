"""Long work that lets a process's other requests through: gevent switches only at a wait."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

WORK_SECONDS = 0.005
REST_SECONDS = 0.0005


def paced(items: Iterable[Item]) -> Iterator[Item]:
    """The time that the loop spends on each item counts, as does that of making it."""
    rested = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - rested > WORK_SECONDS:
            time.sleep(REST_SECONDS)
            rested = time.monotonic()


class PacedList(list[Item]):
    """For the rules, which read no clock: each of their loops over it is paced."""

    def __iter__(self) -> Iterator[Item]:
        return paced(super().__iter__())
