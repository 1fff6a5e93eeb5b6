"""The story of an Aficionado game, from its turns."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from gamenight.games.aficionado import contest, credit
from gamenight.games.aficionado.contest import ContestContext
from gamenight.games.aficionado.views import (
    AficionadoPlayerRecap,
    AficionadoTurn,
    Attempt,
    Score,
    ScoresAtTurn,
    Settled,
)
from gamenight.games.views import Recap

COLUMNS = ("turn", "reader", "winner", "team")


def story(kind: Callable[..., Recap], turns: Sequence[Settled], ctx: ContestContext) -> Recap:
    """`kind` is a game's own `ScoreRecap`."""
    return kind(tuple(_players(turns, ctx)), tuple(_timeline(turns, ctx)), tuple(turns))


def row(turn: Settled, names: Mapping[str, str]) -> dict[str, str | int]:
    return {
        "turn": turn.turn,
        "reader": names.get(turn.reader, turn.reader),
        "winner": names[turn.winner.player] if turn.winner else "",
        "team": names[turn.winner.team] if turn.winner and turn.winner.team else "",
    }


def _players(turns: Sequence[Settled], ctx: ContestContext) -> Iterator[AficionadoPlayerRecap]:
    won = Counter(turn.winner.player for turn in turns if turn.winner and ctx.options.target)
    right = Counter(map(credit.finder, turns))
    buzzes = Counter(tried.player for tried in _attempts(turns) if tried.buzzed)
    wrong = Counter(
        credit.author(tried)
        for tried in _attempts(turns)
        if (tried.buzzed or tried.text) and not tried.correct
    )
    for seat in ctx.seats:
        counts = (counted[seat.id] for counted in (won, buzzes, right, wrong))
        yield AficionadoPlayerRecap(seat.id, seat.name, *counts)


def _attempts(turns: Sequence[Settled]) -> Iterator[Attempt]:
    return (tried for turn in turns if isinstance(turn, AficionadoTurn) for tried in turn.attempts)


def _timeline(turns: Sequence[Settled], ctx: ContestContext) -> Iterator[ScoresAtTurn]:
    """Turns share the scores that they leave alone, or there would be one for each seat in each."""
    points: dict[str, int] = {}
    known: dict[Score, Score] = {}
    scores = contest.scores(points, ctx)
    for turn in turns:
        if turn.winner:
            points = contest.count(points, turn, ctx)
            scores = tuple(known.setdefault(score, score) for score in contest.scores(points, ctx))
        yield ScoresAtTurn(turn.turn, scores)
