"""A socket that reads little of each reply. aiohttp would parse 1xx replies without end."""

import errno
import socket
from typing import Any

MOST_REPLY_BYTES = 32 * 1024
# So a reply's headers are acted on before its body can reach that limit.
BYTES_A_READ = 4 * 1024


class ReplySocket(socket.socket):
    """These are the four methods that asyncio calls. Each write begins a new exchange."""

    _read = 0

    def send(self, *arguments: Any) -> int:
        self._read = 0
        return super().send(*arguments)

    def sendmsg(self, *arguments: Any) -> int:
        self._read = 0
        return super().sendmsg(*arguments)

    def recv(self, size: int, flags: int = 0) -> bytes:
        data = super().recv(min(size, BYTES_A_READ), flags)
        self._count(len(data))
        return data

    def recv_into(self, buffer: Any, nbytes: int = 0, flags: int = 0) -> int:
        size = super().recv_into(buffer, min(nbytes or len(buffer), BYTES_A_READ), flags)
        self._count(size)
        return size

    def _count(self, size: int) -> None:
        self._read += size
        if self._read > MOST_REPLY_BYTES:
            raise OSError(errno.EMSGSIZE, "The reply is too long")
