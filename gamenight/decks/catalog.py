"""The built-in decks: one for each file `builtin/GAME-LANGUAGE.csv`."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from msgspec import Struct

from gamenight.decks.intake import read_deck
from gamenight.games.registry import DECK_FORMATS
from gamenight.languages import languages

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
    """Every built-in deck, by id."""
    return MappingProxyType({path.stem: _load(path) for path in sorted(FOLDER.glob("*.csv"))})


def _load(path: Path) -> BuiltinDeck:
    game, _, language = path.stem.rpartition("-")
    name = f"{game.title()} ({languages()[language].name})"
    cards = read_deck(path.read_bytes(), DECK_FORMATS[game]).cards
    return BuiltinDeck(path.stem, game, language, name, tuple(cards))
