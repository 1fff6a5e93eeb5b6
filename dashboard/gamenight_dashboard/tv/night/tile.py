"""One table on a night's TV. Lengths are in ems of the tile's type, as night.css has them."""

import math
from collections.abc import Sequence

from gamenight.games.views import TableScore
from gamenight.sessions.views import Status
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import game_name, outcome
from gamenight_dashboard.tv import invitation
from gamenight_dashboard.tv.night.briefs import Brief
from gamenight_dashboard.tv.night.extent import Extent, grid
from gamenight_dashboard.widgets import marks, names
from gamenight_dashboard.widgets.palette import COLOURS, seat_colour, seat_style
from gamenight_dashboard.widgets.typography import (
    READABLE,
    Area,
    ems,
    fitted,
    one_line,
    readable,
)
from gamenight_dashboard.words import Words

HEADING, LINE, PADDING = 1.8, 1.3, 0.5
# In rem.
SMALLEST_TYPE, LARGEST_TYPE, SMALLEST_QR, NAME_COLUMN = 1.25, 3, 10, 9.5
MEMBERS_COLUMN = 14


def tile(table: Brief, cell: Extent, words: Words, origin: str) -> Element:
    row, size, inner = table.row, _size(cell), _inner(cell)
    inviting = row.status is Status.LOBBY and row.round is None and not row.locked
    code = row.code if inviting else None
    title = row.name or game_name(row.game, words)
    badge, taken = (marks.icon("cup"), 1.8) if table.winners else (None, 0)
    if code:
        badge, taken = html.Span(code, className="code"), 5.2
    heading = [one_line(title, inner.width - taken * size, 1.3 * size, tag=html.H2), badge]
    beside = None
    if code and (side := min(inner.height, 0.45 * inner.width)) >= SMALLEST_QR:
        image = invitation.qr_code(invitation.WayIn(code, row.id, origin), words)
        beside, inner = html.Div(image, style={"width": f"{side:.1f}rem"}), inner.less(side + 1)
    lines: list[Element] = []
    if state := _state(table, words):
        icon = marks.icon("pause") if row.status is Status.PAUSED else None
        said = fitted(state, Area(inner.width - (1.5 * size if icon else 0), LINE * size, size))
        lines.append(html.Div([icon, said], className="state row"))
        inner = inner.less(height=LINE * size)
    if row.status is Status.LOBBY:
        lines.append(_seats(table.guests, inner, size, words))
    else:
        lines += _game(table, inner, size, words)
    return html.Section(
        [
            html.Div(heading, className="heading row"),
            html.Div([html.Div(lines, className="lines"), beside], className="inside row"),
        ],
        className=f"tile card {row.status}{' won' if table.winners else ''}",
        style={"fontSize": f"{size}rem"} | seat_style(table.place),
        key=row.id,
    )


def seats_in(cell: Extent) -> int:
    """How many guests a round's table can name in its lobby."""
    return math.prod(_name_grid(_inner(cell)))


def _size(cell: Extent) -> float:
    return round(min(max(min(cell.width / 11, cell.height / 11), SMALLEST_TYPE), LARGEST_TYPE), 2)


def _inner(cell: Extent) -> Extent:
    return cell.less(2 * PADDING * _size(cell), (HEADING + PADDING) * _size(cell))


def _state(table: Brief, words: Words) -> str | None:
    row = table.row
    if row.result:
        return outcome(row.result, words)
    if row.status is Status.PAUSED:
        return words("status.paused")
    if row.round is not None and row.start_refusal == "too_few_players":
        return words("tv.night.short")
    if table.own_game and row.name:
        return game_name(row.game, words)
    return None


def _name_grid(room: Extent) -> tuple[int, int]:
    """The most columns and rows of names that stay readable."""
    return max(int(room.width / NAME_COLUMN), 1), int(room.height / (SMALLEST_TYPE * LINE))


def _seats(guests: Sequence[str], room: Extent, size: float, words: Words) -> Element:
    if not guests:
        return html.P(words("tv.nobody_yet"), className="muted")
    columns, rows = _name_grid(room)
    shown = sorted(guests, key=names.alphabetical)
    if len(shown) > columns * rows:
        kept = columns * rows - 1
        shown = [*shown[:kept], words("tv.more", count=len(shown) - kept)]
    columns = min(columns, math.ceil(len(shown) * LINE * size / room.height))
    rows = math.ceil(len(shown) / columns)
    size = min(1.3 * size, room.height / rows / LINE)
    area = Area(room.width / columns - 0.5, room.height / rows, size)
    places = [readable(name, area, tag=html.Li) for name in shown]
    return html.Ul(places, className="seated", style=grid(columns, rows))


def _game(table: Brief, room: Extent, size: float, words: Words) -> list[Element]:
    """Its winners come first. A game whose scores name nobody also says who plays it."""
    scores, lines = table.scores, int(room.height / (LINE * size))
    tracks = [score for score in scores if f"tv.track.{score.id}" in words]
    if not tracks:
        scores = sorted(scores, key=lambda score: -score.points)
    named = table.winners or (table.guests if tracks or not scores else [])
    for_names = max(lines - len(scores), min(len(named), 2, lines - 2)) if named else 0
    lines -= for_names
    kept = len(scores) if len(scores) <= lines else lines - 1
    spare = room.height - (for_names + min(len(scores), lines)) * LINE * size
    each = Extent(room.width, spare / max(kept, 1))
    shown = [_side(table, score, each, size, words) for score in scores[:kept]]
    if kept < len(scores):
        shown.append(_others(scores, kept, room.width, size, words))
    if not for_names:
        return shown
    area = Area(room.width, for_names * LINE * size, size * (1.3 if table.winners else 1))
    if table.winners:
        return [fitted(names.roll_within(named, area, words), area, "winners loud"), *shown]
    return [*shown, fitted(names.roll_within(named, area, words), area, "players muted")]


def _others(
    scores: Sequence[TableScore], kept: int, width: float, size: float, words: Words
) -> Element:
    """Whoever leads must not seem to, if they are only level with someone left out."""
    level = sum(score.points == scores[0].points for score in scores)
    if level > kept and scores[0].points:
        told = words("tv.night.level", count=len(scores) - kept, level=level)
    else:
        told = words("tv.more", count=len(scores) - kept)
    return one_line(told, width, max(0.85 * size, READABLE), "more")


def _side(table: Brief, score: TableScore, spare: Extent, size: float, words: Words) -> Element:
    """A team's players go under its meter, else beside its name, else in its name's place."""
    name, width = words.get(f"tv.track.{score.id}") or score.name, spare.width - 3.8 * size
    if not score.members:
        return _meter(table, score, [one_line(name, width, size)], words)
    if spare.height >= LINE * READABLE:
        meter = _meter(table, score, [one_line(name, width, size)], words)
        under = _members(score, spare.less(0.6 * size), size, words)
        return html.Div([meter, under], className="side", key=score.id)
    for_name = min(ems(name) * size, 0.4 * width)
    line = Extent(width, LINE * size)
    if (beside := line.less(for_name + 0.6 * size)).width < MEMBERS_COLUMN:
        return _meter(table, score, [_members(score, line, size, words)], words)
    named = [one_line(name, for_name, size), _members(score, beside, size, words)]
    return _meter(table, score, named, words)


def _members(team: TableScore, room: Extent, size: float, words: Words) -> Element:
    # A name that is wider than a line breaks where the browser likes, and may take one more.
    unbroken = room.width / (max(map(ems, team.members)) + 1)
    area = Area(room.width, room.height, max(min(0.85 * size, unbroken), READABLE))
    return fitted(names.roll_within(team.members, area, words), area, "members")


def _meter(table: Brief, score: TableScore, who: list[Element], words: Words) -> Element:
    """At its goal or past it, a flag takes the goal's place."""
    points, goal = score.points, score.goal
    figure: list[Element | str] = [f"{points}/{goal}" if goal else str(points)]
    if goal and points >= goal:
        figure = [marks.icon("flag", words("tv.arrived")), str(points)]
    colour = COLOURS.get(score.id) or seat_colour(table.scores.index(score) + 1)
    return html.Div(
        [*who, html.Span(figure, className="figure row")],
        className=f"meter row{' left' if score.left else ''}",
        style={"--filled": marks.share(points, goal) if goal else "0%", "--seat": colour},
        key=score.id,
    )
