"""The grid of a night's tables."""

from collections.abc import Sequence
from functools import partial

from gamenight.nights.views import Overview, TableRow
from gamenight.sessions.views import Status
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.tv import paging
from gamenight_dashboard.tv.night import tile
from gamenight_dashboard.tv.night.briefs import Brief, briefs
from gamenight_dashboard.tv.night.extent import Extent, grid
from gamenight_dashboard.words import Words

GAP = 0.8
# Columns and rows: the first that holds every table, or else pages of the last.
GRIDS = ((1, 1), (2, 1), (2, 2), (3, 2), (4, 2), (4, 3))


def on_show(night: Overview) -> list[TableRow]:
    """The round's tables, then the others. A rematch takes the place of the game before it."""
    places: dict[str | None, int] = {}
    for place, row in enumerate(night.tables):
        places[row.rematch] = places.setdefault(row.id, place)
    known, now = {row.id for row in night.tables}, night.round
    number = now.number if now else None

    def is_news(row: TableRow) -> bool:
        if row.status is not Status.FINISHED or row.round == number:
            return True
        return row.round is None and not (now and now.status == "seated")

    shown = [row for row in night.tables if row.rematch not in known and is_news(row)]
    return sorted(shown, key=lambda row: (row.round != number, places[row.id]))


def pages(
    night: Overview, rows: Sequence[TableRow], room: Extent, words: Words, origin: str
) -> list[paging.Leaf]:
    return paging.numbered(contents(briefs(night, rows, words), room, words, origin), words)


def contents(
    tables: Sequence[Brief], room: Extent, words: Words, origin: str, paged: bool = False
) -> list[partial[Element]]:
    """`paged` if there are other pages than these."""
    columns, rows, cell = layout(len(tables), room, paged)
    return [
        partial(_tables, chunk, columns, rows, cell, words, origin)
        for chunk in paging.chunks(tables, columns * rows)
    ]


def layout(count: int, room: Extent, paged: bool = False) -> tuple[int, int, Extent]:
    """Columns, rows, and the room of one table."""
    columns, rows = next((grid for grid in GRIDS if grid[0] * grid[1] >= count), GRIDS[-1])
    if paged or count > columns * rows:
        room = room.less(height=paging.FOOTER)
    return columns, rows, room.cell(columns, rows, GAP)


def _tables(
    tables: Sequence[Brief], columns: int, rows: int, cell: Extent, words: Words, origin: str
) -> Element:
    if not tables:
        return html.Div(words("tv.night.no_tables"), className="no-tables card stack")
    tiles = [tile.tile(table, cell, words, origin) for table in tables]
    return html.Div(tiles, className="cells", style=grid(columns, rows))
