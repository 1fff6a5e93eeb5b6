"""Harmony against Discord: the scoring, whoever deals the cards."""

from enum import StrEnum
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gamenight.games.affinity.moves import NoJokers
from gamenight.games.affinity.views import AffinityDetails, Emotion, Guessed, TrackOptions
from gamenight.games.context import Context
from gamenight.games.game import Step
from gamenight.games.refusals import Invalid
from gamenight.games.views import PlayerId, Result

JOKERS = 3
SEATS = range(3, 9)

RaceContext = Context[TrackOptions, Any]


class Phase(StrEnum):
    COMPOSING = "composing"
    GUESSING = "guessing"
    REVEALING = "revealing"
    RESHUFFLING = "reshuffling"


class Race(Struct, frozen=True, kw_only=True):
    """A finished game keeps its phase, so that an overruling can reopen it where it stood."""

    turn: int = 0
    round: int = 0
    phase: Phase = Phase.COMPOSING
    harmony: int = 0
    discord: int
    jokers: int = JOKERS
    # Who was dealt into this round and is still here.
    playing: tuple[PlayerId, ...] = ()
    # Who takes the totem first in this round.
    opener: PlayerId
    # Authors whose sentence is not scored yet. In `guessing`, the first is under discussion.
    unread: tuple[PlayerId, ...] = ()
    understood: dict[PlayerId, int] = {}
    last: Guessed | None = None
    # No sentence has been scored since a round ended.
    round_over: bool = False
    result: Result | None = None


AnyRace = TypeVar("AnyRace", bound=Race)


def check_options(options: TrackOptions) -> None:
    if len(set(options.expert)) < len(options.expert):
        raise Invalid({"options.expert": "Name each condition once."})
    if len(options.expert) >= options.discord_goal:
        raise Invalid({"options.expert": "There must be fewer conditions than discord_goal."})


def require_in_play(emotion: Emotion, ctx: RaceContext, field: str = "emotion") -> None:
    if emotion not in ctx.options.emotions:
        raise Invalid({field: f"The family game has no {emotion} cards."})


def spend_joker(race: AnyRace) -> AnyRace:
    """The whole team has three, for the whole game."""
    if not race.jokers:
        raise NoJokers("The team has no joker left.")
    return replace(race, jokers=race.jokers - 1)


def score(race: AnyRace, turn: Guessed) -> AnyRace:
    """Harmony moves on a right guess, and Discord on any other."""
    return replace(_move(race, turn, 1), last=turn, unread=race.unread[1:], round_over=False)


def end_round(race: AnyRace, ctx: RaceContext) -> AnyRace:
    """Only now can the game end."""
    return _conclude(replace(race, phase=Phase.RESHUFFLING, unread=(), round_over=True), ctx)


def overrule(race: AnyRace, guess: Emotion, ctx: RaceContext) -> Step[AnyRace]:
    require_in_play(guess, ctx)
    assert race.last
    turn = replace(race.last, guess=guess, correct=guess == race.last.emotion)
    race = replace(_move(_move(race, race.last, -1), turn, 1), last=turn)
    return Step(_conclude(race, ctx), AffinityDetails(guess, correct=turn.correct), turn)


def _move(race: AnyRace, turn: Guessed, steps: int) -> AnyRace:
    if not turn.correct:
        return replace(race, discord=race.discord + steps)
    understood = race.understood | {turn.author: race.understood.get(turn.author, 0) + steps}
    return replace(race, harmony=race.harmony + steps, understood=understood)


def _conclude(race: AnyRace, ctx: RaceContext) -> AnyRace:
    harmony = race.harmony >= ctx.options.harmony_goal
    discord = race.discord >= ctx.options.discord_goal
    if not race.round_over or not (harmony or discord):
        return replace(race, result=None)
    outcome = "draw" if harmony and discord else "victory" if harmony else "defeat"
    return replace(race, result=Result(outcome, race.playing if outcome == "victory" else ()))
