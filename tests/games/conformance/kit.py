"""What the conformance suite needs to know of a game: the `KIT` of the module named after it."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from gamenight.games.registry import GAMES, folder_of
from gamenight.games.views import You


@dataclass(frozen=True)
class Hidden:
    """What a game with a deck, or with a field of its own in `you`, has to say of its secrets."""

    # (game) -> the texts that are secret now, each with the players who may see it.
    secrets: Callable
    # (game) -> states that differ only in secrets, each with the one player who may tell.
    twins: Callable
    # (game) -> None, asserting that no card was lost or doubled.
    count_cards: Callable


@dataclass(frozen=True)
class Kit:
    # (random) -> the keyword arguments of a Tabletop: options, and perhaps `cards`.
    set_up: Callable
    # (game, player, move or correction, random) -> fields that are right if anything is.
    fields: Callable
    hidden: Hidden | None = None


def kit_of(game_id):
    kit, game = import_module(f"{__package__}.{folder_of(game_id)}").KIT, GAMES[game_id]
    has_secrets = game.deck_format or game.shapes.you.__struct_fields__ != You.__struct_fields__
    assert kit.hidden or not has_secrets, f"{game_id} has secrets, so its Kit needs `hidden`."
    return kit
