"""Sentence cards."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct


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


class Box:
    """A deck, sorted by part."""

    def __init__(self, cards: Sequence[SentenceCard]) -> None:
        self.by_id = {card.id: card for card in cards}
        self.by_part = {part: [card.id for card in cards if card.part is part] for part in Part}
        self.place = {
            card: place for ids in self.by_part.values() for place, card in enumerate(ids)
        }
