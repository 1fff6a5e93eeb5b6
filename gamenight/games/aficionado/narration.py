"""Our own variant: the server reads, and everyone types at once, with no buzzer."""

from collections.abc import Iterator

from msgspec.structs import replace

from gamenight.games.aficionado import answering, answers, moves
from gamenight.games.aficionado.answers import Verdict
from gamenight.games.aficionado.contest import Phase, camp
from gamenight.games.aficionado.state import PARTS, AficionadoContext, NearMiss, Reading, State
from gamenight.games.aficionado.views import NARRATOR, AficionadoDetails, Attempt
from gamenight.games.game import Move, Step, WakeUp
from gamenight.games.refusals import NotYourTurn, WrongPhase
from gamenight.games.views import PlayerId

TRIES = 3
UNTIMED_HINT_SECONDS = 30
MOST_UNHEEDED = 3


def wake_ups(state: State, ctx: AficionadoContext) -> Iterator[WakeUp]:
    """The parts one after another, and the hint halfway through the time to answer."""
    if not (reading := state.reading):
        return
    if state.phase is Phase.READING:
        seconds = ctx.options.part_seconds if reading.parts_read else 0
        yield WakeUp(NARRATOR, moves.Read(reading.parts_read + 1), seconds)
    elif state.phase is Phase.OPEN and not reading.hints and ctx.cards.by_id[reading.riddle].hint:
        half = ctx.options.buzz_seconds / 2 if ctx.options.buzz_seconds else UNTIMED_HINT_SECONDS
        yield WakeUp(NARRATOR, moves.Hint(), half, lead_seconds=half)


def play(state: State, player: PlayerId, move: Move, ctx: AficionadoContext) -> Step[State]:
    state = replace(state, unheeded=0)
    match move:
        case moves.Answer():
            return _answer(state, player, move.text, ctx)
        case moves.Pass():
            return answering.pass_(state, player, ctx)
        case moves.Buzz():
            raise WrongPhase("There is no buzzer with a narrator: just send your answer.")
    raise NotYourTurn(f"Only the reader may {move.name()}, and here the narrator reads.")


def time_out(state: State, ctx: AficionadoContext, skipped: bool) -> Step[State]:
    """Skipping the reading shows the rest of it."""
    if skipped:
        state = replace(state, unheeded=0)
    if state.phase is Phase.READING:
        assert state.reading
        whole = replace(state.reading, parts_read=PARTS)
        details = AficionadoDetails(parts=ctx.cards.by_id[whole.riddle].parts)
        return Step(replace(state, phase=Phase.OPEN, reading=whole), details)
    return replace(answering.give_up(state, ctx), idle=state.unheeded >= MOST_UNHEEDED)


def tries_left(reading: Reading, player: PlayerId, ctx: AficionadoContext) -> int:
    theirs = camp(player, ctx)
    if theirs in reading.locked_out:
        return 0
    return TRIES - sum(miss.camp == theirs for miss in reading.near_misses)


def _answer(state: State, player: PlayerId, text: str, ctx: AficionadoContext) -> Step[State]:
    """A near miss would all but give the solution away, so the others never see it."""
    answering.require_read_out(state)
    reading = answering.still_in(state, player, ctx)
    verdict = answers.judge_kindly(text, ctx.cards.by_id[reading.riddle])
    if verdict is not Verdict.NEAR:
        attempt = Attempt(player, text, verdict is Verdict.RIGHT, buzzed=False)
        return answering.settle(state, attempt, ctx)
    miss = NearMiss(player, camp(player, ctx), text)
    reading = replace(reading, near_misses=(*reading.near_misses, miss))
    state = replace(state, reading=reading)
    return Step(state) if tries_left(reading, player, ctx) else answering.pass_(state, player, ctx)
