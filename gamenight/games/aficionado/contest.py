"""The race for points: the scoring, whoever deals the cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gamenight.games.aficionado.moves import OwnRiddle
from gamenight.games.aficionado.views import NARRATOR, Score, ScoreOptions, Settled, Winner
from gamenight.games.context import Context, Seat, Team
from gamenight.games.refusals import Invalid
from gamenight.games.views import PlayerId, Result

MOST_PLAYERS = 12

ContestContext = Context[ScoreOptions, Any]


class Phase(StrEnum):
    CHOOSING = "choosing"
    READING = "reading"
    OPEN = "open"
    ANSWERING = "answering"
    JUDGING = "judging"
    REVEALING = "revealing"
    RESHUFFLING = "reshuffling"


class Contest(Struct, frozen=True, kw_only=True):
    """A finished game keeps its place, so that an overruling can reopen it where it stood."""

    turn: int = 0
    reader: PlayerId
    # By player, and in a team game by team too. The informal game keeps none.
    points: dict[str, int] = {}
    last: Settled | None = None
    exhausted: bool = False
    result: Result | None = None


AnyContest = TypeVar("AnyContest", bound=Contest)


def seat_range(options: ScoreOptions) -> range:
    """With points, two players would only take turns."""
    return range(3 if options.target else 2, MOST_PLAYERS + 1)


def camp(player: PlayerId, ctx: ContestContext) -> str:
    """Who scores, holds the floor and is locked out: the player's team, or else the player."""
    return (ctx.options.teams and ctx.seat(player).team) or player


def winner(player: PlayerId, reader: PlayerId, ctx: ContestContext) -> Winner:
    seat = ctx.seat(player)
    if player == reader:
        raise OwnRiddle("A reader cannot win their own riddle; name another player.")
    return Winner(player, seat.team if ctx.options.teams else None)


def require_present(player: PlayerId, ctx: ContestContext) -> None:
    if ctx.seat(player).left:
        raise Invalid({"player": "That player has left."})


def score(contest: AnyContest, turn: Settled, ctx: ContestContext) -> AnyContest:
    """Whoever finds the riddle scores a point and reads the next one, unless a narrator does."""
    reader = turn.winner.player if turn.winner and contest.reader != NARRATOR else contest.reader
    return replace(contest, points=count(contest.points, turn, ctx), last=turn, reader=reader)


def correct(contest: AnyContest, turn: Settled, ctx: ContestContext) -> AnyContest:
    """Put `turn` in place of the last one. Who reads next does not change."""
    assert contest.last
    points = count(count(contest.points, contest.last, ctx, -1), turn, ctx)
    return replace(contest, points=points, last=turn)


def count(
    points: Mapping[str, int], turn: Settled, ctx: ContestContext, worth: int = 1
) -> dict[str, int]:
    counted = Counter(points)
    if turn.winner and ctx.options.target:
        counted.update(dict.fromkeys(filter(None, [turn.winner.player, turn.winner.team]), worth))
    return dict(counted)


def conclude(contest: AnyContest, ctx: ContestContext) -> AnyContest:
    """The first to the target wins. If the riddles run out, the highest scores share the win."""
    best, leaders = top(scores(contest.points, ctx))
    if ctx.options.target and best >= ctx.options.target:
        return replace(contest, result=Result("won", leaders))
    return replace(contest, result=Result("exhausted", leaders) if contest.exhausted else None)


def top(standing: Sequence[Score]) -> tuple[int, tuple[str, ...]]:
    """The highest score, and everyone who has it."""
    best = max((score.points for score in standing), default=0)
    return best, tuple(score.id for score in standing if score.points == best)


def scores(points: Mapping[str, int], ctx: ContestContext) -> tuple[Score, ...]:
    if not ctx.options.target:
        return ()
    camps: tuple[Seat | Team, ...] = ctx.seats
    if ctx.options.teams:
        manned = {seat.team for seat in ctx.seats}
        camps = tuple(team for team in ctx.teams if team.id in manned or points.get(team.id))
    return tuple(Score(camp.id, camp.name, points.get(camp.id, 0)) for camp in camps)


def next_reader(contest: AnyContest, ctx: ContestContext) -> AnyContest:
    return replace(contest, reader=ctx.after(contest.reader, ctx.present) or contest.reader)
