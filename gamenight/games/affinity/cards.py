"""Sentence cards."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import product
from math import ceil, log
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from gamenight.games.affinity.views import Card, Emotion, Hand
from gamenight.games.views import about

# How many cards of each part a player holds.
HAND = 3
HANDS_REMEMBERED = 2048


class Part(StrEnum):
    """The place of a card in a sentence."""

    BEGINNING = "beginning"
    MIDDLE = "middle"
    END = "end"


Feeling = Annotated[int, Meta(ge=0, le=3)]
Feelings = Mapping[Emotion, int]


class SentenceCard(Struct, frozen=True):
    """One third of a sentence. For bots, it may say how strongly it suggests each emotion."""

    id: str
    part: Part
    text: str
    beautiful: Feeling | UnsetType = UNSET
    fun: Feeling | UnsetType = UNSET
    creepy: Feeling | UnsetType = UNSET
    sad: Feeling | UnsetType = UNSET
    family: Annotated[bool | UnsetType, about("False keeps it out of the Family game.")] = UNSET

    @property
    def feelings(self) -> Feelings:
        rated = ((emotion, getattr(self, emotion)) for emotion in Emotion)
        return {emotion: feeling for emotion, feeling in rated if feeling is not UNSET}


class Shortfall(Struct, frozen=True):
    """How many of a part's cards suggest an emotion, and how many bots need."""

    part: Part
    found: int
    least: int


def short_of_feelings(cards: Sequence[SentenceCard]) -> Iterator[Shortfall]:
    """Bots need a feeling above 0 on at least half of each part's cards."""
    for part in Part:
        felt = [any(card.feelings.values()) for card in cards if card.part is part]
        if sum(felt) < (least := ceil(len(felt) / 2)):
            yield Shortfall(part, sum(felt), least)


class Cards:
    """A deck, sorted by part."""

    def __init__(self, cards: Sequence[SentenceCard]) -> None:
        self.by_id = {card.id: card for card in cards}
        self.by_part = {part: [card.id for card in cards if card.part is part] for part in Part}
        self.place = {
            card: place for ids in self.by_part.values() for place, card in enumerate(ids)
        }
        self.faces = {card.id: Card(card.id, card.text) for card in cards}
        self.feelings = {card.id: card.feelings for card in cards}
        self.suits_bots = not any(short_of_feelings(cards))
        # Every move shows each player their hand again, and few moves change one.
        self.hand = lru_cache(HANDS_REMEMBERED)(self._hand)

    @cached_property
    def for_family(self) -> "Cards":
        """This very deck, if a Family game may deal all of it."""
        fit = [card for card in self.by_id.values() if card.family is not False]
        return self if len(fit) == len(self.by_id) else Cards(fit)

    @cached_property
    def evidence(self) -> Mapping[str, Mapping[Emotion, float]]:
        """What playing each card says of its author's emotion, as a log-likelihood.

        An author plays the strongest of the three cards that they hold of a part. So a faint
        feeling says much more than none, and one that few cards have says more than a common one.
        """
        found: dict[str, dict[Emotion, float]] = {card: {} for card in self.by_id}
        for ids, emotion in product(self.by_part.values(), Emotion):
            felt = sorted(self.feelings[card].get(emotion, 0) for card in ids)
            for card in ids:
                own = self.feelings[card].get(emotion, 0)
                below, up_to = (cut(felt, own) / len(ids) for cut in (bisect_left, bisect_right))
                found[card][emotion] = log((up_to**HAND - below**HAND) / (up_to - below))
        return found

    def _hand(self, held: tuple[str, ...]) -> Hand:
        rows: dict[Part, list[Card]] = {part: [] for part in Part}
        for card in held:
            rows[self.by_id[card].part].append(self.faces[card])
        return Hand(*map(tuple, rows.values()))
