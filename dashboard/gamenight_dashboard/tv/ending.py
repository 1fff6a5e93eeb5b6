"""The end of a game. Its recap comes in a request of its own: see `recap`."""

from collections.abc import Sequence

from gamenight.games.views import Result
from gamenight_dashboard import html
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv.games import panel_of
from gamenight_dashboard.tv.panel import MOST_NAMES, Scene
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.typography import Area, fitted, plain

WIDTH = 69  # In rem, between the emblems.


def scene(table: ShownTable, result: Result) -> Scene:
    said, detail = table.outcome(result), _credit(table, result)
    if result.winners and panel_of(table).together:
        lines = [
            fitted(said, Area(WIDTH, 5, 4), "loud", html.H2),
            fitted(detail, Area(WIDTH, 2.7, 2.1)),
            fitted(table.roll(result.winners, MOST_NAMES), Area(WIDTH, 3.1, 1.9)),
        ]
    elif result.winners:
        lines = [
            fitted(said, Area(WIDTH, 3.8, 3), "", html.H2),
            fitted(detail, Area(WIDTH, 6.2, 4.9), "loud"),
        ]
    else:
        lines = [
            fitted(said, Area(WIDTH, 5.6, 4.4), "loud", html.H2),
            fitted(detail, Area(WIDTH, 5, 3)),
        ]
    emblem = marks.icon(result.outcome)
    outcome = html.Div(
        [emblem, html.Div(lines, className="stack"), emblem],
        id="outcome",
        className=f"outcome row{' confetti' if result.winners else ''}",
    )
    tune = "finish" if result.winners else None
    return Scene("ending", [outcome], " ".join(map(plain, lines)), tune)


def _credit(table: ShownTable, result: Result) -> Sequence[object]:
    """The winners, or the final score where nobody won or all played together."""
    game = panel_of(table)
    if game.together or not result.winners:
        return game.score(table)
    winners = table.roll(result.winners, MOST_NAMES)
    return table.words.rich("tv.shared", names=winners) if len(result.winners) > 1 else [winners]
