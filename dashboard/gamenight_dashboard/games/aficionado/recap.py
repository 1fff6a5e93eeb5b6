"""Aficionado's recap."""

from collections import Counter

from dash.development.base_component import Component

from gamenight.games.aficionado.views import AficionadoRecap, AficionadoTurn, ScoreRecap
from gamenight_dashboard.games.aficionado.answers import author, finder
from gamenight_dashboard.recap.charts import Bar, Charts, Series
from gamenight_dashboard.recap.quotes import Quote, quotes
from gamenight_dashboard.widgets.palette import seat_colour
from gamenight_dashboard.widgets.typography import listed


def story(recap: AficionadoRecap, charts: Charts) -> list[Component]:
    unsolved = [Quote(t.solution, listed(t.parts, " · ")) for t in recap.turns if not t.winner]
    shown = unsolved or [Quote(charts.words("recap.aficionado.all_found"))]
    right = Counter(finder(turn) for turn in recap.turns)
    wrong = Counter(player for turn in recap.turns for player in _mistaken(turn))
    tallies = {p.id: (right[p.id], right[p.id] + wrong[p.id]) for p in recap.players}
    return [
        *figures(recap, charts, tallies),
        quotes(charts.words("recap.aficionado.unsolved"), shown),
    ]


def figures(
    recap: ScoreRecap, charts: Charts, tallies: dict[str, tuple[int, int]] | None = None
) -> list[Component]:
    """`tallies` are each player's right answers and all their answers, where those are known."""
    kept_score = bool(recap.timeline and recap.timeline[-1].scores)
    return [*([_race(recap, charts)] if kept_score else []), _answers(recap, charts, tallies)]


def _mistaken(turn: AficionadoTurn) -> list[str]:
    return [author(tried) for tried in turn.attempts if tried.buzzed and not tried.correct]


def _race(recap: ScoreRecap, charts: Charts) -> Component:
    points = [{score.id: score.points for score in point.scores} for point in recap.timeline]
    names = charts.names({runner.id: runner.name for runner in recap.timeline[-1].scores})
    lines = [
        Series(
            name,
            seat_colour(place),
            [0, *(scores.get(runner, 0) for scores in points)],
            runner in charts.left,
        )
        for place, (runner, name) in enumerate(names.items(), 1)
    ]
    lines.sort(key=lambda line: (-line.values[-1], line.dimmed))
    title, step = charts.words("recap.aficionado.race"), charts.words("recap.aficionado.riddle")
    return charts.lines(title, step, lines)


def _answers(
    recap: ScoreRecap, charts: Charts, tallies: dict[str, tuple[int, int]] | None
) -> Component:
    """Each player's right answers: as a share of all that they gave, or as a count."""
    names = charts.names({player.id: player.name for player in recap.players})
    ranked = []
    for seat, player in enumerate(recap.players, 1):
        name, colour, left = names[player.id], seat_colour(seat), player.id in charts.left
        if tallies:
            right, total = tallies[player.id]
            meaning = charts.words("recap.aficionado.right", name=name, right=right, total=total)
            bar = Bar(name, colour, right / (total or 1), f"{right}/{total}", meaning, left)
        else:
            right = player.right_answers
            bar = Bar(name, colour, right, str(right), f"{name} {right}", left)
        ranked.append((-right, left, seat, bar))
    title = charts.words("recap.aficionado.accuracy")
    return charts.bars(title, [bar for *_, bar in sorted(ranked)])
