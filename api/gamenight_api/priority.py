"""Players first: what a process does for an audience waits until it has nothing else to do."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import gevent

# So that a process which is never idle still serves its audiences.
GIVE_WAY_SECONDS = 0.002

_giving_way = threading.Lock()


def give_way() -> None:
    """Those who wait go on one at a time."""
    with _giving_way:
        gevent.with_timeout(GIVE_WAY_SECONDS, gevent.idle, timeout_value=None)


@contextmanager
def unhurried() -> Iterator[None]:
    """Afterwards too: answers are stored together, so their replies would be written at once."""
    give_way()
    try:
        yield
    finally:
        give_way()
