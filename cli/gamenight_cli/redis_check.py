"""Refusing a Redis that will never do, at start-up or else as soon as it answers."""

import logging
import multiprocessing
import os
import sys
import threading
import time

import click

from gamenight.settings import Settings, SettingsError
from gamenight_cli.logs import configure_logging

RETRY_SECONDS = 1.0
_UNREACHABLE = os.EX_TEMPFAIL

log = logging.getLogger(__name__)


class RedisCheck:
    """Making one exits if Redis will never do. One that is merely down is left to `follow_up`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # In a child, since a web process may import Redis's client only after gevent's patching.
        first = multiprocessing.get_context("fork").Process(target=self._first)
        first.start()
        first.join()
        self._pending = first.exitcode == _UNREACHABLE
        if first.exitcode and not self._pending:
            sys.exit(1)

    def follow_up(self, status: int = 1) -> None:
        """Keep asking in the background, and end this process with `status` on a refusal."""
        # One try here, so that the thread imports nothing while this one does.
        if self._pending and self._try(status):
            threading.Thread(target=self._later, args=(status,), daemon=True).start()

    def _first(self) -> None:
        configure_logging(self._settings)
        if error := self._try(status=1):
            log.warning("Redis cannot be reached yet, and is checked once it can: %s", error)
            sys.exit(_UNREACHABLE)

    def _later(self, status: int) -> None:
        while self._try(status):
            time.sleep(RETRY_SECONDS)

    def _try(self, status: int) -> Exception | None:
        """Why Redis could not be reached, or None once it is checked."""
        from redis import RedisError

        from gamenight.store.connection import check_server, connect
        from gamenight.store.rights import check_rights

        try:
            with connect(self._settings) as client:
                for warning in check_server(client):
                    log.warning(warning)
                check_rights(client, self._settings)
        except RedisError as error:
            return error
        except SettingsError as error:
            click.ClickException(str(error)).show()
            os._exit(status)
        return None
