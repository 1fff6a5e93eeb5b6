"""Aficionado's recap."""

from gamenight.games.aficionado.views import AficionadoRecap, ScoreRecap
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.recap.charts import Bar, Charts, Series
from gamenight_dashboard.recap.quotes import Quote, quotes
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets.palette import seat_colour
from gamenight_dashboard.widgets.typography import listed


def story(recap: AficionadoRecap, charts: Charts) -> list[Element]:
    language = charts.cards_language
    unsolved = [
        Quote(turn.solution, html.Span(listed(turn.parts, " · "), lang=language), language)
        for turn in recap.turns
        if not turn.winner
    ]
    shown = unsolved or [Quote(charts.words("recap.aficionado.all_found"))]
    return [
        *figures(recap, charts, accuracy=True),
        quotes(charts.words("recap.aficionado.unsolved"), shown),
    ]


def figures(recap: ScoreRecap, charts: Charts, accuracy: bool = False) -> list[Element]:
    kept_score = bool(recap.timeline and recap.timeline[-1].scores)
    return [*([_race(recap, charts)] if kept_score else []), _answers(recap, charts, accuracy)]


def score(table: ShownTable) -> list[object]:
    """Everyone's points, the most first. The informal game has only its players."""
    ranked = sorted(table.board.scores, key=lambda side: -side.points)
    if not ranked:
        return listed([table.label(player) for player in table.players], " · ")
    sides = (
        table.words.rich("recap.aficionado.points", name=table.label(side.id), points=side.points)
        for side in ranked
    )
    return [piece for side in sides for piece in (" · ", *side)][1:]


def _race(recap: ScoreRecap, charts: Charts) -> Element:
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


def _answers(recap: ScoreRecap, charts: Charts, accuracy: bool) -> Element:
    """Each player's right answers: as a share of all that they gave, or as a count."""
    names = charts.names({player.id: player.name for player in recap.players})
    ranked = []
    for seat, player in enumerate(recap.players, 1):
        name, colour, left = names[player.id], seat_colour(seat), player.id in charts.left
        right, total = player.right_answers, player.right_answers + player.wrong_answers
        if accuracy:
            meaning = charts.words("recap.aficionado.right", name=name, right=right, total=total)
            bar = Bar(name, colour, right / (total or 1), f"{right}/{total}", meaning, left)
        else:
            bar = Bar(name, colour, right, str(right), f"{name} {right}", left)
        ranked.append((-right, left, seat, bar))
    title = charts.words("recap.aficionado.accuracy")
    return charts.bars(title, [bar for *_, bar in sorted(ranked)])
