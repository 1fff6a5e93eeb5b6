"""Runs an app that computes for long beside one that must always answer at once."""

import sys
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gevent.threadpool import ThreadPool
from werkzeug.test import run_wsgi_app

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
        chunks, status, headers = self._thread.apply(run_wsgi_app, (self._app, environ, True))
        start_response(status, headers.to_wsgi_list())
        return list(chunks)
