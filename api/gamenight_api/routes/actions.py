"""Moves and controls."""

from flask import Response

from gamenight.games.game import Correction, Move
from gamenight.games.refusals import known_refusals
from gamenight.games.registry import GAMES
from gamenight.service.callers import Role
from gamenight.service.commands import actions
from gamenight.service.commit.loop import run
from gamenight.sessions.controls import Control
from gamenight_api.current import service, write
from gamenight_api.operations import Blueprint
from gamenight_api.replies import reply
from gamenight_api.schemas import unions

blueprint = Blueprint("Play", __name__, description="Moves, and the controls that run a table.")

_EITHER = ("stale_turn", "paused", "session_full")
_BY_THE_RULES = [
    code
    for code, refusal in known_refusals().items()
    if refusal.__module__.startswith("gamenight.games.") and code not in ("invalid", "no_bots")
]
_BY_CONTROLS = (
    *("stale_wait", "wrong_phase", "no_timer", "locked", "night_full"),
    *("too_few_players", "too_many_players", "bad_teams", "deck_too_small", "no_bots"),
    *(refusal.code for game in GAMES.values() for refusal in game.shapes.correction.refusals),
)


@blueprint.post("/sessions/<session_id>/moves")
@blueprint.operation(Role.MOVER, *_EITHER, *_BY_THE_RULES)
@blueprint.arguments(unions.Move())
@blueprint.response(200, "View")
def play_move(move: Move, session_id: str) -> Response:
    """Play a move.

    Simultaneous legal moves all succeed. A move that comes after its deadline is too late.
    """
    return reply(run(service(), session_id, actions.PlayMove(move), write(move)).view())


@blueprint.post("/sessions/<session_id>/controls")
@blueprint.operation(Role.MEMBER, *_EITHER, *_BY_CONTROLS)
@blueprint.arguments(unions.Control)
@blueprint.response(200, "View")
def send_control(control: Control | Correction, session_id: str) -> Response:
    """Send a control.

    Controls are the host's, or everyone's with `shared_controls`. Any player may resume a pause
    that the host did not ask for.
    """
    return reply(actions.send(service(), session_id, write(control), control).view())
