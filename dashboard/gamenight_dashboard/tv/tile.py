"""One table on a night's TV."""

from collections.abc import Sequence
from typing import NamedTuple

from dash import html
from dash.development.base_component import Component

from gamenight.sessions.views import Status
from gamenight_dashboard.panels.registry import panels
from gamenight_dashboard.panels.table import Table
from gamenight_dashboard.tv import ending, joining
from gamenight_dashboard.widgets.fitting import Box, fitted

# In ems of its type, what a tile needs for its name, its state and three meters.
EMS_WIDE, EMS_HIGH = 16, 10
SMALLEST_TYPE = 1


class Room(NamedTuple):
    """A tile's width and height, in rem."""

    width: float
    height: float

    @property
    def size(self) -> float:
        return round(min(self.width / EMS_WIDE, self.height / EMS_HIGH), 2)

    @property
    def brief(self) -> bool:
        """Too small for meters: it gets two lines of text."""
        return self.size < SMALLEST_TYPE


def tile(table: Table, room: Room, origin: str) -> html.Section:
    view = table.view
    size = min(room.height / 2.8, 1.3) if room.brief else room.size
    width = room.width - 1.6 * size
    tall = 1.1 if room.brief else 1.45
    code = None if view.result else joining.open_code(table)
    name = Box(width - 5.5 * size, 1.26 * tall * size, tall * size)
    top = [
        fitted(view.name or table.game_name, name, "loud", html.H2),
        html.Span(code, className="code") if code else None,
    ]
    shown: list[Component] = [
        html.Div(top, className="heading row"),
        fitted(_state(table, room.brief), Box(width, 1.3 * size, size), "muted"),
    ]
    if not room.brief:
        spare = room.height - EMS_HIGH * size
        if view.status is Status.PLAYING and spare >= 1.5 * size:
            now = panels(view.game).headline(table)
            shown.append(fitted(now, Box(width, spare, 1.15 * size), "headline"))
        shown.append(html.Div(_glance(table, size, origin), className="glance"))
    return html.Section(
        shown,
        id=f"tile-{view.watch_id}",
        className=f"tile card{' brief' if room.brief else ''}",
        style={"--tile": f"{size:.2f}rem"},
    )


def _state(table: Table, brief: bool) -> Sequence[object]:
    view = table.view
    if view.result:
        return [f"{ending.title(table, view.result)} ", *ending.credit(table, view.result)]
    if brief and view.status is Status.PLAYING:
        return panels(view.game).score(table)
    state = [
        table.words(f"status.{view.status}"),
        table.words("tv.players", count=len(table.present)),
    ]
    return [" · ".join([table.game_name, state[0]] if view.name else state)]


def _glance(table: Table, size: float, origin: str) -> Sequence[Component]:
    if table.view.board:
        return panels(table.view.game).glance(table, size)
    joinable = joining.open_code(table) and not table.view.result
    code = joining.qr_code(table, origin) if joinable else None
    return [html.Div([code, table.faces()], className="welcome row")]
