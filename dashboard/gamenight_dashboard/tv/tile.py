"""One table on a night's TV."""

from collections.abc import Sequence
from typing import NamedTuple

from dash import html
from dash.development.base_component import Component

from gamenight.sessions.views import Status
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv import ending, invitation
from gamenight_dashboard.tv.games import panel_of
from gamenight_dashboard.widgets.clock import stopped_at
from gamenight_dashboard.widgets.typography import Area, fitted, plain, type_size

# In ems of its type, what a tile needs for its name, its state and three meters.
EMS_WIDE, EMS_HIGH = 16, 10
# Sizes of type, in rem, from which a tile has meters, a QR code, and a headline.
SMALLEST_TYPE, SCANNABLE_TYPE, AMPLE_TYPE = 1, 1.4, 1.6
# A tie names fewer of its players sooner than shrink to less than this share of the type.
MOST_TIED, LEGIBLE = 6, 0.75


class Extent(NamedTuple):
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


def tile(table: ShownTable, extent: Extent, origin: str) -> html.Section:
    view, size = table.view, extent.size
    if extent.brief:
        size = min(extent.height / 2.8, 1.3)
    elif size > AMPLE_TYPE:
        size = max(AMPLE_TYPE, 0.77 * size)  # Leaves room to say what is happening.
    inner = Extent(extent.width - 1.6 * size, extent.height - 1.2 * size)
    beside = None
    inviting = view.status is Status.LOBBY and invitation.open_code(table)
    if inviting and extent.size >= SCANNABLE_TYPE:
        side = min(inner.height, 0.42 * inner.width)
        beside = html.Div(invitation.qr_code(table, origin), style={"width": f"{side:.1f}rem"})
        inner = Extent(inner.width - side - 1, inner.height)
    lines = _heading(table, inner.width, size, extent.brief)
    if not extent.brief:
        lines += _body(table, Area(inner.width, extent.height - EMS_HIGH * size, 1.15 * size), size)
    return html.Section(
        [html.Div(lines, className="lines"), beside],
        id=f"tile-{view.watch_id}",
        className=f"tile card row{' brief' if extent.brief else ''}",
        style={"--tile": f"{size:.2f}rem"},
    )


def _heading(table: ShownTable, width: float, size: float, brief: bool) -> list[Component]:
    code = None if table.view.result else invitation.open_code(table)
    tall = size * (1.1 if brief else 1.45)
    name = Area(width - (5.8 * size if code else 0), 1.26 * tall, tall)
    top = [
        fitted(table.title, name, "loud", html.H2),
        html.Span(code, className="code") if code else None,
    ]
    line = Area(width, 1.3 * size, size)
    for most_names in range(MOST_TIED, 0, -1):
        state = _state(table, brief, most_names)
        if type_size(plain(state), line) >= LEGIBLE * size:
            break
    return [html.Div(top, className="heading row"), fitted(state, line, "muted")]


def _state(table: ShownTable, brief: bool, most_names: int) -> Sequence[object]:
    view, words = table.view, table.words
    if view.result:
        credit = ending.credit(table, view.result, most_names)
        return [table.outcome(view.result), *([" · ", *credit] if credit else [])]
    if brief and view.status is Status.PLAYING:
        return panel_of(table).score(table, most_names)
    status = words(f"status.{view.status}")
    if view.status is Status.PAUSED and view.remaining_seconds:
        status = words("tv.night.paused", time=stopped_at(view.remaining_seconds))
    if brief and view.status is Status.PAUSED:
        return [f"{status} · ", *panel_of(table).score(table, most_names)]
    return [f"{table.game_name} · {status}" if view.name else status]


def _body(table: ShownTable, spare: Area, size: float) -> list[Component]:
    view, game = table.view, panel_of(table)
    if not view.board:
        return [html.Div(table.faces(), className="glance")]
    glance = html.Div(game.glance(table, size), className="glance")
    if view.status is Status.PLAYING and spare.height >= 1.5 * size:
        return [fitted(game.headline(table), spare), glance]
    return [glance]
