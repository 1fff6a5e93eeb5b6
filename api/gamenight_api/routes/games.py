"""The games on offer."""

from flask import Response

from gamenight.service.callers import Role
from gamenight_api.operations import Blueprint
from gamenight_api.replies import GameList, reply

blueprint = Blueprint("Games", __name__, description="What can be played.")


@blueprint.get("/games")
@blueprint.operation(Role.OPEN)
@blueprint.response(200, "GameList")
def list_games() -> Response:
    """List the games."""
    return reply(GameList.whole())
