"""A client's socket, which has to keep up a pace and answers for the bytes that it holds."""

import errno
import socket
from collections import Counter
from contextlib import suppress
from time import monotonic
from typing import Any

import gevent
from gevent.socket import socket as green_socket
from gunicorn.http.errors import LimitRequestHeaders

from gamenight.service.errors import Overloaded, RateLimited
from gamenight.service.live.quotas import Quota

# A client may keep us waiting this long, and wins a second back for each `LEAST_PACE` bytes.
PATIENCE_SECONDS = 30
LEAST_PACE = 2 * 1024
MOST_HEAD_BYTES = 32 * 1024
# A request or a reply of this size is not counted, so a move gets through whatever others hold.
SMALL_BYTES = 16 * 1024

# By address and identity: a script that a whole hall is loading is in memory once.
_replies: Counter[tuple[str, int]] = Counter()


class Connection(green_socket):
    def __init__(self, client: socket.socket, holding: Quota) -> None:
        super().__init__(client.family, client.type, client.proto, client.detach())
        self._holding, self._dismissed = holding, False
        self._counted = self._received = 0
        self._patience: float = PATIENCE_SECONDS
        # Whose request is in hand, if one is. A proxy's connection carries many callers'.
        self.address: str | None = None
        # gunicorn's.
        self.request: Any = None
        self.has_unread = False
        # gunicorn writes a reply's head by itself. It is kept here, to go out with the body.
        self._head: bytes | None = b""

    def begin(self, address: str) -> None:
        self.address, self._patience, self._head = address, PATIENCE_SECONDS, None

    def flush(self) -> None:
        """Send a head that no body has followed."""
        head, self._head = self._head, b""
        if head:
            self._send_whole(head)

    def detach(self) -> int:
        self.flush()
        return int(super().detach())

    def end(self) -> None:
        if self._counted and self.address:
            self._holding.give_back(self.address, self._counted)
        self.address, self._counted, self._received = None, 0, 0

    def dismiss(self) -> None:
        """Its reader sees an end, as if the client had closed it."""
        self._dismissed = True
        with suppress(OSError):
            self.shutdown(socket.SHUT_RD)

    def recv(self, size: int, flags: int = 0) -> bytes:
        if self.address is None:
            return self._recv_head(size)
        began = monotonic()
        self.settimeout(self._patience)
        data = super().recv(min(size, SMALL_BYTES), flags)
        self._pace(began, len(data))
        self._received += len(data)
        if self._received > SMALL_BYTES:
            self._holding.take(self.address, self._received - self._counted)
            self._counted = self._received
            # A fast sender never makes us wait, and nothing else would run.
            gevent.sleep()
        return data

    def leave_unread(self) -> None:
        """The rest of this request is not wanted, so the connection ends with its reply."""
        self.has_unread = True
        self.request.force_close()

    def linger(self) -> None:
        """Closing on unread bytes resets the connection, and their sender never reads the reply."""
        with suppress(OSError), gevent.Timeout(PATIENCE_SECONDS, TimeoutError):
            self.shutdown(socket.SHUT_WR)
            while self._recv_idle(4 * SMALL_BYTES):
                gevent.sleep()

    def send(self, data: Any, flags: int = 0, timeout: Any = None) -> int:
        began = monotonic()
        self.settimeout(self._patience)
        try:
            sent = super().send(data, flags)
        except TimeoutError:
            raise _given_up() from None
        self._pace(began, sent)
        return sent

    def sendall(self, data: Any, flags: int = 0) -> None:
        if self._head is None:
            self._head = data
            return None
        if len(data) <= SMALL_BYTES or self.address is None:
            head, self._head = self._head, b""
            return self._send_whole(head + data)
        self.flush()
        reply = self.address, id(data)
        if reply not in _replies:
            try:
                self._holding.take(self.address, len(data))
            except (RateLimited, Overloaded):
                # What the kernel takes at once is not ours to hold.
                if self.send(data) < len(data):
                    raise _given_up() from None
                return None
        _replies[reply] += 1
        try:
            return self._send_whole(data)
        finally:
            _replies[reply] -= 1
            if not _replies[reply]:
                del _replies[reply]
                self._holding.give_back(reply[0], len(data))

    def _send_whole(self, data: bytes) -> None:
        sent = self.send(data)
        while sent < len(data):
            sent += self.send(memoryview(data)[sent:])

    def _recv_head(self, size: int) -> bytes:
        if self._received >= MOST_HEAD_BYTES:
            raise LimitRequestHeaders(f"the limit is {MOST_HEAD_BYTES // 1024} KB")
        data = self._recv_idle(size)
        self._received += len(data)
        return data

    def _recv_idle(self, size: int) -> bytes:
        self.settimeout(None)
        try:
            return b"" if self._dismissed else super().recv(size)
        except OSError:
            if self._dismissed:
                return b""
            raise

    def _pace(self, began: float, moved: int) -> None:
        left = self._patience - (monotonic() - began) + moved / LEAST_PACE
        self._patience = min(PATIENCE_SECONDS, max(left, 0.001))


def _given_up() -> OSError:
    """gunicorn takes this for a client that has left, and logs nothing."""
    return ConnectionResetError(errno.ECONNRESET, "The client does not read its reply.")
