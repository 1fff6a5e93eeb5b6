"""The guests, as they come in."""

from collections.abc import Sequence
from functools import partial
from zlib import crc32

from gamenight.nights.views import GuestRow, Overview
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.tv import paging
from gamenight_dashboard.tv.night.extent import Extent, grid
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.typography import Area, fitted, one_line, readable
from gamenight_dashboard.words import Words

HEADING, GAP = 4.4, 0.7
# The least width and the height of a guest's place: the first that holds everyone, or the last.
PLACES = (Extent(24, 5.6), Extent(13.6, 4), Extent(12.6, 2.7))


def count(night: Overview, words: Words) -> str:
    here = len(_here(night))
    return words("tv.night.guests", count=here) if here else words("tv.nobody_yet")


def pages(night: Overview, room: Extent, words: Words) -> list[paging.Leaf]:
    here, room = _here(night), room.less(height=HEADING + paging.FOOTER)
    for place in PLACES:
        columns = int((room.width + GAP) / (place.width + GAP))
        rows = int((room.height + GAP) / (place.height + GAP))
        if columns * rows >= len(here):
            break
    cell = Extent(room.cell(columns, rows, GAP).width, place.height)
    chunks = paging.chunks([(guest.id, guest.label) for guest in here], columns * rows)
    # Whoever has just come should not have to wait for their page.
    came = [guest.label for guest in here if guest.claimed]
    latest = words("tv.night.latest", name=came[-1]) if came and len(chunks) > 1 else None
    heading = (count(night, words), latest, room.width)
    contents = [partial(_arrivals, heading, chunk, columns, rows, cell) for chunk in chunks]
    return paging.numbered(contents, words)


def _here(night: Overview) -> list[GuestRow]:
    """Last week's guests rest until they come."""
    return [guest for guest in night.guests if not guest.resting]


def _arrivals(
    heading: tuple[str, str | None, float],
    guests: Sequence[tuple[str, str]],
    columns: int,
    rows: int,
    cell: Extent,
) -> Element:
    title, latest, width = heading
    titles = [fitted(title, Area(width * (0.48 if latest else 1), 3.6, 2.8), "", html.H2)]
    if latest:
        titles.append(readable(latest, Area(width * 0.48, 3.6, 2), "loud latest"))
    size = min(cell.height * 0.58, 2.8)
    places = [
        html.Li(
            [
                marks.avatar(label, crc32(id.encode())),
                one_line(label, cell.width - 2.5 * size, size),
            ],
            className="guest card row",
            key=id,
        )
        for id, label in guests
    ]
    style = grid(columns, rows) | {"--place": f"{cell.height}rem", "fontSize": f"{size:.2f}rem"}
    return html.Section(
        [html.Div(titles, className="titles row"), html.Ul(places, className="cells", style=style)],
        className="guests",
    )
