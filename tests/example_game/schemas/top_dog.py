"""Top Dog's requests."""

from gamenight.games.top_dog.game import OverruleDog, Vote
from gamenight_api.rehearsal import Rehearsal
from gamenight_api.schemas.actions import CorrectionSchema, MoveSchema
from gamenight_api.schemas.fields import Id


class VoteSchema(MoveSchema):
    """Top Dog: vote for another player. A vote is public, and may be changed."""

    builds = Vote
    example = {"candidate": "p2"}
    candidate = Id("Another player who is present.", required=True)


class OverruleDogSchema(CorrectionSchema):
    """Top Dog: correct the winner in `board.last`."""

    builds = OverruleDog
    example = {"player": "p3"}
    player = Id("Who scores; null for nobody.", required=True, allow_none=True)


EXAMPLE_OPTIONS = {"bones": 3, "vote_seconds": None}


def rehearse(game: Rehearsal) -> None:
    for player, candidate in ("p1", "p2"), ("p2", "p1"), ("p3", "p2"), ("p1", "p3"):
        game.send(player, Vote(candidate))
