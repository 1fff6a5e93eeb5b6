"""Finds what each game has in its folder of `games/`."""

from importlib import import_module
from pathlib import Path
from typing import Any

from gamenight.games.registry import GAMES, folder_of

GAME_FOLDERS = Path(__file__).parent / "games"


def exports(module: str, name: str) -> dict[str, Any]:
    """By game id, what `module` holds under `name`, for the games that have such a module."""
    folders = {game: folder_of(game) for game in GAMES}
    return {
        game: getattr(import_module(f"{__package__}.games.{folder}.{module}"), name)
        for game, folder in folders.items()
        if (GAME_FOLDERS / folder / f"{module}.py").exists()
    }
