from gamenight.games.ballot.game import Vote
from gamenight_api.schemas.actions import MoveSchema
from gamenight_api.schemas.fields import Id


class VoteSchema(MoveSchema):
    """Ballot: name the winner."""

    builds = Vote
    example = {"player": "p2"}
    player = Id("Who wins.", required=True)


EXAMPLE_OPTIONS = {}


def rehearse(game):
    game.send("p1", Vote("p2"))
