"""The list of a table's players, with their order, their teams and who is a child."""

from gamenight.sessions import teams
from gamenight.sessions.views import PlayerView
from gamenight_dashboard import html
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import Call, call
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import (
    Node,
    badge,
    button,
    card,
    chip,
    note,
    present,
    row,
)
from gamenight_dashboard.console.parts import bots, presence
from gamenight_dashboard.console.parts.games import panel_of
from gamenight_dashboard.console.parts.seat_form import making_teams, seat_form, seat_path
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets.marks import DECORATIVE
from gamenight_dashboard.widgets.palette import seat_style

FEWEST_TEAMS = 2


def seat_list(console: Console, table: ShownTable) -> Node:
    words, away = table.words, presence.away(console, table)
    players = sorted(table.view.players, key=lambda player: player.seat)
    seats = html.Ol([_seat(table, each, each.id in away) for each in players], className="seats")
    return card(
        words("console.seats.title", count=len(table.present)),
        seats if players else note(words("console.seats.empty")),
        note(words("console.seats.teams")) if players and making_teams(table) else None,
        bots.offer(table),
    )


def _seat(table: ShownTable, player: PlayerView, is_away: bool) -> Element:
    words, name = table.words, player.name
    in_lobby, left = table.view.status == "lobby", player.state == "left"
    editing = intents.dialog(call(seat_form, session=table.id, player=player.id))
    label = words("console.seats.edit", name=name)
    edit = not (player.bot and left) and button(
        "⋯", editing, "round", aria_label=label, title=label
    )
    away = presence.mark(words) if is_away else None
    who = row(html.Bdi(name, className="name"), *_badges(table, player), away, kind="who")
    robot = html.Span(className="token avatar robot", **DECORATIVE)
    marks = [*_child_chip(table, player), *([] if left else _team_chips(table, player))]
    parts = [
        robot if player.bot else html.Span(player.seat, className="token"),
        who,
        row(*(_steps(table, player) if in_lobby else ()), edit, kind="seat-tools"),
        row(*marks, kind="marks") if marks else None,
    ]
    return html.Li(
        present(parts),
        id=f"seat-{player.id}",
        className=f"seat {player.state}",
        style=seat_style(player.seat),
    )


def _badges(table: ShownTable, player: PlayerView) -> list[Node]:
    words, state = table.words, f"console.seats.{player.state}"
    in_play = table.view.status in ("playing", "paused") and player.state != "left"
    role = panel_of(table.view.game).role(table, player) if in_play else None
    is_child = player.child and not _marking_children(table)
    in_team = player.team and not making_teams(table)
    return [
        badge(words("seat.bot")) if player.bot else None,
        badge(words(state)) if state in words else None,
        badge(words("console.seats.child")) if is_child else None,
        badge(html.Bdi(table.name(player.team))) if in_team else None,
        badge(role, "role") if role else None,
    ]


def _steps(table: ShownTable, player: PlayerView) -> list[Node]:
    """Up from the first seat is the last one: the table is round."""
    steps = []
    for arrow, way, step in (("↑", "up", -1), ("↓", "down", 1)):
        seat = (player.seat - 1 + step) % len(table.present) + 1
        label = table.words(f"console.seats.{way}", name=player.name)
        steps.append(button(arrow, _change(table, player, seat=seat), "round", aria_label=label))
    return steps


def _marking_children(table: ShownTable) -> bool:
    return table.view.status == "lobby" and panel_of(table.view.game).has_children(table)


def _child_chip(table: ShownTable, player: PlayerView) -> list[Node]:
    if player.bot or not _marking_children(table):
        return []
    words, toggle = table.words, _change(table, player, child=not player.child)
    label = words("console.seats.is_child", name=player.name)
    return [chip(words("console.seats.child"), toggle, player.child, aria_label=label)]


def _team_chips(table: ShownTable, player: PlayerView) -> list[Node]:
    """The teams so far, and ready-made names for as many as the table could fill."""
    if not making_teams(table):
        return []
    ready_made = table.words("console.seats.team_names").split()
    taken = [team.name for team in table.view.teams]
    room = max(FEWEST_TEAMS, len(table.present) // teams.SMALLEST) - len(taken)
    free = [name for name in ready_made if name not in taken][: max(room, 0)]
    names = [name for name in ready_made if name in taken + free]
    names += [name for name in taken if name not in ready_made]
    own = player.team and table.name(player.team)
    return [
        chip(
            html.Bdi(team),
            _change(table, player, team_name=team),
            team == own,
            aria_label=table.words("console.seats.in_team", name=player.name, team=team),
        )
        for team in names
    ]


def _change(table: ShownTable, player: PlayerView, **body: object) -> Call:
    return call(intents.write, method="PATCH", path=seat_path(table.id, player.id), body=body)
