"""A night on the TV: its tables at a glance, and the standings."""

import math
from collections.abc import Sequence

from dash import html
from dash.development.base_component import Component
from msgspec import convert

from gamenight.nights.views import Standing
from gamenight.sessions.views import Status
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv import invitation
from gamenight_dashboard.tv.header import header
from gamenight_dashboard.tv.panel import Scene
from gamenight_dashboard.tv.tile import Extent, tile
from gamenight_dashboard.widgets import marks, names
from gamenight_dashboard.widgets.typography import Area, fitted
from gamenight_dashboard.words import Words

# In rem, as night.css draws the tables.
WIDTH, HEIGHT, GAP = 68.2, 46, 0.8
MOST_COLUMNS = 4
FILLED_UP_TO = 6
MOST_GUESTS = 12


def scene(night: Json, words: Words, origin: str) -> Scene:
    tables = [ShownTable(view, words) for view in on_show(night["tables"])]
    columns, rows = _grid(len(tables))
    tiles: list[Component] = [tile(table, _extent(columns, rows), origin) for table in tables]
    says = words("tv.night.tables", count=sum(not table.view.result for table in tables))
    unseen = len(_latest(night["tables"])) - len(tables)
    invite = None
    if any(invitation.open_code(table) for table in tables):
        invite = html.Div(invitation.where(words, origin), className="invite row")
    blocks = [
        header(night["name"], words("tv.night.unseen", count=unseen) if unseen else None, invite),
        _standings(convert(night["standings"], list[Standing]), words),
        *(tiles or [html.Div(words("tv.night.no_tables"), className="no-tables card stack")]),
    ]
    return Scene("night", blocks, says, style={"--columns": columns, "--rows": rows})


def on_show(tables: Sequence[Json]) -> list[Json]:
    """Every unfinished table, and the latest finished ones while there is room.

    A rematch takes the place of the game before it, so a table stays where its players saw it.
    """
    places: dict[str, int] = {}
    for place, table in enumerate(tables):
        places[table["rematch"]] = places.setdefault(table["id"], place)
    latest = _latest(tables)
    live = [table for table in latest if table["status"] != Status.FINISHED]
    over = [table for table in reversed(latest) if table["status"] == Status.FINISHED]
    shown = live + over[: max(FILLED_UP_TO - len(live), 0)]
    return sorted(shown, key=lambda table: places[table["id"]])


def _latest(tables: Sequence[Json]) -> list[Json]:
    known = {table["id"] for table in tables}
    return [table for table in tables if table["rematch"] not in known]


def _extent(columns: int, rows: int) -> Extent:
    return Extent((WIDTH + GAP) / columns - GAP, (HEIGHT + GAP) / rows - GAP)


def _grid(tables: int) -> tuple[int, int]:
    """The columns and rows that give a table the largest type."""
    grids = [(n, max(math.ceil(tables / n), 1)) for n in range(1, MOST_COLUMNS + 1)]
    best = max(grids, key=lambda grid: _extent(*grid).size)
    return grids[-1] if _extent(*best).brief else best


def _standings(standings: Sequence[Standing], words: Words) -> html.Section:
    title = html.H2([marks.icon("cup"), words("tv.night.standings")], className="row loud")
    if not standings:
        nothing = html.P(words("tv.night.no_standings"), className="muted")
        return html.Section([title, nothing], className="standings card")
    scores = [(guest.wins, guest.points) for guest in standings]
    labels = names.labels({str(n): guest.name for n, guest in enumerate(standings)}, (), words)
    # The last row's room goes to saying how many are left out.
    room = MOST_GUESTS - (len(standings) > MOST_GUESTS)
    rows = [
        _standing(scores.index(scores[place]) + 1, labels[str(place)], guest)
        for place, guest in enumerate(standings[:room])
    ]
    unseen = len(standings) - len(rows)
    more = html.P(words("tv.more", count=unseen), className="more") if unseen else None
    heads = [html.Th(words(f"tv.night.{head}")) for head in ("rank", "guest", "wins", "points")]
    table = html.Table([html.Thead(html.Tr(heads)), html.Tbody(rows)])
    return html.Section([title, table, more], className="standings card")


def _standing(rank: int, label: str, guest: Standing) -> html.Tr:
    name = html.Th(fitted(label, Area(11, 2.9, 1.7)), scope="row")
    leads = rank == 1 and (guest.wins or guest.points)
    cells = [html.Td(rank), name, html.Td(guest.wins), html.Td(guest.points)]
    return html.Tr(cells, className="first" if leads else "")
