"""Runs an app that computes for long beside one that must always answer at once."""

import sys
from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gevent.threadpool import ThreadPool
from werkzeug.test import run_wsgi_app

# How long the thread may keep the interpreter from the event loop, at each of a move's reads and
# writes. Python's default is ten times this.
SWITCH_SECONDS = 0.0005


class Threaded:
    """Greenlets only yield when they wait, so drawing a chart would hold up every stream.

    Sockets belong to the event loop: it reads the request and writes the reply, and the thread
    sees only bytes.
    """

    def __init__(self, app: WSGIApplication, max_body_bytes: int) -> None:
        self._app = app
        self._max_body_bytes = max_body_bytes
        self._thread = ThreadPool(1)
        sys.setswitchinterval(SWITCH_SECONDS)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # A body that is declared too long is left unread, for the app to refuse.
        too_long = int(environ.get("CONTENT_LENGTH") or 0) > self._max_body_bytes
        body = b"" if too_long else environ["wsgi.input"].read(self._max_body_bytes + 1)
        request = environ | {"wsgi.input": BytesIO(body)}
        chunks, status, headers = self._thread.apply(run_wsgi_app, (self._app, request, True))
        start_response(status, headers.to_wsgi_list())
        return list(chunks)
