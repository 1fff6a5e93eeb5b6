"""The reader's steps, up to the third part."""

from msgspec.structs import replace

from gamenight.games.aficionado import contest, dealing
from gamenight.games.aficionado.contest import Phase
from gamenight.games.aficionado.moves import NotOnCard, OutOfOrder, TooManyHints
from gamenight.games.aficionado.state import PARTS, AficionadoContext, State
from gamenight.games.aficionado.views import AficionadoDetails
from gamenight.games.game import Step
from gamenight.games.refusals import Invalid, require_phase

MOST_HINTS = 5


def choose(state: State, riddle: str, ctx: AficionadoContext) -> Step[State]:
    require_phase(state.phase, Phase.CHOOSING)
    if riddle not in dealing.offered(state, ctx):
        raise NotOnCard("Choose one of you.riddles, by its id.")
    return Step(dealing.choose(state, riddle, ctx))


def read(state: State, part: int, ctx: AficionadoContext) -> Step[State]:
    """One part after another. The third opens the buzzers."""
    require_phase(state.phase, Phase.READING)
    assert state.reading
    if part != state.reading.parts_read + 1:
        raise OutOfOrder(f"Read part {state.reading.parts_read + 1} next.")
    text = ctx.cards.by_id[state.reading.riddle].parts[part - 1]
    state = replace(state, reading=replace(state.reading, parts_read=part))
    if part == PARTS:
        state = replace(state, phase=Phase.OPEN, lapsed=())
    return Step(state, AficionadoDetails(part, text), restart=True)


def hint(state: State, text: str | None, ctx: AficionadoContext) -> Step[State]:
    require_phase(state.phase, Phase.READING, Phase.OPEN)
    assert state.reading
    if len(state.reading.hints) >= MOST_HINTS:
        raise TooManyHints(f"A riddle has {MOST_HINTS} hints at most.")
    text = text or ctx.cards.by_id[state.reading.riddle].hint
    if not text:
        raise Invalid({"text": "This riddle has no hint of its own, so write one."})
    state = replace(state, reading=replace(state.reading, hints=(*state.reading.hints, text)))
    return Step(state, AficionadoDetails(text=text), restart=state.phase is Phase.READING)


def lapse(state: State, ctx: AficionadoContext, skipped: bool) -> Step[State]:
    """The reader is out of time. A full lap of such readers means that nobody is there."""
    lapsed = () if skipped else (*state.lapsed, state.reader)
    state = set_aside(replace(state, lapsed=lapsed), ctx)
    return Step(state, idle=set(ctx.present) <= set(lapsed))


def set_aside(state: State, ctx: AficionadoContext) -> State:
    """The next seat reads a new card."""
    state = replace(contest.next_reader(state, ctx), card=None)
    if state.phase in (Phase.REVEALING, Phase.RESHUFFLING):
        return state
    return dealing.next_riddle(state, ctx)
