"""A gevent worker that, on SIGTERM, finishes its requests and waits for nothing else."""

import gc
import os
import time
from functools import partial
from socket import socket
from typing import TYPE_CHECKING, Any

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.workers.ggevent import GeventWorker

from gamenight_cli.server.sites import Site

if TYPE_CHECKING:
    from gamenight_cli.server.connections import Connection
    from gamenight_cli.server.door import Door

TICK_SECONDS = 0.2
# A request may be on its way along a connection that looks idle.
LAST_CALL_SECONDS = 0.4
# Those that were closed to make room take a moment to go.
LEAVING_CONNECTIONS = 100
# gevent's own 100 is more than a turn of its loop serves, so a flood's requests would pile up
# in front of those that are under way.
ACCEPTED_AT_A_GO = 10
TURNED_AWAY_AT_A_GO = 200
# A full one walks every open connection while all moves wait. Python's own figure is 10.
COLLECTIONS_TO_A_FULL_ONE = 100


class _Acceptor(StreamServer):
    door: "Door"

    def do_read(self) -> Any:
        for _ in range(TURNED_AWAY_AT_A_GO):
            accepted: Any = super().do_read()
            if not accepted or not self.door.turns_away(accepted[0], accepted[1][0]):
                return accepted
        return None


class DrainingWorker(GeventWorker):  # type: ignore[misc]
    """gunicorn's own waits out its whole time limit for streams and idle connections."""

    wsgi: Site
    alive: bool

    def run(self) -> None:
        # gunicorn looks a setting up through three calls, some twenty times a request.
        self.cfg.__dict__.update({name: value.get() for name, value in self.cfg.settings.items()})
        # The app is loaded, and no later collection needs to walk it.
        gc.collect()
        gc.freeze()
        gc.set_threshold(*gc.get_threshold()[:2], COLLECTIONS_TO_A_FULL_ONE)
        (listener,) = self.sockets
        listener.setblocking(True)
        clients = Pool(self.wsgi.door.places + LEAVING_CONNECTIONS)
        server = _Acceptor(listener, partial(self.handle, listener), spawn=clients)
        server.door, server.max_accept = self.wsgi.door, ACCEPTED_AT_A_GO
        server.start()
        while self.alive and os.getppid() == self.ppid:
            self.notify()
            gevent.sleep(TICK_SECONDS)
        self.alive = False
        server.close()
        self._drain(clients)

    def handle(self, listener: socket, client: socket, addr: Any) -> None:
        connection = self.wsgi.door.enter(client, addr[0])
        try:
            super().handle(listener, connection, addr)
        finally:
            self.wsgi.door.leave(connection)

    def handle_request(self, listener_name: Any, req: Any, sock: "Connection", addr: Any) -> None:
        sock.request = req
        # A stream's connection ends with it, and gunicorn drops an app's `Connection: close`.
        if req.path.endswith("/stream"):
            req.force_close()
        try:
            super().handle_request(listener_name, req, sock, addr)
        except StopIteration:
            if not sock.has_unread:
                raise
        finally:
            self.wsgi.door.finish(sock)
        if sock.has_unread:
            sock.linger()
            raise StopIteration
        # Requests that are sent together would otherwise be served without a pause.
        gevent.sleep()

    def _drain(self, clients: Pool) -> None:
        began = time.monotonic()
        give_up = began + self.cfg.graceful_timeout - 1
        while self.wsgi.close_streams() + len(clients) and time.monotonic() < give_up:
            if time.monotonic() - began > LAST_CALL_SECONDS:
                for connection in list(self.wsgi.door.idle):
                    connection.dismiss()
            gevent.sleep(TICK_SECONDS / 4)
