"""Opening a stream, and holding a long poll."""

import errno
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from typing import Any, Generic

from flask import Response, request
from msgspec import Struct

from gamenight.service.callers import Caller
from gamenight.service.errors import Overloaded
from gamenight.service.live.feeds import Follower, Shot
from gamenight.service.service import Service
from gamenight.service.snapshots import RoomSnapshot, Sight, Snapshot
from gamenight_api.replies import EVENT_STREAM
from gamenight_api.streaming.outlets import STALL_SECONDS, Outlet
from gamenight_api.streaming.relays import relay

MAX_STREAMS = 10_000

_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


class _Source(Struct, Generic[Shot], frozen=True):
    """One kind of message on a stream. An empty one is not sent."""

    follower: Follower[Shot]
    first: Shot
    message: Callable[[Shot], bytes]


def require_capacity(service: Service) -> None:
    if service.stopping or service.feeds.followers >= MAX_STREAMS:
        raise Overloaded("This server takes no more streams now; retry.")


def stream(follower: Follower[Shot], first: Shot, show: Callable[[Shot], bytes | None]) -> Response:
    """`show` gives None where there is nothing new, and refuses once the stream has to end."""
    return _respond([_states(follower, first, show)])


def stream_session(service: Service, sight: Sight, caller: Caller, with_room: bool) -> Response:
    watching, member = sight.watching, caller.token if sight.viewer.audience else None
    # Someone who only looks on has no seat to lose, though they may have a token.
    admit = caller.viewer_at if sight.viewer.spectator else caller.admit_to_table
    follower, first = service.subjects.follow_session(sight)
    sources: list[_Source[Any]] = [
        _states(follower, first, lambda now: now.view(admit(now.table), watching))
    ]
    with ExitStack() as on_failure:
        on_failure.callback(follower.close)
        if sight.viewer.player:
            service.presence.arrive(follower, sight.session_id, sight.viewer.player)
        if with_room:
            sources.append(_rooms(*service.subjects.follow_room(sight), member))
        on_failure.pop_all()
    return _respond(sources)


def _states(
    follower: Follower[Shot], first: Shot, show: Callable[[Shot], bytes | None]
) -> _Source[Shot]:
    def message(shot: Shot) -> bytes:
        data = show(shot)
        return b"event: state\nid: %d\ndata: %b\n\n" % (shot.version, data) if data else b""

    return _Source(follower, first, message)


def _rooms(
    follower: Follower[RoomSnapshot], first: RoomSnapshot, member: str | None
) -> _Source[RoomSnapshot]:
    shown = b""

    def message(room: RoomSnapshot) -> bytes:
        nonlocal shown
        before, shown = shown, room.view(member)
        return b"" if shown == before else b"event: room\ndata: %b\n\n" % shown

    return _Source(follower, first, message)


def _respond(sources: Sequence[_Source[Any]]) -> Response:
    connection = request.environ["gunicorn.socket"]
    chunked = request.environ["SERVER_PROTOCOL"] != "HTTP/1.0"
    with ExitStack() as on_failure:
        for source in sources:
            on_failure.callback(source.follower.close)
        # Made here, where a failure can still be answered with a problem.
        opening = b"".join(source.message(source.first) for source in sources)
        unless_relayed = on_failure.pop_all()

    def hand_over() -> Iterator[bytes]:
        yield opening
        outlet = Outlet(connection.detach(), chunked)
        unless_relayed.pop_all()
        relay(outlet, {source.follower: source.message for source in sources})
        # gunicorn takes this for a client that has left, and lets go of the request.
        raise ConnectionResetError(errno.ECONNRESET, "The stream has gone to a relay.")

    connection.settimeout(STALL_SECONDS)
    response = Response(hand_over(), content_type=EVENT_STREAM)
    response.headers.update(_HEADERS)
    response.call_on_close(unless_relayed.close)
    return response


def await_event(follower: Follower[Snapshot], shot: Snapshot, after: int, seconds: int) -> None:
    until = time.monotonic() + seconds
    with closing(follower):
        while shot.table.session.events <= after and not follower.closed:
            if (left := until - time.monotonic()) <= 0:
                return
            if (news := follower.feed.wait([follower], left)) and follower.advance(news):
                shot = news
