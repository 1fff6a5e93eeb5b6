"""Making, finding, changing and erasing sessions."""

from typing import Any

from flask import Response
from msgspec import Raw
from msgspec.structs import replace

from gamenight.service import queries
from gamenight.service.callers import Role
from gamenight.service.commands import sessions
from gamenight.service.commit.limits import guessing_code
from gamenight.service.commit.loop import run
from gamenight.service.oversight import lists
from gamenight.service.oversight.pages import Search
from gamenight.service.snapshots import recalled_views
from gamenight.sessions.lobby import Setup
from gamenight.sessions.table import HOST
from gamenight_api.current import address, caller, service, write
from gamenight_api.operations import Blueprint, Trait
from gamenight_api.replies import (
    CreatedSession,
    FoundSession,
    SessionPage,
    cacheable,
    long_reply,
    no_content,
    reply,
)
from gamenight_api.schemas.queries import SessionsQuery
from gamenight_api.schemas.setup import NewSessionSchema, SessionChangeSchema

blueprint = Blueprint("Sessions", __name__, description="A session is one game at one table.")


@blueprint.post("/sessions")
@blueprint.operation(Role.CREATOR, "night_full", "not_found", "forbidden")
@blueprint.arguments(NewSessionSchema)
@blueprint.response(201, "CreatedSession")
def create_session(setup: Setup) -> Response:
    """Create a session.

    It starts in the lobby. The token is the host's: the host runs the table, has no seat and
    sees no secret.
    """
    creation = write(setup)
    snapshot = sessions.create(service(), creation, setup)
    return reply(CreatedSession(Raw(snapshot.view(HOST)), creation.token), 201)


@blueprint.get("/sessions")
@blueprint.operation(Role.OPERATOR, Trait.COSTLY)
@blueprint.arguments(SessionsQuery, location="query")
@blueprint.response(200, "SessionPage")
def list_sessions(query: dict[str, Any]) -> Response:
    """List every session.

    `status`, `q` and `order=bytes` read every stored session, unless `in_play` is given too.
    """
    page, stored = lists.sessions(service(), Search(**query))
    views = recalled_views(page.items.values(), HOST)
    return long_reply(replace(SessionPage([], page.next, page.total, stored), items=views))


@blueprint.get("/codes/<code>")
@blueprint.operation(Role.ANYONE)
@blueprint.response(200, "FoundSession")
def find_session(code: str) -> Response:
    """Find a session by its code.

    A code is five letters, in any case. It passes from a session to its rematch.
    """
    with guessing_code(service(), address()):
        sight = queries.session_by_code(service(), code, caller())
    return reply(FoundSession(Raw(sight.recalled())))


@blueprint.get("/sessions/<session_id>")
@blueprint.operation(Role.ANYONE, Trait.TAGGED)
@blueprint.response(200, "View")
def get_session(session_id: str) -> Response:
    """Get the caller's view of a session."""
    sight = queries.session(service(), session_id, caller())
    return cacheable(sight.recalled(), sight.snapshot.revision, sight.viewer, sight.watching)


@blueprint.patch("/sessions/<session_id>")
@blueprint.operation(Role.MEMBER, "wrong_phase", "session_full", "no_bots")
@blueprint.arguments(SessionChangeSchema)
@blueprint.response(200, "View")
def update_session(setup: Setup, session_id: str) -> Response:
    """Change a session in the lobby.

    This is the host's, or everyone's with `shared_controls`, which only the host can turn off.
    The host may change the `name` alone at any time.
    """
    return reply(run(service(), session_id, sessions.Configure(setup), write()).view())


@blueprint.delete("/sessions/<session_id>")
@blueprint.operation(Role.HOST)
@blueprint.response(204)
def delete_session(session_id: str) -> Response:
    """Erase a session."""
    sessions.delete(service(), session_id, caller())
    return no_content()
