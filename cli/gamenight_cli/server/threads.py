"""Runs an app that computes for long beside one that must always answer at once."""

import sys
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gevent.threadpool import ThreadPool

# How long the thread may keep the interpreter from the event loop, at each of a move's reads and
# writes. Python's default is ten times this.
SWITCH_SECONDS = 0.0005


class Threaded:
    """Greenlets only yield when they wait, so drawing a chart would hold up every stream.

    Sockets belong to the event loop: the door has read the request, the loop writes the reply,
    and the thread sees only bytes.
    """

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._thread = ThreadPool(1)
        sys.setswitchinterval(SWITCH_SECONDS)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        head, chunks = self._thread.apply(self._run, (environ.copy(),))
        start_response(*head)
        return chunks

    def _run(self, environ: WSGIEnvironment) -> tuple[list[Any], list[bytes]]:
        head: list[Any] = []
        chunks: list[bytes] = []

        def start(status: str, headers: list[tuple[str, str]], _error: Any = None) -> Any:
            head[:] = status, headers
            return chunks.append

        reply = self._app(environ, start)
        try:
            chunks.extend(reply)
        finally:
            if hasattr(reply, "close"):
                reply.close()
        return head, chunks
