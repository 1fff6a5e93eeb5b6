"""The tables that are waiting for someone whose phone is away. No stream tells of them."""

import msgspec

from gamenight.nights.views import HeldTables, TableRow
from gamenight_dashboard.bridge import Json, Reply
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.state import Console, Errand
from gamenight_dashboard.console.parts.games import panel_of


def poll(console: Console) -> Json | None:
    """For `assets/poll.js`, while the night on screen has a table that could be held."""
    night = console.overview
    if not night or "recap" in console.desk.place or not any(map(_can_be_held, night.tables)):
        console.desk.held = {}
        return None
    tag = msgspec.to_builtins(Errand("held", call(keep_held), call(forget_held)))
    return {"path": f"/nights/{night.id}/held", "token": console.token, "tag": tag}


def names(console: Console, table: TableRow) -> list[str]:
    """The overview may be newer than the last answer."""
    return console.desk.held.get(table.id, []) if _can_be_held(table) else []


@handler
def keep_held(console: Console, reply: Reply) -> None:
    tables = msgspec.convert(reply["body"], HeldTables).items
    console.desk.held = {held.table: list(held.names) for held in tables}


@handler
def forget_held(console: Console, reply: Reply) -> None:
    console.desk.held = {}


def _can_be_held(table: TableRow) -> bool:
    return table.status == "playing" and not panel_of(table.game).host_plays
