"""Opening a stream, and holding a long poll."""

import errno
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import Any, Generic, cast

import gevent
from flask import Response, current_app, request
from msgspec import Struct

from gamenight.service.callers import Caller
from gamenight.service.errors import Overloaded, RateLimited
from gamenight.service.live.feeds import Follower, Shot
from gamenight.service.service import Service
from gamenight.service.snapshots import RoomSnapshot, Sight, Snapshot
from gamenight_api import current
from gamenight_api.replies import EVENT_STREAM
from gamenight_api.streaming.outlets import READABLE, Outlet
from gamenight_api.streaming.places import Place, Places
from gamenight_api.streaming.relays import relay

_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


class _Source(Struct, Generic[Shot], frozen=True):
    """One kind of message on a stream. An empty one is not sent."""

    follower: Follower[Shot]
    first: Shot
    message: Callable[[Shot], bytes]


def require_capacity(service: Service) -> None:
    if service.stopping:
        raise Overloaded("This server takes no more streams now; retry.")
    _places().streams.require_room(current.address())


def stream(follower: Follower[Shot], first: Shot, show: Callable[[Shot], bytes | None]) -> Response:
    """`show` gives None where there is nothing new, and refuses once the stream has to end."""
    return _respond(_take_place(follower), [_states(follower, first, show)])


def stream_session(service: Service, sight: Sight, caller: Caller, with_room: bool) -> Response:
    watching, member = sight.watching, caller.token if sight.viewer.audience else None
    # Someone who only looks on has no seat to lose, though they may have a token.
    admit = caller.viewer_at if sight.viewer.spectator else caller.admit_to_table
    follower, first = service.subjects.follow_session(sight)
    place = _take_place(follower)
    sources: list[_Source[Any]] = [
        _states(follower, first, lambda now: now.view(admit(now.table), watching))
    ]
    with ExitStack() as on_failure:
        on_failure.callback(follower.close)
        on_failure.callback(place.close)
        if sight.viewer.player:
            service.presence.arrive(follower, sight.session_id, sight.viewer.player)
        if with_room:
            sources.append(_rooms(*service.subjects.follow_room(sight), member))
        on_failure.pop_all()
    return _respond(place, sources)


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


def _respond(place: Place, sources: Sequence[_Source[Any]]) -> Response:
    connection = request.environ["gunicorn.socket"]
    chunked = request.environ["SERVER_PROTOCOL"] != "HTTP/1.0"
    with ExitStack() as on_failure:
        for source in sources:
            on_failure.callback(source.follower.close)
        on_failure.callback(place.close)
        # Made here, where a failure can still be answered with a problem.
        opening = b"".join(source.message(source.first) for source in sources)
        place.hold(len(opening))
        unless_relayed = on_failure.pop_all()

    def hand_over() -> Iterator[bytes]:
        # This sends the headers.
        yield b""
        outlet = Outlet(connection.detach(), chunked, place)
        unless_relayed.pop_all()
        relay(outlet, opening, {source.follower: source.message for source in sources})
        # gunicorn takes this for a client that has left, and lets go of the request.
        raise ConnectionResetError(errno.ECONNRESET, "The stream has gone to a relay.")

    response = Response(hand_over(), content_type=EVENT_STREAM)
    response.headers.update(_HEADERS)
    response.call_on_close(unless_relayed.close)
    return response


def await_event(follower: Follower[Snapshot], shot: Snapshot, after: int, seconds: int) -> None:
    until = time.monotonic() + seconds
    with closing(follower), closing(_take_place(follower)), _until_hang_up(follower):
        while shot.table.session.events <= after and not follower.closed:
            if (left := until - time.monotonic()) <= 0:
                return
            if (news := follower.feed.wait([follower], left)) and follower.advance(news):
                shot = news


@contextmanager
def _until_hang_up(follower: Follower[Snapshot]) -> Iterator[None]:
    descriptor = request.environ["gunicorn.socket"].fileno()
    watcher = gevent.get_hub().loop.io(descriptor, READABLE)

    def end() -> None:
        """A client that sends its next request already is not waiting either."""
        watcher.stop()
        follower.closed = True
        follower.bell.ring()

    watcher.start(end)
    with closing(watcher):
        try:
            yield
        finally:
            watcher.stop()


def _take_place(follower: Follower[Any]) -> Place:
    """A TV has no token, so it is told from watchers by its address, and by the id that it has."""
    caller, subject, path = current.caller(), follower.feed.subject, request.view_args or {}
    token = None if caller.creator else caller.token
    holder = token or (caller.address, path.get("session_id") or path["night_id"])
    try:
        return Place(_places(), caller.address, (subject.id, subject.facet, holder))
    except (RateLimited, Overloaded):
        follower.close()
        raise


def _places() -> Places:
    return cast(Places, current_app.extensions["places"])
