"""Holds what is stored to GAMENIGHT_KEEP_DAYS: at start-up, and then every hour."""

from threading import Event

import structlog

from gamenight.service.commands import expiry
from gamenight.service.service import Service
from gamenight.store.errors import StoreFailure

# During a rollout, a replica with the old setting still renews keys by it.
REST_SECONDS = 3600
RETRY_SECONDS = 5

log = structlog.get_logger()


def run(service: Service, stop: Event) -> None:
    rest = 0
    while not stop.wait(rest):
        rest = REST_SECONDS
        try:
            if keys := expiry.shorten(service):
                log.warning("expiry_shortened", keys=keys, days=service.settings.keep_days)
        except StoreFailure:
            rest = RETRY_SECONDS
        except Exception:
            log.exception("expiry_failed")
