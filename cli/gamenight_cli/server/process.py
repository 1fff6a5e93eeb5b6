"""gunicorn with one gevent worker. To serve more, run more processes."""

import os
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.glogging import Logger

from gamenight_cli.server.sites import Site

# Longer than a proxy keeps an idle connection, so that the proxy is the one to close it.
KEEP_ALIVE_SECONDS = 75
STOP_SECONDS = 8
# Each connection inherits these, where the system has them. Without the first, the kernel takes
# megabytes for a client that does not read; without the second, a stream to a phone that has
# vanished keeps its place for a quarter of an hour.
TCP_OPTIONS = {"TCP_NOTSENT_LOWAT": 64 * 1024, "TCP_USER_TIMEOUT": 60_000}
MEMORY_DISK = Path("/dev/shm")
# A worker that exits with this is not replaced: gunicorn exits with it too.
FATAL_STATUS: int = Arbiter.APP_LOAD_ERROR


def serve(build: Callable[[], Site], listener: socket.socket) -> None:
    """Serve until SIGTERM. `build` is called in the worker process."""
    for name, value in TCP_OPTIONS.items():
        with suppress(AttributeError, OSError):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    _Server(build, listener).run()


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, build: Callable[[], Site], listener: socket.socket) -> None:
        self._build = build
        self._descriptor = listener.detach()
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._descriptor}",
            "workers": 1,
            "worker_class": "gamenight_cli.server.gevent_worker.DrainingWorker",
            "keepalive": KEEP_ALIVE_SECONDS,
            "graceful_timeout": STOP_SECONDS,
            "timeout": 60,
            "control_socket_disable": True,
            # A file is written as any other reply is: see `Connection.sendall`.
            "sendfile": False,
            # The API decides which proxies to believe, from its own setting.
            "forwarded_allow_ips": "",
            "worker_tmp_dir": str(MEMORY_DISK) if os.access(MEMORY_DISK, os.W_OK) else None,
            "logger_class": _SharedLog,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Site:
        return self._build()


class _SharedLog(Logger):  # type: ignore[misc]
    """Sends gunicorn's lines through the process's own log."""

    def setup(self, cfg: object) -> None:
        self.error_log.propagate = True
