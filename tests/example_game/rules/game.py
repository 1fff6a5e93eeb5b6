"""Top Dog's rules. A tie scores for nobody."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gamenight.games.context import Context
from gamenight.games.game import Correction, CsvRow, Game, Move, Seen, Shapes, Step, Wait
from gamenight.games.refusals import Invalid, Refusal
from gamenight.games.top_dog import views
from gamenight.games.top_dog.views import TopDogDetails, TopDogOptions, TopDogTurn
from gamenight.games.views import PlayerId, Result

DogContext = Context[TopDogOptions, Any]


class Vote(Move, frozen=True, tag="vote"):
    candidate: PlayerId


class OverruleDog(Correction, frozen=True, tag="overrule_dog"):
    player: PlayerId | None


class SelfVote(Refusal, code="self_vote"):
    """Nobody votes for themselves."""


class State(Struct, frozen=True):
    turn: int = 1
    bones: dict[PlayerId, int] = {}
    votes: dict[PlayerId, PlayerId] = {}
    last: TopDogTurn | None = None
    result: Result | None = None


class TopDog(Game[TopDogOptions, State]):
    id = views.ID
    shapes = Shapes(
        options=TopDogOptions,
        state=State,
        moves=(Vote,),
        correction=OverruleDog,
        board=views.TopDogBoard,
        you=views.TopDogYou,
        turn=TopDogTurn,
        recap=views.TopDogRecap,
        details=TopDogDetails,
    )
    columns = ("turn", "winner", "votes")

    def seat_range(self, options: TopDogOptions) -> range:
        return range(3, 9)

    def start(self, first: PlayerId, seen: Seen, ctx: DogContext) -> Step[State]:
        return Step(State())

    def leave(self, state: State, player: PlayerId, ctx: DogContext) -> Step[State]:
        """Those who chose the leaver vote again."""
        votes = {by: to for by, to in state.votes.items() if player not in (by, to)}
        return _count_if_complete(replace(state, votes=votes), ctx)

    def play(
        self, state: State, player: PlayerId | None, move: Move, ctx: DogContext
    ) -> Step[State]:
        assert isinstance(move, Vote)
        assert player
        if move.candidate not in ctx.present:
            raise Invalid({"candidate": "Nobody at this table has that id."})
        if move.candidate == player:
            raise SelfVote("Vote for someone else.")
        state = replace(state, votes=state.votes | {player: move.candidate})
        return replace(_count_if_complete(state, ctx), details=TopDogDetails(move.candidate))

    def overrule(self, state: State, fix: OverruleDog, ctx: DogContext) -> Step[State]:
        assert state.last
        turn = replace(state.last, winner=fix.player and ctx.seat(fix.player).id)
        bones = Counter(state.bones)
        if state.last.winner:
            bones[state.last.winner] -= 1
        return _score(replace(state, bones=dict(bones)), turn, ctx)

    def time_out(self, state: State, ctx: DogContext, skipped: bool) -> Step[State]:
        if not state.votes and not skipped:
            return Step(state, idle=True)
        return _count(state, ctx)

    def wait(self, state: State, options: TopDogOptions) -> Wait:
        return Wait(state.turn, "voting", options.vote_seconds)

    def actions(self, state: State, player: PlayerId | None, ctx: DogContext) -> tuple[str, ...]:
        return ("vote",)

    def board(self, state: State, ctx: DogContext) -> views.TopDogBoard:
        bones = {seat.id: state.bones.get(seat.id, 0) for seat in ctx.seats}
        return views.TopDogBoard(bones, state.votes, state.last)

    def points(self, state: State) -> Mapping[PlayerId, int]:
        return state.bones

    def recap(self, turns: Sequence[TopDogTurn], ctx: DogContext) -> views.TopDogRecap:
        return views.TopDogRecap(tuple(turns))

    def row(self, turn: TopDogTurn, names: Mapping[str, str]) -> CsvRow:
        winner = names[turn.winner] if turn.winner else ""
        return {"turn": turn.turn, "winner": winner, "votes": len(turn.votes)}


def _count_if_complete(state: State, ctx: DogContext) -> Step[State]:
    complete = state.votes and set(state.votes) >= set(ctx.present)
    return _count(state, ctx) if complete else Step(state)


def _count(state: State, ctx: DogContext) -> Step[State]:
    tally = Counter(state.votes.values())
    leaders = [player for player, count in tally.items() if count == max(tally.values())]
    turn = TopDogTurn(state.turn, state.votes, leaders[0] if len(leaders) == 1 else None)
    return _score(replace(state, votes={}), turn, ctx)


def _score(state: State, turn: TopDogTurn, ctx: DogContext) -> Step[State]:
    bones, result = Counter(state.bones), None
    if turn.winner:
        bones[turn.winner] += 1
        if bones[turn.winner] >= ctx.options.bones:
            result = Result("won", (turn.winner,))
    number = state.turn if result else turn.turn + 1
    return Step(replace(state, turn=number, bones=dict(bones), last=turn, result=result), turn=turn)


GAME = TopDog()
