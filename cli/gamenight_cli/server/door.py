"""Sharing out a process's places, so that no address can take them all."""

import os
from collections import OrderedDict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from io import BytesIO
from socket import socket
from time import monotonic
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gunicorn.http.errors import ParseException

from gamenight.service.errors import Overloaded, RateLimited
from gamenight.service.live.quotas import MB, RETRY_SECONDS, Quota
from gamenight.settings import Settings
from gamenight_api.addresses import address_of, is_proxy
from gamenight_api.bodies import REFUSAL
from gamenight_api.problems import MEDIA_TYPE, Malformed, respond
from gamenight_cli.open_files import allow_open_files
from gamenight_cli.server.connections import LEAST_PACE, PATIENCE_SECONDS, SMALL_BYTES, Connection

PLACES = 12_000
MOST_HELD_MB = 128
HELD_MB_AN_ADDRESS = 32
# Longer than between two heartbeats, so that one place coming free does not pass for health.
SHUT_SECONDS = 2


class Door:
    """A place is a descriptor: an idle connection, a request in hand, or a stream.

    Idle connections, which include those whose head is unfinished, are closed to make room.
    Requests never take the last places, so a newcomer can always be told why it is refused.
    """

    def __init__(
        self, settings: Settings, most_body_bytes: Callable[[WSGIEnvironment], int]
    ) -> None:
        self.places = places = allow_open_files(PLACES, "every stream")
        # How many connections have left the door for a relay.
        self.streams: Callable[[], int] = lambda: 0
        self.idle: OrderedDict[Connection, str | None] = OrderedDict()
        self._idle_at: dict[str, dict[Connection, None]] = {}
        self._peers: dict[Connection, str | None] = {}
        self._settings, self._most_body_bytes = settings, most_body_bytes
        self._most_busy, self._most_idle = places - places // 20, places // 4
        # A hall's 400 phones and 80 TVs load their pages on six connections each.
        each = places // 4 if settings.rate_limits else None
        self._requests = Quota("requests at once", self._most_busy, each)
        each = HELD_MB_AN_ADDRESS if settings.rate_limits else None
        self._holding = Quota("MB of unfinished requests and replies", MOST_HELD_MB, each, MB)
        self._shut_until = 0.0

    def is_open(self) -> bool:
        """Whether a newcomer's request would be taken."""
        try:
            os.close(os.open(os.devnull, os.O_RDONLY))
        except OSError:
            self._shut_until = monotonic() + SHUT_SECONDS
        return not self._is_full() and monotonic() >= self._shut_until

    def turns_away(self, client: socket, peer: str) -> bool:
        """A flood is answered unread, or others would wait behind it to be accepted."""
        address = self._counted(peer)
        if address is None or len(self._idle_at.get(address, ())) < self._most_idle:
            return False
        try:
            self._requests.require_share(address)
        except RateLimited as refusal:
            with client, suppress(OSError):
                client.send(_whole_refusal(str(refusal)))
            return True
        return False

    def enter(self, client: socket, peer: str) -> Connection:
        connection = Connection(client, self._holding)
        self._peers[connection] = self._counted(peer)
        if self.idle and len(self.idle) + self._requests.total + self.streams() >= self.places:
            self._dismiss(next(iter(self.idle)))
        self._rest(connection)
        return connection

    def finish(self, connection: Connection) -> None:
        """Its request has been answered, or has failed."""
        with suppress(OSError):
            connection.flush()
        if connection.address is not None:
            self._requests.give_back(connection.address)
            self._rest(connection)
        connection.end()

    def leave(self, connection: Connection) -> None:
        self._wake(connection)
        del self._peers[connection]

    def admit(
        self, app: WSGIApplication, environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        """The app gets a whole body, or else a refusal to put in its own words."""
        connection: Connection = environ["gunicorn.socket"]
        try:
            self._begin(connection, address_of(environ, self._settings.trusted_proxies))
            if not self._read_body(environ):
                connection.leave_unread()
        except (RateLimited, Overloaded, Malformed) as refusal:
            # Its traceback holds what came of the body.
            refusal.__context__ = None
            environ[REFUSAL], environ["wsgi.input"] = refusal.with_traceback(None), BytesIO()
            connection.leave_unread()
        return app(environ, start_response)

    def _counted(self, peer: str) -> str | None:
        """A proxy's connections are all its callers'."""
        if not self._settings.rate_limits or is_proxy(peer, self._settings.trusted_proxies):
            return None
        return address_of({"REMOTE_ADDR": peer}, ())

    def _begin(self, connection: Connection, address: str) -> None:
        self._holding.require_share(address)
        self._requests.require_share(address)
        if self._is_full():
            self._shut_until = monotonic() + SHUT_SECONDS
            raise Overloaded(f"This server holds {self._most_busy:,} connections at most; retry.")
        self._requests.take(address)
        self._wake(connection)
        connection.begin(address)

    def _is_full(self) -> bool:
        return self._requests.total + self.streams() >= self._most_busy

    def _read_body(self, environ: WSGIEnvironment) -> bool:
        """Whether that was all of it. The app refuses one that is too long."""
        declared = int(environ.get("CONTENT_LENGTH") or 0)
        if not declared and "HTTP_TRANSFER_ENCODING" not in environ:
            return True
        most = self._most_body_bytes(environ)
        if environ["REQUEST_METHOD"] in ("GET", "HEAD") or declared > most:
            environ["wsgi.input"] = BytesIO()
            return False
        body, read = BytesIO(), environ["wsgi.input"].read
        try:
            while part := read(min(SMALL_BYTES, most + 1 - body.tell())):
                body.write(part)
        except TimeoutError:
            raise Malformed(
                f"The body came too slowly. The limit is {PATIENCE_SECONDS} seconds "
                f"behind a pace of {LEAST_PACE // 1024} KB a second."
            ) from None
        except (OSError, ParseException):
            raise _broken() from None
        if (size := body.tell()) < declared:
            raise _broken()
        body.seek(0)
        environ["wsgi.input"] = body
        return size <= most

    def _rest(self, connection: Connection) -> None:
        self.idle[connection] = peer = self._peers[connection]
        if peer is not None:
            own = self._idle_at.setdefault(peer, {})
            own[connection] = None
            if len(own) > self._most_idle:
                self._dismiss(next(iter(own)))

    def _wake(self, connection: Connection) -> None:
        if (peer := self.idle.pop(connection, None)) is not None:
            del self._idle_at[peer][connection]
            if not self._idle_at[peer]:
                del self._idle_at[peer]

    def _dismiss(self, connection: Connection) -> None:
        self._wake(connection)
        connection.dismiss()


@cache
def _whole_refusal(detail: str) -> bytes:
    body = respond(RateLimited(detail, RETRY_SECONDS)).get_data()
    return (
        "HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\n"
        f"Content-Type: {MEDIA_TYPE}\r\nContent-Length: {len(body)}\r\n"
        f"Retry-After: {RETRY_SECONDS}\r\n\r\n"
    ).encode() + body


def _broken() -> Malformed:
    return Malformed("The body was cut short, or its chunks are broken.")
