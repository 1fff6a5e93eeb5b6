"""Face-down piles, stored as a seed and a count so that a big deck costs a move nothing."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from hashlib import shake_256
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

Item = TypeVar("Item")

_KEY_BYTES = 8


class Pile(Struct, frozen=True):
    """The cards numbered below `size`, except those `without`, shuffled by `seed`."""

    seed: str
    size: int
    without: tuple[int, ...] = ()
    # Pairs of a card and how often it was seen. The least seen cards are on top.
    wear: tuple[tuple[int, int], ...] = ()
    drawn: int = 0

    @property
    def left(self) -> int:
        return self.size - len(self.without) - self.drawn

    def draw(self, count: int) -> tuple[Sequence[int], Self]:
        order = _order(self.seed, self.size, self.without, self.wear)
        return order[self.drawn : self.drawn + count], replace(self, drawn=self.drawn + count)

    def cards(self) -> Sequence[int]:
        """Those that are left, the top one first."""
        return self.draw(self.left)[0]

    def take(self, card: int) -> Self:
        """From any depth. Unless it is on top, the rest may change their order."""
        gone, _ = replace(self, drawn=0).draw(self.drawn + 1)
        if gone[-1] == card:
            return replace(self, drawn=self.drawn + 1)
        return replace(self, without=tuple(sorted({*self.without, *gone[:-1], card})), drawn=0)


def shuffled(items: Sequence[Item], seed: str) -> list[Item]:
    """Stored piles depend on this order, so it uses a hash: `random` may change with Python."""
    keys = shake_256(seed.encode()).digest(_KEY_BYTES * len(items))
    places = sorted(range(len(items)), key=lambda i: keys[_KEY_BYTES * i : _KEY_BYTES * (i + 1)])
    return [items[place] for place in places]


@lru_cache(maxsize=4096)
def _order(
    seed: str, size: int, without: tuple[int, ...], wear: tuple[tuple[int, int], ...]
) -> Sequence[int]:
    missing, seen = set(without), dict(wear)
    cards = shuffled([card for card in range(size) if card not in missing], seed)
    return array("I", sorted(cards, key=lambda card: seen.get(card, 0)))
