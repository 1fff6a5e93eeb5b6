"""The evenings that this browser hosts: keeping up with one, and deleting it or its tables."""

from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.memory import Evening, Played
from gamenight_dashboard.console.framework.replies import is_gone
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.shown_table import ShownTable

GUESTS_LISTED = 4


def keep_up(console: Console) -> None:
    """Note what the stream says of the evening, and move on to its table's rematch."""
    evening, night, table = console.evening, console.overview, console.shown
    if not evening:
        return
    # A night's token is also refused at a table that is not one of its own.
    if console.link in ("live", "refused") and (evening.kind == "game" or not console.sessions):
        evening.refused = console.link == "refused"
    if console.link == "gone":
        console.desk.dialog = None
    if night:
        evening.name, evening.code = night.name, night.code or ""
        evening.guests = [guest.label for guest in night.guests[:GUESTS_LISTED]]
    elif table and evening.kind == "game":
        _follow_game(evening, table)
    elif table and "recap" not in console.desk.place:
        evening.note_setup(table)
        if table.view.rematch and table.view.rematch not in console.desk.rematches:
            console.desk.rematches.append(table.view.rematch)


def _follow_game(evening: Evening, table: ShownTable) -> None:
    view = table.view
    evening.name, evening.game, evening.code = view.name or "", view.game, view.code or ""
    evening.guests = list(dict.fromkeys(player.name for player in view.players))[:GUESTS_LISTED]
    evening.note_setup(table)
    if view.rematch and view.rematch not in evening.gone:
        evening.earlier.append(Played.of(table))
        evening.id = view.rematch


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
