"""A night: all its tables at once, and the standings."""

from dash import html

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call
from gamenight_dashboard.console.framework.dialogs import asking_first
from gamenight_dashboard.console.framework.forms import form, title_field
from gamenight_dashboard.console.framework.screen import Screen
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, badge, button, card, grid, note, row
from gamenight_dashboard.console.parts import controls, status
from gamenight_dashboard.console.parts.evenings import discard
from gamenight_dashboard.console.parts.games import OFFERED, panel_of
from gamenight_dashboard.console.parts.invitation import hand_over
from gamenight_dashboard.console.parts.navigation import heading, item, item_card, tv_link
from gamenight_dashboard.console.screens import home, recaps, session
from gamenight_dashboard.shown_table import ShownTable, game_name
from gamenight_dashboard.widgets import names
from gamenight_dashboard.words import Words

FINISHED_ON_SHOW = 6
COUNTS = ("games", "wins", "points")


def screen(console: Console, night: Json) -> Screen:
    words, tables = console.words, console.tables
    latest = _latest(tables)
    put_away = [table for table in latest if table.view.result][:-FINISHED_ON_SHOW]
    live = [table for table in latest if table not in put_away]
    finished = [item(html.Bdi(each.title), night=night["id"], table=each.id) for each in put_away]
    recap = button(
        words("console.night.recap"), call(intents.go, night=night["id"], recap=night["id"])
    )
    deletion = call(discard, path=f"/nights/{night['id']}")
    deleting = asking_first("delete_night", deletion, night["name"])
    return Screen(
        "night",
        head=heading(
            html.Bdi(night["name"]),
            tv_link(console, night["id"]),
            recap if night["standings"] else None,
            under=[badge(words("console.night.tables", count=len(latest)))],
        ),
        stage=[_table(console, night, table) for table in live],
        entry=[_table_form(words)],
        side=[
            _standings(night["standings"], words),
            item_card(words("console.night.finished"), finished),
            console.evening and recaps.earlier_games(console, console.evening),
        ],
        foot=[row(hand_over(console), button(words("console.night.delete"), deleting, "quiet"))],
    )


def _latest(tables: dict[str, ShownTable]) -> list[ShownTable]:
    """Each table's newest game, where its first one stood, so that no card jumps."""
    rematches = {table.view.rematch for table in tables.values()}
    return [newest(tables, table) for table in tables.values() if table.id not in rematches]


def newest(tables: dict[str, ShownTable], table: ShownTable) -> ShownTable:
    while table.view.rematch in tables:
        table = tables[table.view.rematch]
    return table


def _table(console: Console, night: Json, table: ShownTable) -> Node:
    words = table.words
    names = [html.Bdi(player.name) for player in table.present]
    label = words("console.night.manage_table", name=table.title)
    opening = call(intents.go, night=night["id"], table=table.id)
    manage = button(words("console.night.manage"), opening, aria_label=label)
    if table.board:
        state = [status.line(table), panel_of(table.view.game).board(table)]
    else:
        state = [row(*map(badge, names)) if names else note(words("console.seats.empty"))]
    return html.Section(
        [
            row(html.H2(html.Bdi(table.title)), manage, kind="top"),
            row(*session.facts(table)),
            *state,
            controls.undo(console, table),
            row(controls.start(table), *controls.pace(table), kind="tools"),
        ],
        id=f"table-{table.id}",
        className=f"card table {table.view.status}",
    )


def _table_form(words: Words) -> Node:
    label, example = words("console.night.table_name"), words("console.night.table_example")
    name = title_field("table", label, example)
    games = (
        row(*home.offers(game, words, game_name(game, words), "primary"), kind="offer")
        for game in OFFERED
    )
    return card(words("console.night.add"), form(name, *games, kind="clears"))


def _standings(standings: list[Json], words: Words) -> Node:
    if not standings:
        return None
    titles = (words(f"console.night.{name}") for name in ("guest", *COUNTS))
    labels = names.labels({str(n): guest["name"] for n, guest in enumerate(standings)}, (), words)
    guests = [
        html.Tr([html.Th(html.Bdi(label), scope="row"), *(html.Td(guest[n]) for n in COUNTS)])
        for label, guest in zip(labels.values(), standings, strict=True)
    ]
    return card(words("console.night.standings"), grid(titles, guests, "standings"))
