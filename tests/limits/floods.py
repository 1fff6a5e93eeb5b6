"""One address that sends the same requests again and again, on many connections."""

import json
import socket
from collections import Counter
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from itertools import count
from threading import Thread
from typing import NamedTuple

from tests.harness.waiting import wait_for

MOST_EACH = 500


class Call(NamedTuple):
    """`path` is under /api/v1. A `body` may be a function of how many calls came before."""

    method: str
    path: str
    token: str | None = None
    body: object = None

    def send(self, connection, number=0):
        body = self.body(number) if callable(self.body) else self.body
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        if body is not None:
            headers["Content-Type"], body = "application/json", json.dumps(body).encode()
        connection.request(self.method, f"/api/v1{self.path}", body, headers)


def connection_to(venue, address):
    return HTTPConnection("127.0.0.1", venue.port, timeout=60, source_address=(address, 0))


class Flood:
    """For a `with`. Leaving it hangs up, and the server may still have those requests in line."""

    def __init__(self, venue, calls, connections, address=None):
        self.address = address or venue.address()
        # Every status has its key from the start, so that it can be summed as replies come.
        self.statuses = Counter(dict.fromkeys(range(200, 600), 0))
        self._calls, self._numbers, self._over = calls, count(), False
        self._connections = [connection_to(venue, self.address) for _ in range(connections)]
        self._threads = [Thread(target=self._loop, args=(each,)) for each in self._connections]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def wait_for(self, replies, status=None):
        def enough():
            seen = self.statuses
            return (seen[status] if status else seen.total()) >= replies

        wait_for(enough, lambda: f"more than {+self.statuses} from {self._calls[0].path}")

    def finish(self):
        """Send no more, and wait for the replies that are owed."""
        self._over = True
        for thread in self._threads:
            thread.join()

    def __exit__(self, *_):
        self._over = True
        for connection in self._connections:
            with suppress(AttributeError, OSError):
                connection.sock.shutdown(socket.SHUT_RDWR)
        self.finish()

    def _loop(self, connection):
        with suppress(OSError, HTTPException):
            for _ in range(MOST_EACH):
                number = next(self._numbers)
                call = self._calls[number % len(self._calls)]
                call.send(connection, number)
                with connection.getresponse() as reply:
                    if call.path.endswith("/stream"):
                        reply.readline()
                    else:
                        while reply.read(1 << 20):
                            pass
                    self.statuses[reply.status] += 1
                if self._over:
                    break
        connection.close()
