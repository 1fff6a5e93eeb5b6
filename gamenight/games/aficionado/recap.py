"""The story of an Aficionado game, from its turns."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from gamenight.games.aficionado import contest, credit
from gamenight.games.aficionado.contest import ContestContext
from gamenight.games.aficionado.views import (
    AficionadoPlayerRecap,
    AficionadoTurn,
    ScoresAtTurn,
    Settled,
)
from gamenight.games.context import Seat
from gamenight.games.views import Recap

COLUMNS = ("turn", "reader", "winner", "team")


def story(kind: Callable[..., Recap], turns: Sequence[Settled], ctx: ContestContext) -> Recap:
    """`kind` is a game's own `ScoreRecap`."""
    players = tuple(_player(seat, turns, ctx) for seat in ctx.seats)
    return kind(players, tuple(_timeline(turns, ctx)), tuple(turns))


def row(turn: Settled, names: Mapping[str, str]) -> dict[str, str | int]:
    return {
        "turn": turn.turn,
        "reader": names.get(turn.reader, turn.reader),
        "winner": names[turn.winner.player] if turn.winner else "",
        "team": names[turn.winner.team] if turn.winner and turn.winner.team else "",
    }


def _player(seat: Seat, turns: Sequence[Settled], ctx: ContestContext) -> AficionadoPlayerRecap:
    won = sum(turn.winner is not None and turn.winner.player == seat.id for turn in turns)
    attempts = [
        tried for turn in turns if isinstance(turn, AficionadoTurn) for tried in turn.attempts
    ]
    return AficionadoPlayerRecap(
        seat.id,
        seat.name,
        points=won if ctx.options.target else 0,
        buzzes=sum(tried.buzzed and tried.player == seat.id for tried in attempts),
        right_answers=sum(credit.finder(turn) == seat.id for turn in turns),
        wrong_answers=sum(
            credit.author(tried) == seat.id and not tried.correct
            for tried in attempts
            if tried.buzzed or tried.text
        ),
    )


def _timeline(turns: Sequence[Settled], ctx: ContestContext) -> Iterator[ScoresAtTurn]:
    points: dict[str, int] = {}
    for turn in turns:
        points = contest.count(points, turn, ctx)
        yield ScoresAtTurn(turn.turn, contest.scores(points, ctx))
