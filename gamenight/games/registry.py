"""Every game that can be played."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from gamenight.games import views
from gamenight.games.affinity.game import Affinity
from gamenight.games.affinity_box.game import AffinityBox
from gamenight.games.aficionado.game import Aficionado
from gamenight.games.aficionado_box.game import AficionadoBox
from gamenight.games.game import AnyGame

_GAMES: tuple[AnyGame, ...] = (
    Affinity(),
    Aficionado(),
    AffinityBox(),
    AficionadoBox(),
)
GAMES = {game.id: game for game in _GAMES}

# At run time these are tagged unions of each game's own types, which msgspec decodes and documents.
if TYPE_CHECKING:
    AnyOptions = views.Options
    AnyBoard = views.Board
    AnyYou = views.You
    AnyTurn = views.Turn
    AnyRecap = views.Recap
else:
    AnyOptions, AnyBoard, AnyYou, AnyTurn, AnyRecap = (
        reduce(or_, (getattr(game.shapes, shape) for game in _GAMES))
        for shape in ("options", "board", "you", "turn", "recap")
    )
