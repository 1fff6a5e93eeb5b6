"""Moves and controls."""

from flask import Response

from gamenight.games.game import Correction, Move
from gamenight.games.refusals import known_refusals
from gamenight.sessions.controls import Control, Skip
from gamenight_api.current import service, toll, write
from gamenight_api.operations import Access, Blueprint, count_as_play
from gamenight_api.replies import reply
from gamenight_api.schemas import playing

blueprint = Blueprint("Play", __name__, description="Moves, and the controls that run a table.")

_EITHER = ("stale_turn", "paused", "session_full")
_BY_THE_RULES = [
    code
    for code, refusal in known_refusals().items()
    if refusal.__module__.startswith("gamenight.games.") and code != "invalid"
]
_BY_CONTROLS = (
    *("stale_wait", "wrong_phase", "no_timer", "locked", "own_riddle", "night_full"),
    *("too_few_players", "too_many_players", "bad_teams", "deck_too_small"),
)


@blueprint.post("/sessions/<session_id>/moves")
@blueprint.operation(Access.MOVER, *_EITHER, *_BY_THE_RULES)
@blueprint.arguments(playing.Move())
@blueprint.response(200, "View")
def play_move(move: Move, session_id: str) -> Response:
    """Play a move.

    Simultaneous legal moves all succeed. A move that comes after its deadline is too late.
    """
    done = service().playing.move(session_id, write(move), move, toll())
    count_as_play(done, move)
    return reply(done.view())


@blueprint.post("/sessions/<session_id>/controls")
@blueprint.operation(Access.MEMBER, *_EITHER, *_BY_CONTROLS)
@blueprint.arguments(playing.Control)
@blueprint.response(200, "View")
def send_control(control: Control | Correction, session_id: str) -> Response:
    """Send a control.

    Controls are the host's, or everyone's with `shared_controls`. Any player may resume a pause
    that the host did not ask for.
    """
    done = service().playing.control(session_id, write(control), control)
    if isinstance(control, Skip):
        count_as_play(done, control)
    return reply(done.view())
