"""The pile of riddle cards."""

from collections.abc import Iterator
from statistics import fmean

from msgspec.structs import replace

from gamenight.games.aficionado import contest
from gamenight.games.aficionado.cards import Side
from gamenight.games.aficionado.contest import Phase
from gamenight.games.aficionado.state import AficionadoContext, Reading, State
from gamenight.games.aficionado.views import NARRATOR
from gamenight.games.game import Seen
from gamenight.games.piles import Pile, shuffled
from gamenight.games.refusals import DeckTooSmall
from gamenight.games.views import PlayerId


def playable_sides(ctx: AficionadoContext) -> list[Side]:
    wanted = ctx.options.side
    sides = [side for side in Side if ctx.cards.by_side[side] and wanted in (side.value, "random")]
    if not sides:
        raise DeckTooSmall(f"The deck has no riddle on side {wanted}; play the other side.")
    return sides


def set_up(first: PlayerId, seen: Seen, ctx: AficionadoContext) -> State:
    """One side serves the whole game: the fresher one, if there is a choice."""
    wear = {
        side: [seen.get(_name(side, card), 0) for card in range(len(ctx.cards.by_side[side]))]
        for side in shuffled(playable_sides(ctx), f"{ctx.seed}:side")
    }
    side = min(wear, key=lambda side: fmean(wear[side]))
    worn = tuple((card, times) for card, times in enumerate(wear[side]) if times)
    pile = Pile(ctx.seed, len(wear[side]), wear=worn)
    reader = NARRATOR if ctx.options.narrator else first
    return next_riddle(State(reader=reader, side=side, pile=pile), ctx)


def dealt(state: State) -> Iterator[str]:
    return (_name(state.side, card) for card in state.dealt)


def unchosen(state: State, card: int | None, ctx: AficionadoContext) -> list[str]:
    if card is None:
        return []
    chosen = state.dealt.get(card, ())
    riddles = ctx.cards.by_side[state.side][card]
    return [riddle for place, riddle in enumerate(riddles) if place not in chosen]


def choose(state: State, riddle: str, ctx: AficionadoContext) -> State:
    assert state.card is not None
    place = ctx.cards.by_side[state.side][state.card].index(riddle)
    dealt = state.dealt | {state.card: (*state.dealt[state.card], place)}
    return replace(state, dealt=dealt, phase=Phase.READING, reading=Reading(riddle))


def next_riddle(state: State, ctx: AficionadoContext) -> State:
    """The reader chooses on the card in hand while it lasts, and then draws."""
    state = replace(state, reading=None)
    if not unchosen(state, state.card, ctx):
        if not state.pile.left:
            state = replace(state, card=None, phase=Phase.RESHUFFLING)
            exhausted = len(_spent(state, ctx)) == state.pile.size
            return contest.conclude(replace(state, exhausted=exhausted), ctx)
        (card,), pile = state.pile.draw(1)
        state = replace(state, card=card, pile=pile, dealt={card: ()} | state.dealt)
    state = replace(state, turn=state.turn + 1, phase=Phase.CHOOSING)
    if state.reader != NARRATOR:
        return state
    riddle = shuffled(unchosen(state, state.card, ctx), f"{ctx.seed}:riddle")[0]
    return choose(replace(state, unheeded=state.unheeded + 1), riddle, ctx)


def reshuffle(state: State, ctx: AficionadoContext) -> State:
    """Every card with a riddle left makes the new pile."""
    pile = Pile(ctx.seed, state.pile.size, _spent(state, ctx))
    return next_riddle(replace(state, pile=pile), ctx)


def _spent(state: State, ctx: AficionadoContext) -> tuple[int, ...]:
    return tuple(sorted(card for card in state.dealt if not unchosen(state, card, ctx)))


def _name(side: Side, card: int) -> str:
    return f"{side}{card}"
