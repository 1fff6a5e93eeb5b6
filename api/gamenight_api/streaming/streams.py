"""Opening a stream, and holding a long poll."""

import errno
import time
from collections.abc import Callable, Iterator
from contextlib import closing

from flask import Response, request

from gamenight.service.errors import Overloaded
from gamenight.service.live.feeds import Follower, Shot
from gamenight.service.service import Service
from gamenight.service.snapshots import Snapshot
from gamenight_api.replies import EVENT_STREAM
from gamenight_api.streaming.outlets import STALL_SECONDS, Outlet
from gamenight_api.streaming.relays import relay

MAX_STREAMS = 10_000

_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


def require_room(service: Service) -> None:
    if service.stopping or service.feeds.followers >= MAX_STREAMS:
        raise Overloaded("This server takes no more streams now; retry.")


def stream(follower: Follower[Shot], first: Shot, show: Callable[[Shot], bytes | None]) -> Response:
    """`show` gives None where there is nothing new, and refuses once the stream has to end."""
    connection = request.environ["gunicorn.socket"]
    chunked = request.environ["SERVER_PROTOCOL"] != "HTTP/1.0"
    relayed = False

    def message(shot: Shot) -> bytes:
        data = show(shot)
        return b"event: state\nid: %d\ndata: %b\n\n" % (shot.version, data) if data else b""

    def hand_over(opening: bytes) -> Iterator[bytes]:
        nonlocal relayed
        yield opening
        outlet, relayed = Outlet(connection.detach(), chunked, message), True
        relay(follower, outlet)
        # gunicorn takes this for a client that has left, and lets go of the request.
        raise ConnectionResetError(errno.ECONNRESET, "The stream has gone to a relay.")

    try:
        # Made here, where a failure can still be answered with a problem.
        opening = message(first)
    except BaseException:
        follower.close()
        raise
    connection.settimeout(STALL_SECONDS)
    response = Response(hand_over(opening), content_type=EVENT_STREAM)
    response.headers.update(_HEADERS)
    response.call_on_close(lambda: relayed or follower.close())
    return response


def await_event(follower: Follower[Snapshot], shot: Snapshot, after: int, seconds: int) -> None:
    until = time.monotonic() + seconds
    with closing(follower):
        while shot.table.session.events <= after and not follower.closed:
            if (left := until - time.monotonic()) <= 0:
                return
            if (news := follower.feed.wait([follower], left)) and follower.advance(news):
                shot = news
