"""Writing to a stream's connection without ever waiting for it."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar, TypeVar

import gevent

from gamenight_api.streaming.places import Place

Item = TypeVar("Item")

# A client that takes nothing for this long has gone, and its place is freed.
STALL_SECONDS = 60
COMMENT = b": alive\n\n"
LAST_CHUNK = b"0\r\n\r\n"
READABLE = 1
# A client has nothing to say on a stream, and reading what it says is work.
MOST_HEARD_BYTES = 64 * 1024


class Outlet:
    """Holds the rest of one write and the next item of each kind, however slow its client is."""

    __slots__ = (
        "_chunked", "_descriptor", "_heard", "_moved", "_next", "_place", "_watcher", "unsent"
    )  # fmt: skip

    open: ClassVar[int] = 0

    def __init__(self, descriptor: int, chunked: bool, place: Place) -> None:
        """`descriptor` is a non-blocking socket's, and the reply's headers have been sent."""
        self._descriptor, self._chunked, self._place = descriptor, chunked, place
        self._moved, self._heard = time.monotonic(), 0
        self._next: dict[Callable[[Any], bytes], object] = {}
        self._watcher = gevent.get_hub().loop.io(descriptor, READABLE)
        self.unsent: bytes | memoryview = b""
        Outlet.open += 1

    def on_hang_up(self, callback: Callable[[], None]) -> None:
        """A quiet stream would otherwise learn of it only from its second comment."""
        self._watcher.start(self._listen, callback)

    def offer(self, message: Callable[[Item], bytes], item: Item) -> None:
        self._next[message] = item

    def flush(self, comment: bool = False) -> None:
        """Send as much as the client takes now.

        Raises OSError once it has gone, and refuses if there is no room to keep the rest.
        """
        if self.unsent:
            self._write(self.unsent)
            if not self.unsent:
                self._place.hold(0)
        if self.unsent or not (self._next or comment):
            return
        offered, self._next = self._next, {}
        data = b"".join([message(item) for message, item in offered.items()])
        if data := data or (COMMENT if comment else b""):
            self.send(data)

    def send(self, data: bytes) -> None:
        self._write(b"%X\r\n%b\r\n" % (len(data), data) if self._chunked else data)
        self._place.hold(len(data) if self.unsent else 0)

    def close(self) -> None:
        """Only once."""
        self._watcher.stop()
        self._watcher.close()
        if self._chunked and not self.unsent:
            with suppress(OSError):
                os.write(self._descriptor, LAST_CHUNK)
        with suppress(OSError):
            os.close(self._descriptor)
        self._descriptor, self.unsent = -1, b""
        self._place.close()
        Outlet.open -= 1

    def _listen(self, hang_up: Callable[[], None]) -> None:
        try:
            self._heard += (size := len(os.read(self._descriptor, MOST_HEARD_BYTES)))
            gone = not size or self._heard > MOST_HEARD_BYTES
        except OSError as error:
            gone = not isinstance(error, BlockingIOError)
        if gone:
            hang_up()

    def _write(self, data: bytes | memoryview) -> None:
        try:
            sent = os.write(self._descriptor, data)
            self.unsent = memoryview(data)[sent:] if sent < len(data) else b""
            self._moved = time.monotonic()
        except BlockingIOError:
            self.unsent = data
            if time.monotonic() - self._moved > STALL_SECONDS:
                raise
