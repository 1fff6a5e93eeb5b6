"""Server-sent events, and long polls."""

import time
from collections.abc import Callable, Iterator

from flask import Response, request

from gamenight.service.errors import Unavailable
from gamenight.service.feeds import Follower, Shot
from gamenight.service.service import Service
from gamenight.service.snapshots import Snapshot
from gamenight.sessions.refusals import Unauthorized
from gamenight_api.replies import EVENT_STREAM

MAX_STREAMS = 10_000
COMMENT_SECONDS = 10
# A client that takes nothing for this long has gone, and its place is freed.
STALL_SECONDS = 60

_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


def require_room(service: Service) -> None:
    if service.stopping or service.feeds.followers >= MAX_STREAMS:
        raise Unavailable("This server takes no more streams now; retry.")


def stream(follower: Follower[Shot], show: Callable[[Shot], bytes]) -> Response:
    """`show` raises Unauthorized once the caller's token has stopped working."""
    if connection := request.environ.get("gunicorn.socket"):
        connection.settimeout(STALL_SECONDS)
    response = Response(_messages(follower, show), content_type=EVENT_STREAM)
    response.headers.update(_HEADERS)
    response.call_on_close(follower.close)
    return response


def await_event(follower: Follower[Snapshot], after: int, seconds: int) -> None:
    until = time.monotonic() + seconds
    try:
        while follower.shown.table.session.events <= after and not follower.closed:
            if (left := until - time.monotonic()) <= 0:
                return
            next(follower.updates(left), None)
    finally:
        follower.close()


def _messages(follower: Follower[Shot], show: Callable[[Shot], bytes]) -> Iterator[bytes]:
    def message(shot: Shot) -> bytes:
        return b"event: state\nid: %d\ndata: %b\n\n" % (shot.version, show(shot))

    try:
        yield message(follower.shown)
        for shot in follower.updates(COMMENT_SECONDS):
            yield message(shot) if shot else b": alive\n\n"
    except Unauthorized:
        return
