"""Which riddles to offer: those that were played least, and of them those with no cue heard."""

from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import chain, islice

from msgspec import Struct

from gamenight.games.aficionado.cards import Cards, Side
from gamenight.games.aficionado.state import State
from gamenight.games.game import Seen

# How deep into the pile to look for new cues: a box's worth, however large the deck.
CARDS_COMPARED = 45


class Echo(IntEnum):
    """How many of a card's fresh riddles have a cue that this game has had."""

    NONE = auto()
    SOME = auto()
    ALL = auto()


class Offer(Struct, frozen=True):
    card: int
    withheld: tuple[str, ...]
    echo: Echo


def dealt(state: State, cards: Cards) -> Iterator[str]:
    """The riddles played, and the cards that a reader only looked at."""
    yield from _played(state, cards)
    side = cards.by_side[state.side]
    yield from (_glimpse(side[card]) for card, chosen in state.dealt.items() if not chosen)


def wear(side: Side, seen: Seen, cards: Cards) -> tuple[tuple[int, int], ...]:
    """Each card that was seen, and how often. Release 1.0 names one by its side and its place."""
    counts = (
        (card, sum(seen.get(name, 0) for name in (*riddles, _glimpse(riddles), f"{side}{card}")))
        for card, riddles in enumerate(cards.by_side[side])
    )
    return tuple((card, times) for card, times in counts if times)


def staleness(side: Side, seen: Seen, cards: Cards) -> tuple[int, float]:
    """A side with an unplayed riddle is fresher than any without."""
    plays = [seen.get(riddle, 0) for riddle in chain(*cards.by_side[side])]
    return min(plays), sum(times for _, times in wear(side, seen, cards)) / len(plays)


def best_offer(state: State, cards: Cards) -> Offer | None:
    """From the card in hand, or else the pile. None if the fresh riddles are all discarded."""
    side, played = cards.by_side[state.side], {*_played(state, cards)}
    heard = {cue for riddle in played for cue in cards.cues(riddle)}
    least = _least_worn(state, played, cards)

    def offer(card: int) -> Offer | None:
        fresh = [r for r in side[card] if r not in played and state.worn.get(r, 0) == least]
        new = [riddle for riddle in fresh if heard.isdisjoint(cards.cues(riddle))]
        withheld = tuple(riddle for riddle in side[card] if riddle not in (new or fresh))
        echo = Echo.NONE if new == fresh else Echo.SOME if new else Echo.ALL
        return Offer(card, withheld, echo) if fresh else None

    held = None if state.card is None else offer(state.card)
    if held and held.echo is not Echo.ALL:
        return held
    offers = filter(None, chain([held], map(offer, state.pile.cards())))
    return min(islice(offers, CARDS_COMPARED), key=lambda each: each.echo, default=None)


def _played(state: State, cards: Cards) -> Iterator[str]:
    side = cards.by_side[state.side]
    return (side[card][place] for card, chosen in state.dealt.items() for place in chosen)


def _least_worn(state: State, played: set[str], cards: Cards) -> int:
    left = (r for r in chain.from_iterable(cards.by_side[state.side]) if r not in played)
    if any(riddle not in state.worn for riddle in left):
        return 0
    return min((times for riddle, times in state.worn.items() if riddle not in played), default=0)


def _glimpse(card: list[str]) -> str:
    return f"card of {card[0]}"
