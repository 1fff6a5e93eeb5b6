"""Each game's deck format."""

from typing import Any

from gamenight.games.deck_format import DeckFormat
from gamenight.games.registry import GAMES


def format_of(game_id: str) -> DeckFormat[Any]:
    """The format of a game that has cards."""
    if fmt := GAMES[game_id].deck_format:
        return fmt
    raise KeyError(game_id)


def games_with_cards() -> list[str]:
    """The ids of the games that take a deck."""
    return [game.id for game in GAMES.values() if game.deck_format]
