"""A gevent worker that, on SIGTERM, finishes its requests and waits for nothing else."""

import gc
import os
import time
from contextlib import suppress
from functools import partial
from socket import SHUT_RD, socket
from typing import Any

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.workers.ggevent import GeventWorker

from gamenight_cli.server.sites import Site

TICK_SECONDS = 0.2
# A request may be on its way along a connection that looks idle.
LAST_CALL_SECONDS = 0.4
DISCARD_SECONDS = 2
# A full one walks every open connection while all moves wait. Python's own figure is 10.
COLLECTIONS_TO_A_FULL_ONE = 100


class DrainingWorker(GeventWorker):  # type: ignore[misc]
    """gunicorn's own waits out its whole time limit for streams and idle connections."""

    wsgi: Site
    alive: bool

    def run(self) -> None:
        self._idle: set[socket] = set()
        # gunicorn looks a setting up through three calls, some twenty times a request.
        self.cfg.__dict__.update({name: value.get() for name, value in self.cfg.settings.items()})
        # The app is loaded, and no later collection needs to walk it.
        gc.collect()
        gc.freeze()
        gc.set_threshold(*gc.get_threshold()[:2], COLLECTIONS_TO_A_FULL_ONE)
        (listener,) = self.sockets
        listener.setblocking(True)
        clients = Pool(self.wsgi.connections)
        server = StreamServer(listener, partial(self.handle, listener), spawn=clients)
        server.start()
        while self.alive and os.getppid() == self.ppid:
            self.notify()
            gevent.sleep(TICK_SECONDS)
        self.alive = False
        server.close()
        self._drain(clients)

    def handle(self, listener: socket, client: socket, addr: Any) -> None:
        self._idle.add(client)
        try:
            super().handle(listener, client, addr)
        finally:
            self._idle.discard(client)

    def handle_request(self, listener_name: Any, req: Any, sock: socket, addr: Any) -> None:
        self._idle.discard(sock)
        # A stream's connection ends with it, and gunicorn drops an app's `Connection: close`.
        if req.path.endswith("/stream"):
            req.force_close()
        try:
            super().handle_request(listener_name, req, sock, addr)
        except StopIteration:
            _discard(req.body)
            raise
        self._idle.add(sock)

    def _drain(self, clients: Pool) -> None:
        began = time.monotonic()
        give_up = began + self.cfg.graceful_timeout - 1
        while self.wsgi.close_streams() + len(clients) and time.monotonic() < give_up:
            if time.monotonic() - began > LAST_CALL_SECONDS:
                for client in list(self._idle):
                    # Through a copy, so that its reader sees an end and not gevent's error.
                    with suppress(OSError), client.dup() as copy:
                        copy.shutdown(SHUT_RD)
            gevent.sleep(TICK_SECONDS / 4)


def _discard(body: Any) -> None:
    """Closing on a refused body resets the connection, and its sender never reads the refusal."""
    with suppress(gevent.Timeout, Exception), gevent.Timeout(DISCARD_SECONDS):
        while body.read(65536):
            gevent.sleep()
