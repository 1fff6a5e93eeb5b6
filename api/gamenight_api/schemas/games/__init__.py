"""Each game in the API: a module of schemas, a chapter, and a sample deck if it has cards."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from gamenight.games.registry import folder_of


def module_of(game_id: str) -> ModuleType:
    return import_module(f"{__package__}.{folder_of(game_id)}")


def file_of(game_id: str, extension: str) -> str:
    return Path(__file__).with_name(f"{folder_of(game_id)}.{extension}").read_text("utf-8")
