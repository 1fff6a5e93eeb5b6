"""Each game's deck format."""

from importlib import import_module
from typing import Any

from gamenight.games.deck_format import DeckFormat


def format_of(game_id: str) -> DeckFormat[Any]:
    """The format that a game with cards keeps in its folder."""
    fmt: DeckFormat[Any] = import_module(f"gamenight.games.{game_id}.deck_format").FORMAT
    return fmt


def games_with_cards() -> list[str]:
    """The ids of the games that take a deck."""
    return ["affinity", "aficionado"]
