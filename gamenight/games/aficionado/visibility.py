"""What each viewer sees of Aficionado. Every field is named, so a new secret stays hidden."""

from gamenight.games.aficionado import answering, contest, dealing, narration
from gamenight.games.aficionado.contest import Phase
from gamenight.games.aficionado.reading import MOST_HINTS
from gamenight.games.aficionado.state import AficionadoContext, Reading, State
from gamenight.games.aficionado.views import (
    AficionadoBoard,
    AficionadoYou,
    ChosenRiddle,
    OfferedRiddle,
)
from gamenight.games.views import PlayerId, You

_NOTHING_READ = Reading(riddle="")


def actions(state: State, player: PlayerId, ctx: AficionadoContext) -> tuple[str, ...]:
    if player == state.reader:
        return _readers_actions(state, ctx)
    reading = state.reading or _NOTHING_READ
    if state.phase is Phase.OPEN and contest.camp(player, ctx) not in reading.locked_out:
        return ("answer" if ctx.options.narrator else "buzz", "pass")
    typing = state.phase is Phase.ANSWERING and ctx.options.answers == "typed"
    return ("answer",) if typing and answering.has_floor(state, player, ctx) else ()


def board(state: State, ctx: AficionadoContext) -> AficionadoBoard:
    reading = state.reading or _NOTHING_READ
    return AficionadoBoard(
        reader=state.reader,
        scores=contest.scores(state.points, ctx),
        side=state.side,
        cards_left=state.pile.left,
        parts=ctx.cards.by_id[reading.riddle].parts[: reading.parts_read] if state.reading else (),
        hints=reading.hints,
        floor=reading.floor,
        locked_out=reading.locked_out,
        attempts=reading.attempts,
        last=state.last,
    )


def secrets(state: State | None, you: You, ctx: AficionadoContext) -> AficionadoYou:
    if ctx.options.narrator and state and state.reading and you.player and not state.result:
        own = [miss.text for miss in state.reading.near_misses if miss.player == you.player]
        return AficionadoYou(
            you.player,
            you.host,
            you.actions,
            near_miss=own[-1] if own else None,
            tries_left=narration.tries_left(state.reading, you.player, ctx),
        )
    if state is None or state.result or you.player != state.reader:
        return AficionadoYou(you.player, you.host, you.actions)
    offered = map(ctx.cards.by_id.__getitem__, dealing.offered(state, ctx))
    return AficionadoYou(
        you.player,
        you.host,
        you.actions,
        riddles=tuple(OfferedRiddle(riddle.id, riddle.parts) for riddle in offered),
        riddle=_chosen(state, ctx),
        near_miss=state.reading.near_miss if state.reading else None,
    )


def _chosen(state: State, ctx: AficionadoContext) -> ChosenRiddle | None:
    if not state.reading or state.phase is Phase.REVEALING:
        return None
    riddle = ctx.cards.by_id[state.reading.riddle]
    return ChosenRiddle(riddle.id, riddle.parts, riddle.solution, riddle.also_accept, riddle.hint)


def _readers_actions(state: State, ctx: AficionadoContext) -> tuple[str, ...]:
    hint = ("hint",) if state.reading and len(state.reading.hints) < MOST_HINTS else ()
    match state.phase:
        case Phase.CHOOSING:
            return ("choose",)
        case Phase.READING:
            return ("read", *hint)
        case Phase.OPEN:
            return (*hint, "award", "give_up")
    return ("judge",) if state.phase is answering.judged_in(ctx) else ()
