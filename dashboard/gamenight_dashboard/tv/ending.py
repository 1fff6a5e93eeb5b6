"""The end of a game. Its recap comes in a request of its own: see `page`."""

from collections.abc import Sequence

from dash import html

from gamenight.games.views import Result
from gamenight_dashboard.panels.contract import Scene
from gamenight_dashboard.panels.registry import panels
from gamenight_dashboard.panels.table import Table
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.fitting import Box, fitted, listed, plain


def scene(table: Table, result: Result) -> Scene:
    said, detail = title(table, result), credit(table, result)
    lines = [fitted(said, Box(64, 6, 4.8), "loud", html.H2), fitted(detail, Box(64, 4, 3))]
    emblem = marks.icon(result.outcome)
    outcome = html.Div(
        [emblem, html.Div(lines, className="stack"), emblem],
        id="outcome",
        className=f"outcome row{' confetti' if result.winners else ''}",
    )
    tune = "finish" if result.winners else None
    return Scene("ending", [outcome], f"{said} {plain(detail)}", tune)


def title(table: Table, result: Result) -> str:
    key = f"outcome.{result.outcome}"
    return table.words(key if key in table.words else "status.finished")


def credit(table: Table, result: Result) -> Sequence[object]:
    """The winners, or the final score where everyone or nobody won."""
    if result.winners and set(result.winners) != {player.id for player in table.present}:
        return listed([table.name(winner) for winner in result.winners], table.words("tv.and"))
    return panels(table.view.game).score(table) if table.view.board else []
