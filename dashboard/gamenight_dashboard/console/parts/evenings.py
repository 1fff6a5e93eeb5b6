"""The evenings that this browser hosts: keeping up with one, and deleting it or its tables."""

from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.memory import Played
from gamenight_dashboard.console.framework.replies import is_gone
from gamenight_dashboard.console.framework.state import Console

GUESTS_LISTED = 4


def keep_up(console: Console) -> None:
    """Note what the stream says of the evening, and move on to its rematch."""
    evening, view = console.evening, console.followed
    if evening and console.link in ("live", "refused"):
        evening.refused = console.link == "refused"
    if not evening or not view:
        return
    evening.name = view["name"] or ""
    tables = view.get("tables", [view])
    names = dict.fromkeys(player["name"] for table in tables for player in table["players"])
    evening.guests = list(names)[:GUESTS_LISTED]
    for table in reversed(tables):
        is_past = evening.kind == "night" and table["rematch"]
        if not (is_past and table["game"] in evening.setups.get(table["code"], ())):
            evening.note_setup(table)
    if evening.kind == "game":
        evening.game, evening.code = view["game"], view["code"]
        if view["rematch"] not in (None, *evening.gone):
            evening.earlier.append(Played.of(console.tables[view["id"]]))
            evening.id = view["rematch"]


@handler
def discard(console: Console, path: str) -> None:
    then = call(discarded, path=path)
    console.send(console.ask("DELETE", path), then=then, otherwise=then)


@handler
def discarded(console: Console, reply: Reply, path: str) -> None:
    evening = console.evening
    if not is_gone(reply):
        console.explain(reply)
    elif evening and evening.path == path:
        (step_back if evening.earlier else forget)(console, evening.id)
    elif evening:
        console.go(night=evening.id)


@handler
def step_back(console: Console, gone: str) -> None:
    """From a rematch that is no more, to the game before it."""
    evening = console.memory.evening(gone)
    if evening and evening.id == gone and evening.earlier:
        evening.gone.append(gone)
        evening.id = evening.earlier.pop().id
        console.go(game=evening.id)


@handler
def forget(console: Console, evening: str) -> None:
    console.memory.evenings = [kept for kept in console.memory.evenings if kept.id != evening]
    console.go()
