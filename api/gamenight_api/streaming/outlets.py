"""Writing to a stream's connection without ever waiting for it."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

Item = TypeVar("Item")

# A client that takes nothing for this long has gone, and its place is freed.
STALL_SECONDS = 60
COMMENT = b": alive\n\n"
LAST_CHUNK = b"0\r\n\r\n"


class Outlet(Generic[Item]):
    """Holds the rest of one message and the `next` item at most, however slow its client is."""

    __slots__ = ("_chunked", "_descriptor", "_message", "_moved", "next", "unsent")

    def __init__(self, descriptor: int, chunked: bool, message: Callable[[Item], bytes]) -> None:
        """`descriptor` is a non-blocking socket's, and the reply's headers have been sent."""
        self._descriptor, self._chunked, self._message = descriptor, chunked, message
        self._moved = time.monotonic()
        self.next: Item | None = None
        self.unsent = b""

    def flush(self, comment: bool = False) -> None:
        """Send as much as the client takes now. Raises OSError once it has gone."""
        if self.unsent:
            self._write(self.unsent)
        if self.unsent:
            return
        data, self.next = self._message(self.next) if self.next else b"", None
        if data := data or (COMMENT if comment else b""):
            self._write(b"%X\r\n%b\r\n" % (len(data), data) if self._chunked else data)

    def close(self) -> None:
        if self._chunked and not self.unsent:
            with suppress(OSError):
                os.write(self._descriptor, LAST_CHUNK)
        with suppress(OSError):
            os.close(self._descriptor)

    def _write(self, data: bytes) -> None:
        try:
            self.unsent = data[os.write(self._descriptor, data) :]
            self._moved = time.monotonic()
        except BlockingIOError:
            self.unsent = data
            if time.monotonic() - self._moved > STALL_SECONDS:
                raise
