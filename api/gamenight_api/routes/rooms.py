"""Who is round a table: its players' phones, and its audience."""

from flask import Response

from gamenight.games.game import CrowdAnswer
from gamenight.service import queries
from gamenight.service.callers import Role
from gamenight.service.commands import audience
from gamenight_api.current import caller, service, token_given_by, write
from gamenight_api.operations import Blueprint, Trait
from gamenight_api.replies import NewToken, no_content, reply
from gamenight_api.schemas.audience import AudienceAnswerSchema

blueprint = Blueprint(
    "Room",
    __name__,
    description="Presence and the audience. They spend no `version`, and never change a score.",
)


@blueprint.get("/sessions/<session_id>/room")
@blueprint.operation(Role.ANYONE)
@blueprint.response(200, "Room")
def get_room(session_id: str) -> Response:
    """Get who is connected, and how the audience did.

    A player is `connected` while a stream is open with their token, and for up to 10 seconds after.
    Nothing of the audience's answers shows until their turn is settled.
    """
    return reply(queries.room(service(), session_id, caller()))


@blueprint.post("/sessions/<session_id>/audience")
@blueprint.operation(Role.ANYONE, "audience_full")
@blueprint.response(201, "NewToken")
def join_audience(session_id: str) -> Response:
    """Join the audience.

    A `watch_id` serves here too. It needs no name and no free seat, and a lock does not stop it.
    The token gives a spectator's view, and serves in each rematch. It lapses a day after anyone in
    this audience last joined or answered. A table's audience is 1,000 at most. A member who sends
    their token gets it back, and is not counted again.
    """
    joining = write()
    audience.join(service(), queries.session_behind(service(), session_id), joining)
    return reply(NewToken(token_given_by(joining)), 201)


@blueprint.post("/sessions/<session_id>/audience/answers")
@blueprint.operation(Role.AUDIENCE, "stale_turn", "wrong_phase", "too_early", "paused")
@blueprint.arguments(AudienceAnswerSchema)
@blueprint.response(204)
def answer_from_audience(answer: CrowdAnswer, session_id: str) -> Response:
    """Answer from the audience.

    A `watch_id` serves here too. In Affinity, send an `emotion` in `guessing`. In Aficionado, send
    a `text` from the third part until the reveal; a slip of two letters is right. The printed boxes
    take no answers. A member's latest answer counts, and once the turn is settled the room's
    `last.you` tells them how they did. Its `Idempotency-Key` is kept for that turn and the next.
    """
    audience.answer(service(), queries.session_behind(service(), session_id), write(answer), answer)
    return no_content()


@blueprint.get("/nights/<night_id>/held")
@blueprint.operation(Role.OWNER, Trait.COSTLY)
@blueprint.response(200, "HeldTables")
def list_held_tables(night_id: str) -> Response:
    """List a night's games that are waiting for an away phone."""
    return reply(queries.held_tables(service(), night_id, caller()))
