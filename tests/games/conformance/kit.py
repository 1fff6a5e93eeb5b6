"""What the conformance suite needs to know of a game."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Kit:
    # (random) -> the keyword arguments of a Tabletop: options, and perhaps `cards`.
    set_up: Callable
    # (game, player, move or correction, random) -> fields that are right if anything is.
    fields: Callable
    # (game) -> the texts that are secret now, each with the players who may see it.
    secrets: Callable = lambda game: {}
    # (game) -> states that differ only in secrets, each with the one player who may tell.
    twins: Callable = lambda game: []
    # (game) -> None, asserting that no card was lost or doubled.
    count_cards: Callable = lambda game: None
