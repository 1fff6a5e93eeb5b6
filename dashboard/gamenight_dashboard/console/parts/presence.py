"""Whose phone is away, and how many watch."""

from gamenight_dashboard import html
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, badge, note, row
from gamenight_dashboard.console.parts.games import panel_of
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.words import Words


def note_phones(console: Console) -> None:
    desk, table = console.desk, console.shown
    if table and table.room:
        code = table.view.code or ""
        desk.phones = {code: sorted({*desk.phones.get(code, ()), *table.room.connected})}


def away(console: Console, table: ShownTable) -> set[str]:
    """A guest who was never seen on a phone may have none, and is marked only when it matters."""
    seen = console.desk.phones.get(table.view.code or "", ())
    return table.away & {*seen, *_awaited(table)}


def mark(words: Words) -> Node:
    return badge(words("seat.away"), "away")


def waiting_for(table: ShownTable) -> Node:
    """With nobody to name, the line keeps its height, so that the buttons below stay put."""
    if table.view.status != "playing" or panel_of(table.view.game).host_plays:
        return None
    names = [
        row(html.Bdi(table.label(player)), player in table.away and mark(table.words))
        for player in _awaited(table)
    ]
    label = note(table.words("console.table.waiting_for")) if names else None
    return html.Div(row(label, *names), className="awaited")


def audience(table: ShownTable) -> Node:
    count = table.audience
    return badge(table.words("console.table.audience", count=count)) if count else None


def _awaited(table: ShownTable) -> list[str]:
    panel = panel_of(table.view.game)
    return panel.awaited(table) if table.view.status == "playing" and not panel.host_plays else []
