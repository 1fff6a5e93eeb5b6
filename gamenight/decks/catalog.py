"""The built-in decks: one for each file `builtin/GAME-LANGUAGE.csv`."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from msgspec import Struct

from gamenight.decks.intake import read_deck
from gamenight.games.registry import DECK_FORMATS
from gamenight.languages import ENGLISH, languages

FOLDER = Path(__file__).with_name("builtin")


class BuiltinDeck(Struct, frozen=True):
    """A deck that comes with the service."""

    id: str
    game: str
    language: str
    name: str
    cards: Sequence[Any]


@cache
def builtin_decks() -> Mapping[str, BuiltinDeck]:
    """By id. Each game's English deck comes first, for a program that takes the first."""
    decks = sorted(
        map(_load, FOLDER.glob("*.csv")), key=lambda d: (d.game, d.language != ENGLISH, d.id)
    )
    return MappingProxyType({deck.id: deck for deck in decks})


def _load(path: Path) -> BuiltinDeck:
    game, _, language = path.stem.rpartition("-")
    name = f"{game.title()} ({languages()[language].name})"
    cards = read_deck(path.read_bytes(), DECK_FORMATS[game]).cards
    return BuiltinDeck(path.stem, game, language, name, tuple(cards))
