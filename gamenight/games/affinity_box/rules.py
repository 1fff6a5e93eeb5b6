"""The table plays with its own cards, and tells us what happened."""

from msgspec.structs import replace

from gamenight.games.affinity import race, totem
from gamenight.games.affinity.race import Phase, Race, RaceContext
from gamenight.games.affinity.views import AffinityDetails, Emotion
from gamenight.games.affinity_box.views import AffinityBoxTurn
from gamenight.games.game import Move, Step
from gamenight.games.refusals import require_phase


class State(Race, frozen=True, kw_only=True):
    last: AffinityBoxTurn | None = None


class Ready(Move, frozen=True, tag="ready"):
    pass


class Record(Move, frozen=True, tag="record"):
    emotion: Emotion
    guess: Emotion


def ready(state: State, ctx: RaceContext) -> Step[State]:
    """Everyone has composed."""
    require_phase(state.phase, Phase.COMPOSING)
    return Step(go_on(totem.begin_reading(state, state.playing, ctx), ctx))


def record(state: State, emotion: Emotion, guess: Emotion, ctx: RaceContext) -> Step[State]:
    """Settle the sentence at the totem."""
    race.require_in_play(emotion, ctx)
    race.require_in_play(guess, ctx, "guess")
    require_phase(state.phase, Phase.GUESSING)
    reader = totem.holder(state, ctx)
    assert reader
    turn = AffinityBoxTurn(state.turn, state.unread[0], reader, emotion, guess, guess == emotion)
    state = go_on(totem.next_sentence(race.score(state, turn), ctx), ctx)
    return Step(state, AffinityDetails(guess, correct=turn.correct), turn)


def go_on(state: State, ctx: RaceContext) -> State:
    """The table reshuffles for itself, and a round that its players have left takes the others."""
    if state.phase is Phase.RESHUFFLING and not state.result:
        return totem.begin_round(state, ctx)
    if state.phase is Phase.COMPOSING and len(state.playing) < 2:
        return replace(state, playing=ctx.present)
    return state
