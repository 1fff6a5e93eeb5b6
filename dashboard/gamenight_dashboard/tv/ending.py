"""The end of a game. Its recap comes in a request of its own: see `page`."""

from collections.abc import Sequence

from dash import html

from gamenight.games.views import Result
from gamenight.sessions.views import PlayerState
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv.games import panel_of
from gamenight_dashboard.tv.panel import Scene
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.typography import Area, fitted, listed, plain


def scene(table: ShownTable, result: Result) -> Scene:
    said, detail = table.outcome(result), credit(table, result)
    large, small = Area(64, 6.2, 4.9), Area(64, 3.8, 3)
    if _names_winners(table, result):
        lines = [fitted(said, small, "", html.H2), fitted(detail, large, "loud")]
    else:
        lines = [fitted(said, large, "loud", html.H2), fitted(detail, small)]
    emblem = marks.icon(result.outcome)
    outcome = html.Div(
        [emblem, html.Div(lines, className="stack"), emblem],
        id="outcome",
        className=f"outcome row{' confetti' if result.winners else ''}",
    )
    tune = "finish" if result.winners else None
    return Scene("ending", [outcome], f"{said} {plain(detail)}", tune)


def credit(table: ShownTable, result: Result) -> Sequence[object]:
    """The winners, or the final score where everyone or nobody won."""
    if _names_winners(table, result):
        return listed([table.name(winner) for winner in result.winners], table.words("tv.and"))
    return panel_of(table).score(table)


def _names_winners(table: ShownTable, result: Result) -> bool:
    playing = {player.id for player in table.present if player.state is PlayerState.PLAYING}
    return bool(result.winners) and not (playing and playing <= set(result.winners))
