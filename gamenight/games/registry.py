"""Every game that can be played: the `GAME` in the `game.py` of each folder here."""

from functools import reduce
from importlib import import_module
from operator import or_
from pathlib import Path
from typing import TYPE_CHECKING

from gamenight.games import views
from gamenight.games.game import AnyGame


def folder_of(game_id: str) -> str:
    """The name of a game's package or module, here and in the API and the dashboard."""
    return game_id.replace("-", "_")


def _load(folder: str) -> AnyGame:
    game: AnyGame = import_module(f"{__package__}.{folder}.game").GAME
    if folder_of(game.id) != folder:
        raise ImportError(f"The game {game.id} belongs in a folder named {folder_of(game.id)}.")
    return game


_FOUND = (_load(path.parent.name) for path in sorted(Path(__file__).parent.glob("*/game.py")))
GAMES = {game.id: game for game in sorted(_FOUND, key=lambda game: game.rank)}
# With the default options.
MOST_PLAYERS = {game.id: game.seat_range(game.options({}))[-1] for game in GAMES.values()}
DECK_FORMATS = {game.id: game.deck_format for game in GAMES.values() if game.deck_format}

# At run time these are tagged unions of each game's own types, which msgspec decodes and documents.
if TYPE_CHECKING:
    AnyOptions = views.Options
    AnyBoard = views.Board
    AnyYou = views.You
    AnyTurn = views.Turn
    AnyRecap = views.Recap
else:
    AnyOptions, AnyBoard, AnyYou, AnyTurn, AnyRecap = (
        reduce(or_, (getattr(game.shapes, shape) for game in GAMES.values()))
        for shape in ("options", "board", "you", "turn", "recap")
    )
