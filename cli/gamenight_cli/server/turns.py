"""Turns at drawing, so that one address's pages do not hold up another's."""

from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any
from weakref import WeakValueDictionary
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gevent.lock import Semaphore
from gevent.queue import LifoQueue

from gamenight_api.addresses import Proxies, address_of
from gamenight_cli.server.threads import Threaded

# One that an address may keep busy, and one for the rest. Each more takes time from the moves.
THREADS = 2
_ROUTE = "gamenight.route"


class Turns:
    """An address has one request in a thread at a time, and then goes to the back of the queue.

    A long drawing cannot be put aside, but threads share the interpreter.
    """

    def __init__(self, app: WSGIApplication, proxies: Proxies) -> None:
        self._app, self._proxies = app, proxies
        self._turns: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
        self._free: LifoQueue[Threaded] = LifoQueue()
        for _ in range(THREADS):
            self._free.put(Threaded(self._run))

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # The thread has a copy of the environ, and the telemetry looks for the route in this one.
        environ[_ROUTE] = environ["werkzeug.request"] = SimpleNamespace()
        with self._turns.setdefault(address_of(environ, self._proxies), Semaphore()):
            thread = self._free.get()
            try:
                return thread(environ, start_response)
            finally:
                self._free.put(thread)

    def _run(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(*reply: Any) -> Any:
            environ[_ROUTE].url_rule = getattr(environ["werkzeug.request"], "url_rule", None)
            return start_response(*reply)

        return self._app(environ, start)
