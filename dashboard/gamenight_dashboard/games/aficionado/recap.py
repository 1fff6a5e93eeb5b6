"""Aficionado's recap."""

from dash.development.base_component import Component

from gamenight.games.aficionado.views import AficionadoPlayerRecap, AficionadoRecap, ScoreRecap
from gamenight_dashboard.recap.charts import Bar, Charts, Series
from gamenight_dashboard.recap.quotes import Quote, quotes
from gamenight_dashboard.widgets.palette import seat_colour
from gamenight_dashboard.widgets.typography import listed

MOST_LINES = 8  # The leaders: no more can be told apart.
MOST_BARS = 12  # A full table. More have played only if some left.


def story(recap: AficionadoRecap, charts: Charts) -> list[Component]:
    unsolved = [Quote(t.solution, listed(t.parts, " · ")) for t in recap.turns if not t.winner]
    shown = unsolved or [Quote(charts.words("recap.aficionado.all_found"))]
    return [*figures(recap, charts), quotes(charts.words("recap.aficionado.unsolved"), shown)]


def figures(recap: ScoreRecap, charts: Charts, *, accuracy: bool = True) -> list[Component]:
    kept_score = bool(recap.timeline and recap.timeline[-1].scores)
    return [*([_race(recap, charts)] if kept_score else []), _answers(recap, charts, accuracy)]


def _race(recap: ScoreRecap, charts: Charts) -> Component:
    points = [{score.id: score.points for score in point.scores} for point in recap.timeline]
    seats = {player.id: seat for seat, player in enumerate(recap.players, 1)}
    lines = [
        Series(
            runner.name,
            seat_colour(seats.get(runner.id, place)),
            [0, *(scores.get(runner.id, 0) for scores in points)],
        )
        for place, runner in enumerate(recap.timeline[-1].scores, 1)
    ]
    lines.sort(key=lambda line: -line.values[-1])
    title, step = charts.words("recap.aficionado.race"), charts.words("recap.aficionado.riddle")
    return charts.lines(title, step, lines[:MOST_LINES])


def _answers(recap: ScoreRecap, charts: Charts, accuracy: bool) -> Component:
    """Each player's right answers: as a share of all that they gave, or as a count."""

    def bar(seat: int, player: AficionadoPlayerRecap) -> Bar:
        name, colour, right = player.name, seat_colour(seat), player.right_answers
        if not accuracy:
            return Bar(name, colour, right, str(right), f"{name} {right}")
        total = right + player.wrong_answers
        meaning = charts.words("recap.aficionado.right", name=name, right=right, total=total)
        return Bar(name, colour, right / (total or 1), f"{right}/{total}", meaning)

    best_first = sorted(enumerate(recap.players, 1), key=lambda seated: -seated[1].right_answers)
    bars = [bar(seat, player) for seat, player in best_first[:MOST_BARS]]
    return charts.bars(charts.words("recap.aficionado.accuracy"), bars)
