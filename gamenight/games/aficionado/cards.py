"""Riddles, and the cards that carry them."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache

from msgspec import Struct

from gamenight.games.spelling import letters

RIDDLES_A_CARD = 3


class Side(StrEnum):
    """A face of the cards."""

    A = "a"
    B = "b"


class Riddle(Struct, frozen=True):
    """Three openings, whose endings make the solution."""

    id: str
    side: Side
    parts: tuple[str, ...]
    solution: str
    also_accept: tuple[str, ...]
    hint: str | None


class Cards:
    """A deck, whose riddles fill each side's cards three at a time."""

    def __init__(self, riddles: Sequence[Riddle]) -> None:
        self.by_id = {riddle.id: riddle for riddle in riddles}
        self.by_side = {side: _fill([r.id for r in riddles if r.side is side]) for side in Side}
        self.cues = cache(self._cues)

    def _cues(self, riddle: str) -> frozenset[str]:
        """As they sound, whatever their punctuation."""
        return frozenset(letters(part) or part for part in self.by_id[riddle].parts)


def _fill(ids: list[str]) -> list[list[str]]:
    return [ids[first : first + RIDDLES_A_CARD] for first in range(0, len(ids), RIDDLES_A_CARD)]
