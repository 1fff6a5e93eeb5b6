"""Making, finding, changing and erasing sessions."""

from typing import Any

from flask import Response
from msgspec import Raw

from gamenight.sessions.lobby import Setup
from gamenight.sessions.table import HOST
from gamenight_api.current import address, caller, service, write
from gamenight_api.operations import Access, Blueprint, Trait
from gamenight_api.replies import (
    CreatedSession,
    FoundSession,
    SessionPage,
    cacheable,
    no_content,
    reply,
)
from gamenight_api.schemas.queries import SessionsQuery
from gamenight_api.schemas.setup import NewSessionSchema, SessionChangeSchema

blueprint = Blueprint("Sessions", __name__, description="A session is one game at one table.")


@blueprint.post("/sessions")
@blueprint.operation(Access.CREATOR, "night_full", "not_found", "forbidden")
@blueprint.arguments(NewSessionSchema)
@blueprint.response(201, "CreatedSession")
def create_session(setup: Setup) -> Response:
    """Create a session.

    It starts in the lobby. The token is the host's: the host runs the table, has no seat and
    sees no secret.
    """
    snapshot, token = service().lobbies.create(write(setup), setup)
    return reply(CreatedSession(Raw(snapshot.view(HOST)), token), 201)


@blueprint.get("/sessions")
@blueprint.operation(Access.OPERATOR)
@blueprint.arguments(SessionsQuery, location="query")
@blueprint.response(200, "SessionPage")
def list_sessions(query: dict[str, Any]) -> Response:
    """List every session."""
    snapshots, following = service().reader.page(caller(), **query)
    return reply(SessionPage([Raw(snapshot.view(HOST)) for snapshot in snapshots], following))


@blueprint.get("/codes/<code>")
@blueprint.operation(Access.ANYONE, "rate_limited")
@blueprint.response(200, "FoundSession")
def find_session(code: str) -> Response:
    """Find a session by its code.

    A code is five letters, in any case. It passes from a session to its rematch.
    """
    with service().limits.guessing_code(address()):
        sight = service().reader.by_code(code, caller())
    return reply(FoundSession(Raw(sight.view())))


@blueprint.get("/sessions/<session_id>")
@blueprint.operation(Access.ANYONE, Trait.TAGGED)
@blueprint.response(200, "View")
def get_session(session_id: str) -> Response:
    """Get the caller's view of a session."""
    sight = service().reader.session(session_id, caller())
    return cacheable(sight.view(), sight.snapshot.revision, sight.viewer, sight.watching)


@blueprint.patch("/sessions/<session_id>")
@blueprint.operation(Access.HOST, "wrong_phase", "session_full")
@blueprint.arguments(SessionChangeSchema)
@blueprint.response(200, "View")
def update_session(setup: Setup, session_id: str) -> Response:
    """Change a session in the lobby."""
    return reply(service().lobbies.configure(session_id, write(), setup).view())


@blueprint.delete("/sessions/<session_id>")
@blueprint.operation(Access.HOST)
@blueprint.response(204)
def delete_session(session_id: str) -> Response:
    """Erase a session."""
    service().lobbies.delete(session_id, caller())
    return no_content()
