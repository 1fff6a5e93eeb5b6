"""The panels of a game that this dashboard does not know: only what every game has."""

from dash import html
from dash.development.base_component import Component

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.panels.contract import Scene
from gamenight_dashboard.panels.table import Table
from gamenight_dashboard.recap.charts import Charts
from gamenight_dashboard.widgets.clock import clock
from gamenight_dashboard.widgets.typography import Area, fitted, listed


def scene(table: Table) -> Scene:
    says = table.words("tv.unknown_game")
    names = listed([player.name for player in table.present], " · ")
    shown = [
        fitted(says, Area(80, 10, 4.5), "loud", html.H2),
        fitted(names, Area(80, 14, 3)),
        clock(table.view.deadline),
    ]
    return Scene("plain", [html.Div(shown, className="stack")], says)


def glance(table: Table, size: float) -> list[Component]:
    return [table.faces()]


def headline(table: Table) -> list[object]:
    return []


def score(table: Table) -> list[object]:
    return [table.words("tv.players", count=len(table.present))]


def recap(reply: Json, charts: Charts) -> list[Component]:
    return []
