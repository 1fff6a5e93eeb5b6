"""Seats."""

from flask import Response
from msgspec import Raw

from gamenight.service.callers import Role
from gamenight.service.commands import erasure, players
from gamenight.service.commit.loop import run
from gamenight.sessions.seats import Join, NewBot, SeatChange
from gamenight.sessions.visibility import seat_of
from gamenight_api import lines
from gamenight_api.current import call, caller, service, token_given_by, write
from gamenight_api.operations import Blueprint
from gamenight_api.replies import Joined, NewToken, SeatedBot, no_content, reply
from gamenight_api.schemas.queries import RemovalQuery
from gamenight_api.schemas.setup import NewBotSchema, NewPlayerSchema, PlayerChangeSchema

blueprint = Blueprint("Players", __name__, description="Who sits at the table.")

_SEATING = ("name_taken", "table_full", "wrong_phase", "session_full")


@blueprint.post("/sessions/<session_id>/players")
@blueprint.operation(Role.ANYONE, *_SEATING, "locked", "removed", "deck_too_small", "night_full")
@blueprint.arguments(NewPlayerSchema)
@blueprint.response(201, "Joined")
def join_session(join: Join, session_id: str) -> Response:
    """Join the table, in the seat after the last.

    A game under way can be joined too; its player may be `waiting` until the next round. A `guest`
    that left this game gets its seat back, with its points and its team, under the name now given.

    In a night, every seat belongs to a guest. With a guest's token it is theirs, and that token
    plays it. Otherwise the guest is found by `guest`, then by name, among those with no token, or
    else a new one is made.
    """
    joining = write(join)
    sight = players.join(service(), session_id, joining, join)
    player = seat_of(sight.snapshot.public()[0], joining.made)
    return reply(Joined(player, token_given_by(joining), Raw(sight.view())), 201)


@blueprint.post("/sessions/<session_id>/bots")
@blueprint.operation(
    Role.MEMBER, "no_bots", "table_full", "wrong_phase", "session_full", "deck_too_small"
)
@blueprint.arguments(NewBotSchema, required=False)
@blueprint.response(201, "SeatedBot")
def add_bot(bot: NewBot, session_id: str) -> Response:
    """Seat a bot, which the server plays.

    This is the host's, or everyone's with `shared_controls`, as is removing it. The view's
    `takes_bots` tells whether the game and its deck allow for one. It stays through a rematch of
    the same game, and goes when the game is changed.
    """
    seating = write(bot)
    sight = players.add_bot(service(), session_id, seating, bot)
    player = seat_of(sight.snapshot.public()[0], seating.made)
    return reply(SeatedBot(player, Raw(sight.view())), 201)


@blueprint.patch("/sessions/<session_id>/players/<player_id>")
@blueprint.operation(Role.MEMBER, *_SEATING)
@blueprint.arguments(PlayerChangeSchema)
@blueprint.response(200, "View")
def update_player(change: SeatChange, session_id: str, player_id: str) -> Response:
    """Change your own seat, or as the host anyone's."""
    return reply(run(service(), session_id, players.ChangeSeat(player_id, change), write()).view())


@blueprint.delete("/sessions/<session_id>/players/<player_id>")
@blueprint.operation(Role.MEMBER)
@blueprint.arguments(RemovalQuery, location="query")
@blueprint.response(204)
def remove_player(query: dict[str, bool], session_id: str, player_id: str) -> Response:
    """Leave, or as the host remove anyone.

    The game no longer waits for that player, and their token stops working.

    With `erase`, which is the host's alone, it may be anyone in the log. Neutral words replace
    their name, a team's name that holds it, their hints and their typed answers: in the view, the
    turns, and the events that are already in the log. That reaches the rematches before and after,
    up to one that was deleted. In a night it erases the guest, and reaches each of their tables
    that this token hosts. They cannot join again, unless the host readmits the seat.
    """
    if query["erase"]:
        call().place.take(lines.COSTLY_WRITES)
    erasing = erasure.ErasePlayer(player_id, caller())
    command = erasing if query["erase"] else players.LeaveSeat(player_id)
    run(service(), session_id, command, write())
    return no_content()


@blueprint.post("/sessions/<session_id>/players/<player_id>/token")
@blueprint.operation(Role.HOST, *_SEATING, "deck_too_small")
@blueprint.response(201, "NewToken")
def replace_token(session_id: str, player_id: str) -> Response:
    """Move a seat to a new phone, or readmit someone who left.

    They keep their points. The old token stops working.
    """
    giving = write()
    run(service(), session_id, players.GiveToken(player_id, giving), giving)
    return reply(NewToken(giving.token), 201)
