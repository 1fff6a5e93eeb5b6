"""The end of a night. Guests who tie share a step, and the ranks that they use up have none."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from gamenight.nights.views import Standing
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.tv import paging
from gamenight_dashboard.tv.night.extent import Extent
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.typography import Area, fitted, readable
from gamenight_dashboard.widgets.winners import has_scored, tally
from gamenight_dashboard.words import Words

STEPS, EASY_ROWS = 3, 3
# In rem. A plinth's height goes by its rank.
HEADING, CUP, GAP, WIDEST_STEP, NAME_COLUMN = 8, 5.5, 1, 30, 15
PLINTHS = {1: 10.4, 2: 8.4, 3: 6.8}
SMALLEST_LINE, LARGEST_LINE = 2.1, 6

Step = Sequence[Standing]


def steps(standings: Sequence[Standing]) -> list[Step]:
    """From the top. A crowd that scored nothing is not second, and leads nothing."""
    if not standings or not has_scored(standings[0]):
        return []
    few = len(standings) <= STEPS
    placed = [guest for guest in standings if guest.rank <= STEPS and (few or has_scored(guest))]
    return [list(tied) for _, tied in groupby(placed, lambda guest: guest.rank)]


def pages(
    placed: Sequence[Step], unsettled: str | None, room: Extent, words: Words
) -> list[paging.Leaf]:
    """`unsettled` tells of the games that may yet change it."""
    if not placed:
        return paging.numbered([partial(_nobody, unsettled, words)], words)
    width = (room.width + GAP) / len(placed) - GAP
    if max(map(len, placed)) == 1:
        width = min(width, WIDEST_STEP)
    above = Extent(width, room.height - HEADING - paging.FOOTER)
    shares = [paging.chunks(step, math.prod(_name_grid(_above(step, above)))) for step in placed]
    title = words("tv.night.champions", count=len(placed[0]))
    contents = [
        partial(
            _podium,
            (title, unsettled, room.width),
            [
                (share[page % len(share)], len(step))
                for share, step in zip(shares, placed, strict=True)
            ],
            above,
            words,
        )
        for page in range(max(map(len, shares)))
    ]
    return paging.numbered(contents, words)


def _above(step: Step, room: Extent) -> Extent:
    """The room for a step's names."""
    rank = step[0].rank
    return room.less(height=PLINTHS[rank] + CUP * (rank == 1) + GAP)


def _name_grid(room: Extent) -> tuple[int, int]:
    return max(int(room.width / NAME_COLUMN), 1), max(int(room.height / SMALLEST_LINE), 1)


def _nobody(unsettled: str | None, words: Words) -> Element:
    told = [
        html.H2(words("tv.night.thanks"), className="loud"),
        html.P(words("tv.night.no_winner")),
    ]
    note = html.P(unsettled, className="muted") if unsettled else None
    return html.Section([marks.icon("flag"), *told, note], className="no-podium card stack")


def _podium(
    heading: tuple[str, str | None, float],
    shown: Sequence[tuple[Step, int]],
    room: Extent,
    words: Words,
) -> Element:
    title, unsettled, width = heading
    titles = [fitted(title, Area(width, 5.4, 4.2), "loud", html.H2)]
    if unsettled:
        titles.append(fitted(words("tv.night.unsettled", tables=unsettled), Area(width, 2.4, 1.8)))
    stairs = [_step(guests, tied, room, words) for guests, tied in shown]
    return html.Section(
        [html.Div(titles, className="titles stack"), html.Ol(stairs)], className="podium confetti"
    )


def _step(guests: Step, tied: int, room: Extent, words: Words) -> Element:
    rank, room = guests[0].rank, _above(guests, room)
    most, down = _name_grid(room)
    columns = min(most, math.ceil(len(guests) / min(down, EASY_ROWS)))
    rows = math.ceil(len(guests) / columns)
    size = min(room.height / rows, LARGEST_LINE - 0.8 * (rank - 1)) / 1.3
    area = Area(room.width / columns - 1, min(room.height / rows, 2 * LARGEST_LINE), size)
    names = [readable(guest.label, area, tag=html.Li) for guest in guests]
    told = [tally(guests[0], words), words("tv.night.tied", count=tied) if tied > 1 else None]
    plinth = [
        html.Span(rank, className="rank"),
        fitted(" · ".join(filter(None, told)), Area(room.width - 1, 3.4, 1.7)),
    ]
    return html.Li(
        [
            marks.icon("cup") if rank == 1 else None,
            html.Ul(names, className="names", style={"--columns": columns}),
            html.Div(plinth, className="plinth stack", style={"height": f"{PLINTHS[rank]}rem"}),
        ],
        className=f"step step-{rank}",
        style={"width": f"{room.width:.1f}rem"},
    )
