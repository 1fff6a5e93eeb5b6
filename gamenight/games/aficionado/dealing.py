"""The pile of riddle cards."""

from itertools import chain

from msgspec.structs import replace

from gamenight.games.aficionado import contest, freshness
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
    sides = shuffled(playable_sides(ctx), f"{ctx.seed}:side")
    side = min(sides, key=lambda side: freshness.staleness(side, seen, ctx.cards))
    pile = Pile(ctx.seed, len(ctx.cards.by_side[side]), wear=freshness.wear(side, seen, ctx.cards))
    worn = {riddle: seen[riddle] for riddle in chain(*ctx.cards.by_side[side]) if riddle in seen}
    reader = NARRATOR if ctx.options.narrator else first
    return next_riddle(State(reader=reader, side=side, pile=pile, worn=worn), ctx)


def offered(state: State, ctx: AficionadoContext) -> list[str]:
    if state.card is None:
        return []
    riddles, chosen = ctx.cards.by_side[state.side][state.card], state.dealt[state.card]
    unchosen = (riddle for place, riddle in enumerate(riddles) if place not in chosen)
    return [riddle for riddle in unchosen if riddle not in state.withheld]


def choose(state: State, riddle: str, ctx: AficionadoContext) -> State:
    assert state.card is not None
    place = ctx.cards.by_side[state.side][state.card].index(riddle)
    dealt = state.dealt | {state.card: (*state.dealt[state.card], place)}
    return replace(state, dealt=dealt, phase=Phase.READING, reading=Reading(riddle))


def next_riddle(state: State, ctx: AficionadoContext) -> State:
    """The reader chooses on the card in hand while it lasts, and then draws."""
    state = replace(state, reading=None)
    if not (offer := freshness.best_offer(state, ctx.cards)):
        state = replace(state, card=None, phase=Phase.RESHUFFLING)
        exhausted = len(_spent(state, ctx)) == state.pile.size
        return contest.conclude(replace(state, exhausted=exhausted), ctx)
    if (card := offer.card) != state.card:
        pile = state.pile.take(card)
        state = replace(state, card=card, pile=pile, dealt={card: ()} | state.dealt)
    state = replace(state, turn=state.turn + 1, phase=Phase.CHOOSING, withheld=offer.withheld)
    if state.reader != NARRATOR:
        return state
    riddle = shuffled(offered(state, ctx), f"{ctx.seed}:riddle")[0]
    return choose(replace(state, unheeded=state.unheeded + 1), riddle, ctx)


def reshuffle(state: State, ctx: AficionadoContext) -> State:
    """Every card with a riddle left makes the new pile."""
    pile = Pile(ctx.seed, state.pile.size, _spent(state, ctx))
    return next_riddle(replace(state, pile=pile), ctx)


def _spent(state: State, ctx: AficionadoContext) -> tuple[int, ...]:
    cards = ctx.cards.by_side[state.side]
    return tuple(sorted(n for n, chosen in state.dealt.items() if len(chosen) == len(cards[n])))
