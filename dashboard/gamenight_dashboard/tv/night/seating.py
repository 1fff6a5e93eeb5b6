"""Who sits where: table by table if that is one page, and else guest by guest, from A to Z."""

import math
from collections.abc import Sequence
from functools import partial

from gamenight.nights.views import Overview, TableRow
from gamenight.sessions.views import Status
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import game_name
from gamenight_dashboard.tv import paging
from gamenight_dashboard.tv.night import tables, tile
from gamenight_dashboard.tv.night.briefs import briefs
from gamenight_dashboard.tv.night.extent import Extent, grid
from gamenight_dashboard.widgets import names
from gamenight_dashboard.widgets.palette import seat_style
from gamenight_dashboard.widgets.typography import Area, fitted, one_line
from gamenight_dashboard.words import Words

COLUMNS, ROW, HEADING, PADDING, GAP = 3, 2.2, 3.8, 1, 1.6
TABLE_NAME, TYPE = 7.4, 1.6

# A guest's label, their table's name, and its place on the grid.
Entry = tuple[str, str, int]


def pages(
    night: Overview, rows: Sequence[TableRow], room: Extent, words: Words, origin: str
) -> list[paging.Leaf]:
    shown = briefs(night, rows, words)
    seated = [t for t in shown if t.row.round is not None and t.row.status is Status.LOBBY]
    across, down, cell = tables.layout(len(shown), room)
    fullest = max((len(table.guests) for table in seated), default=0)
    if not fullest or (len(shown) <= across * down and fullest <= tile.seats_in(cell)):
        return tables.pages(night, rows, room, words, origin)
    entries = [
        (guest, table.row.name or game_name(table.row.game, words), table.place)
        for table in seated
        for guest in table.guests
    ]
    entries.sort(key=lambda entry: names.alphabetical(entry[0]))
    inner = room.less(2 * PADDING, 2 * PADDING + HEADING + paging.FOOTER)
    chunks = paging.chunks(entries, COLUMNS * int(inner.height / ROW))
    contents = [partial(_directory, chunk, inner, words) for chunk in chunks]
    ids = {table.row.id for table in seated}
    others = [table for table in shown if table.row.id not in ids]
    extra = tables.contents(others, room, words, origin, paged=True) if others else []
    return paging.numbered([*contents, *extra], words)


def _directory(entries: Sequence[Entry], room: Extent, words: Words) -> Element:
    width = room.cell(COLUMNS, 1, GAP).width - TABLE_NAME - 0.8
    lines = [
        html.Li(
            [one_line(guest, width, TYPE), one_line(table, TABLE_NAME - 0.8, 1.5, "at")],
            className="entry row",
            style=seat_style(place),
        )
        for guest, table, place in entries
    ]
    span = words.rich("tv.night.from_to", first=entries[0][0], last=entries[-1][0])
    rows = math.ceil(len(entries) / COLUMNS)
    return html.Section(
        [
            fitted(span, Area(room.width, HEADING - 0.6, 2.5), "loud", html.H2),
            html.Ul(lines, style=grid(COLUMNS, rows)),
        ],
        className="directory card",
    )
