"""The RQ jobs. Their names and arguments are stored, so another release may run them."""

import logging
from contextvars import ContextVar

from redis import ConnectionError, TimeoutError

from gamenight.service.timers import Timers

log = logging.getLogger(__name__)

worker_timers: ContextVar[Timers] = ContextVar("worker_timers")


class BrokenSessions(Exception):
    """Marks a job as failed, once it has settled all the sessions that it could."""


def settle(session_ids: list[str]) -> None:
    """Run the timeout or the reshuffle that is due in each session."""
    timers = worker_timers.get()
    broken = 0
    for session_id in session_ids:
        try:
            timers.settle(session_id)
        except Exception as error:
            if isinstance(error.__cause__, ConnectionError | TimeoutError):
                # The leases run out, and these sessions are dispatched again.
                return
            log.exception("The timer of session %s… could not be settled.", session_id[:8])
            broken += 1
    if broken:
        raise BrokenSessions(f"{broken} of {len(session_ids)} sessions could not be settled.")
