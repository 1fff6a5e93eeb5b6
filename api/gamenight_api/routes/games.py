"""The games on offer."""

from flask import Response

from gamenight.games.registry import GAMES
from gamenight_api.operations import Access, Blueprint
from gamenight_api.replies import GameInfo, GameList, reply

blueprint = Blueprint("Games", __name__, description="What can be played.")


@blueprint.get("/games")
@blueprint.operation(Access.OPEN)
@blueprint.response(200, "GameList")
def list_games() -> Response:
    """List the games."""
    items = []
    for game in GAMES.values():
        options = game.options({})
        seats = game.seat_range(options)
        items.append(GameInfo(game.id, seats[0], seats[-1], options))
    return reply(GameList(items))
