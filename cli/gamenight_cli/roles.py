"""What each kind of process runs.

A web process imports Redis's client and its app only in gunicorn's worker, once gevent has
patched the standard library.
"""

import logging
import multiprocessing
import os
import sys
from socket import socket

import click

from gamenight.settings import Settings, SettingsError
from gamenight_cli.listening import address_of
from gamenight_cli.logs import configure_logging

log = logging.getLogger(__name__)


def run_api(settings: Settings, listener: socket) -> None:
    from gamenight_cli.web import server, sites

    _announce(settings, "API", listener)
    server.serve(lambda: sites.api(settings), listener)


def run_dashboard(settings: Settings, listener: socket) -> None:
    from gamenight_cli.web import server, sites

    _announce(settings, "dashboard", listener)
    server.serve(lambda: sites.dashboard(settings), listener)


def run_api_and_dashboard(settings: Settings, listener: socket) -> None:
    from gamenight_cli.web import server, sites

    configure_logging(settings, quiet=True)
    server.serve(lambda: sites.api_and_dashboard(settings), listener)


def run_worker(settings: Settings, probe: socket | None, *, quiet: bool = False) -> None:
    # RQ reads this once, when it is imported.
    os.environ["RQ_KEY_PREFIX"] = f"{settings.key_prefix}:rq"
    from gamenight_workers.worker import run

    configure_logging(settings, quiet=quiet)
    if probe:
        _announce(settings, "worker's probe", probe)
    run(settings, probe)


def check_redis(settings: Settings) -> None:
    """Exit if Redis will never do. One that is merely down may come back, so it only warns."""
    check = multiprocessing.get_context("fork").Process(target=_check_redis, args=(settings,))
    check.start()
    check.join()
    if check.exitcode:
        sys.exit(1)


def _check_redis(settings: Settings) -> None:
    from gamenight.store.connection import check_server, connect

    configure_logging(settings)
    try:
        with connect(settings) as client:
            for warning in check_server(client):
                log.warning(warning)
    except SettingsError as error:
        click.ClickException(str(error)).show()
        sys.exit(1)


def _announce(settings: Settings, role: str, listener: socket) -> None:
    configure_logging(settings)
    log.info("The %s listens on %s", role, address_of(listener))
