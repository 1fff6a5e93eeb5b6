"""One table: its lobby, its game and its ending."""

from gamenight_dashboard import html
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call
from gamenight_dashboard.console.framework.dialogs import asking_first
from gamenight_dashboard.console.framework.forms import group
from gamenight_dashboard.console.framework.memory import Evening
from gamenight_dashboard.console.framework.screen import Screen
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, badge, button, card, chip, note, row
from gamenight_dashboard.console.parts import (
    bots,
    controls,
    guests,
    invitation,
    presence,
    renaming,
    rules,
    seats,
    status,
)
from gamenight_dashboard.console.parts.evenings import discard
from gamenight_dashboard.console.parts.games import panel_of
from gamenight_dashboard.console.parts.navigation import back_to, heading, tv_link
from gamenight_dashboard.console.screens import recaps
from gamenight_dashboard.shown_table import ShownTable


def screen(console: Console, evening: Evening, table: ShownTable) -> Screen:
    words, finished = console.words, table.view.status == "finished"
    stage, side = _lobby(console, table) if table.view.status == "lobby" else _game(console, table)
    deleting = asking_first("delete_game", call(discard, path=f"/sessions/{table.id}"), table.title)
    tools = row(
        invitation.hand_over(console),
        renaming.offer(table),
        *controls.door(table),
        None if table.is_full else controls.end(table),
        button(words("console.control.delete"), deleting, "quiet"),
    )
    return Screen(
        "table",
        head=_head(console, evening, table),
        stage=stage,
        entry=[] if finished else [guests.names_form(table)],
        side=[*side, recaps.earlier_games(evening, words)],
        foot=[tools],
        lookup=recaps.of_table(table) if finished else None,
        announcement=status.sentence(table),
        unshown=_unshown(table),
    )


def _unshown(table: ShownTable) -> list[str]:
    """The version guards an undo, and tells when to fetch the recap again."""
    version = [] if table.allows("undo") or table.view.result else ["version"]
    return ["now", "room.last", *version, *panel_of(table.view.game).unshown(table)]


def _facts(table: ShownTable) -> list[Node]:
    """The badges under a table's name."""
    words = table.words
    return [
        badge(table.game_name) if table.view.name else None,
        badge(words(f"status.{table.view.status}"), table.view.status),
        badge(words("console.table.code", code=table.view.code)) if _has_code(table) else None,
        badge(words("console.table.locked")) if table.view.locked else None,
        presence.audience(table),
    ]


def _has_code(table: ShownTable) -> bool:
    """The code passes to a rematch, and ends with it."""
    return not table.view.rematch


def _head(console: Console, evening: Evening, table: ShownTable) -> list[Node]:
    inviting = intents.dialog(call(invitation.invite_dialog, session=table.id))
    invite = button(console.words("console.invite.open"), inviting)
    return heading(
        html.Bdi(table.title),
        tv_link(console, table.id),
        invite if _has_code(table) else None,
        back=back_to(evening.name, night=evening.id) if evening.kind == "night" else None,
        under=_facts(table),
    )


def _lobby(console: Console, table: ShownTable) -> tuple[list[Node], list[Node]]:
    summary, players = rules.summary(console, table), seats.seat_list(console, table)
    panel, first = panel_of(table.view.game), _first_player(table)
    if table.is_full:
        return [card(None, status.line(table))], [players]
    if panel.host_plays:
        return [], [players, card(None, first) if first else None, summary]
    start = controls.start(table, "primary big start")
    invite = invitation.on_stage(console, table)
    return [invite, players], [card(None, first, *([start] if start else _lacking(table))), summary]


def _lacking(table: ShownTable) -> list[Node]:
    """Why the game cannot start, and the way out that takes one click."""
    panel, refusal = panel_of(table.view.game), table.view.start_refusal
    if refusal == "deck_too_small":
        return [note(panel.advice(table, "needs_cards"))]
    needs = note(panel.advice(table, "needs_teams" if table.in_teams else "needs"))
    if refusal != "too_few_players":
        return [needs]
    return [needs, bots.stand_ins(table) or panel.fewer_players(table)]


def _first_player(table: ShownTable) -> Node:
    if len(table.present) < 2 or not panel_of(table.view.game).has_first_player(table):
        return None
    first = guests.first_player(table).get("first", table.present[0].id)
    name = table.pick_name("first")
    chips = (
        chip(
            html.Bdi(player.name),
            call(intents.pick, name=name, value=player.id),
            player.id == first,
        )
        for player in table.present
    )
    return group(panel_of(table.view.game).say(table.words, "first"), *chips, name="first-player")


def _game(console: Console, table: ShownTable) -> tuple[list[Node], list[Node]]:
    panel = panel_of(table.view.game)
    pad, score, last, undo = None, None, None, controls.undo(console, table)
    if table.board:
        pad, score, last = panel.score_pad(table), panel.board(table), status.last_turn(table)
    board = card(
        None,
        status.line(table),
        row(*controls.pace(table), controls.end(table, "primary") if table.is_full else None),
        presence.waiting_for(table),
        controls.rematches(table),
        *([score, last, undo] if pad is None else [pad, last, undo, score]),
        kind=f"live {table.view.status}",
    )
    return [board], [seats.seat_list(console, table)]
