"""Sentence cards."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from gamenight.games.affinity.views import Card, Hand

HANDS_REMEMBERED = 2048


class Part(StrEnum):
    """The place of a card in a sentence."""

    BEGINNING = "beginning"
    MIDDLE = "middle"
    END = "end"


class SentenceCard(Struct, frozen=True):
    """One third of a sentence."""

    id: str
    part: Part
    text: str


class Cards:
    """A deck, sorted by part."""

    def __init__(self, cards: Sequence[SentenceCard]) -> None:
        self.by_id = {card.id: card for card in cards}
        self.by_part = {part: [card.id for card in cards if card.part is part] for part in Part}
        self.place = {
            card: place for ids in self.by_part.values() for place, card in enumerate(ids)
        }
        self.faces = {card.id: Card(card.id, card.text) for card in cards}
        # Every move shows each player their hand again, and few moves change one.
        self.hand = lru_cache(HANDS_REMEMBERED)(self._hand)

    def _hand(self, held: tuple[str, ...]) -> Hand:
        rows: dict[Part, list[Card]] = {part: [] for part in Part}
        for card in held:
            rows[self.by_id[card].part].append(self.faces[card])
        return Hand(*map(tuple, rows.values()))
