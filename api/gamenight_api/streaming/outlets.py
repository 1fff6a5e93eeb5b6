"""Writing to a stream's connection without ever waiting for it."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import gevent

Item = TypeVar("Item")

# A client that takes nothing for this long has gone, and its place is freed.
STALL_SECONDS = 60
COMMENT = b": alive\n\n"
LAST_CHUNK = b"0\r\n\r\n"
_READABLE = 1


class Outlet:
    """Holds the rest of one write and the next item of each kind, however slow its client is."""

    __slots__ = ("_chunked", "_descriptor", "_moved", "_next", "_watcher", "unsent")

    def __init__(self, descriptor: int, chunked: bool) -> None:
        """`descriptor` is a non-blocking socket's, and the reply's headers have been sent."""
        self._descriptor, self._chunked = descriptor, chunked
        self._moved = time.monotonic()
        self._next: dict[Callable[[Any], bytes], object] = {}
        self._watcher = gevent.get_hub().loop.io(descriptor, _READABLE)
        self.unsent = b""

    def on_hang_up(self, callback: Callable[[], None]) -> None:
        """A quiet stream would otherwise learn of it only from its second comment."""
        self._watcher.start(self._listen, callback)

    def offer(self, message: Callable[[Item], bytes], item: Item) -> None:
        self._next[message] = item

    def flush(self, comment: bool = False) -> None:
        """Send as much as the client takes now. Raises OSError once it has gone."""
        if self.unsent:
            self._write(self.unsent)
        if self.unsent or not (self._next or comment):
            return
        offered, self._next = self._next, {}
        data = b"".join([message(item) for message, item in offered.items()])
        if data := data or (COMMENT if comment else b""):
            self._write(b"%X\r\n%b\r\n" % (len(data), data) if self._chunked else data)

    def close(self) -> None:
        """Only once: the descriptor may then be another connection's."""
        self._watcher.stop()
        self._watcher.close()
        if self._chunked and not self.unsent:
            with suppress(OSError):
                os.write(self._descriptor, LAST_CHUNK)
        with suppress(OSError):
            os.close(self._descriptor)

    def _listen(self, hang_up: Callable[[], None]) -> None:
        try:
            gone = not os.read(self._descriptor, 4096)
        except OSError as error:
            gone = not isinstance(error, BlockingIOError)
        if gone:
            self._watcher.stop()
            hang_up()

    def _write(self, data: bytes) -> None:
        try:
            self.unsent = data[os.write(self._descriptor, data) :]
            self._moved = time.monotonic()
        except BlockingIOError:
            self.unsent = data
            if time.monotonic() - self._moved > STALL_SECONDS:
                raise
