"""What a session tells of itself: its stream, its log, its turns and its recap."""

from flask import Response
from msgspec import Raw

from gamenight.service import queries
from gamenight.service.callers import Role
from gamenight_api import spreadsheets
from gamenight_api.current import call, caller, service
from gamenight_api.operations import Blueprint, Trait
from gamenight_api.replies import EventPage, TurnList, long_reply, reply
from gamenight_api.schemas.queries import EventsQuery, RecapQuery, StreamQuery
from gamenight_api.streaming import streams

blueprint = Blueprint("Follow", __name__, description="What is happening, and what has happened.")


@blueprint.get("/sessions/<session_id>/stream")
@blueprint.operation(Role.ANYONE, Trait.STREAM)
@blueprint.arguments(StreamQuery, location="query")
@blueprint.response(200, "View")
def stream_session(query: dict[str, bool], session_id: str) -> Response:
    """Stream the caller's view.

    Each server-sent message is `event: state`, `id: <version>`, `data: <the view>`. The first comes
    at once and replaces whatever the client held, so reconnecting needs no replay. A slow client
    may skip versions, but always gets the last. A comment comes at least every 15 seconds. The
    stream closes when its token stops working, the session is deleted, the server stops, or a
    failover loses what it has shown: reconnect, and go by the status.

    With `room`, it also sends `event: room`, `data: <Room>`: at once, and then at most twice a
    second. While a player has a stream open, they are `connected`. The audience's views come at
    most twice a second.
    """
    streams.require_capacity(service())
    sight = queries.session(service(), session_id, caller())
    return streams.stream_session(service(), sight, caller(), query["room"])


@blueprint.get("/sessions/<session_id>/events")
@blueprint.operation(Role.ANYONE)
@blueprint.arguments(EventsQuery, location="query")
@blueprint.response(200, "EventPage")
def list_events(query: dict[str, int], session_id: str) -> Response:
    """Read the public log.

    It alone tells the game: see `Event` for each type's fields. A client that cannot stream asks
    with `wait_seconds`, and with the last `seq` that it has.
    """
    after, limit = query["after"], query["limit"]
    sight = queries.session(service(), session_id, caller())
    if query["wait_seconds"] and sight.snapshot.table.session.events <= after:
        streams.require_capacity(service())
        follower, first = service().subjects.follow_session(sight)
        with call().place.aside():
            streams.await_event(follower, first, after, query["wait_seconds"])
    events = queries.events(service(), sight, after, limit + 1)
    following = after + limit if len(events) > limit else None
    return reply(EventPage([Raw(event) for event in events[:limit]], following))


@blueprint.get("/sessions/<session_id>/turns")
@blueprint.operation(Role.ANYONE, Trait.COSTLY)
@blueprint.response(200, "TurnList")
def list_turns(session_id: str) -> Response:
    """List every scored or failed turn."""
    return long_reply(TurnList(queries.history(service(), session_id, caller()).turns))


@blueprint.get("/sessions/<session_id>/recap")
@blueprint.operation(Role.ANYONE, Trait.COSTLY, Trait.CSV)
@blueprint.arguments(RecapQuery, location="query")
@blueprint.response(200, "Recap")
def get_recap(query: dict[str, str], session_id: str) -> Response:
    """Get the recap so far."""
    history = queries.history(service(), session_id, caller())
    if query["format"] == "csv":
        name, language = f"{history.table.game.id}-recap", query.get("language")
        columns, rows = history.columns(language), history.rows(language)
        return spreadsheets.download(name, columns, rows, language)
    return long_reply(history.recap())
