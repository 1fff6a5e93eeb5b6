"""The printed Aficionado in the API. All its requests are its namesake's."""

from gamenight.games.aficionado.moves import Award
from gamenight_api.rehearsal import Rehearsal

EXAMPLE_OPTIONS = {"target": 7}


def rehearse(game: Rehearsal) -> None:
    game.send(None, Award("p2"))
