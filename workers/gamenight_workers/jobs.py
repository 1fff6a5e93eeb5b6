"""The timers' RQ job. Its name and argument are stored, so another release may run it."""

import logging
from contextlib import suppress
from contextvars import ContextVar

from prometheus_client import Counter, Histogram

from gamenight.service.commands import timers
from gamenight.service.service import Service
from gamenight.store.errors import StoreUnreachable

log = logging.getLogger(__name__)

worker_service: ContextVar[Service] = ContextVar("worker_service")

failed_jobs = Counter("gamenight_failed_jobs", "Jobs in which a session could not be settled.")
lateness = Histogram(
    "gamenight_timer_lateness_seconds",
    "From a deadline to its settling.",
    buckets=(0.01, 0.03, 0.1, 0.3, 1, 3, 10),
)


class BrokenSessions(Exception):
    """Marks a job as failed, once it has settled all the sessions that it could."""


def settle(session_ids: list[str]) -> None:
    """Run the timeout, the reshuffle or the wake-up that is due in each session."""
    service = worker_service.get()
    # Whatever spoils this is met again below, where it holds up only its own session.
    with suppress(Exception):
        if (together := timers.settle_together(service, session_ids)) is not None:
            for seconds in together:
                lateness.observe(seconds)
            return
    broken = 0
    for session_id in session_ids:
        try:
            if (late := timers.settle(service, session_id)) is not None:
                lateness.observe(late)
        except StoreUnreachable:
            # The leases run out, and these sessions are dispatched again.
            return
        except Exception:
            log.exception("The timer of session %s… could not be settled.", session_id[:8])
            broken += 1
    if broken:
        failed_jobs.inc()
        raise BrokenSessions(f"{broken} of {len(session_ids)} sessions could not be settled.")
