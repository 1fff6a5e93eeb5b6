"""The host's controls, each shown only while the table allows it."""

from dash import html

from gamenight_dashboard import bridge
from gamenight_dashboard.console import guests, intents, rules
from gamenight_dashboard.console.calls import Call, call, handler
from gamenight_dashboard.console.dialogs import asking_first, sheet
from gamenight_dashboard.console.games import PANELS, panel_of
from gamenight_dashboard.console.intents import control
from gamenight_dashboard.console.state import Console
from gamenight_dashboard.console.table import Table, game_name
from gamenight_dashboard.console.widgets import Node, button, note, present, row
from gamenight_dashboard.pauses import pause_cause

EXTRA_SECONDS = 30


def start(table: Table, kind: str = "primary") -> Node:
    return _button(table, "start", call(begin, session=table.id), kind)


@handler
def begin(console: Console, session: str) -> None:
    console.send(guests.start_request(console, session))


def pace(table: Table) -> list[Node]:
    """The controls that keep a game moving."""
    wait = table["wait"]
    return [
        _button(table, "pause", control(table, "pause"), slot="pause"),
        _button(table, "resume", control(table, "resume"), "primary", slot="pause"),
        _button(table, "extend", control(table, "extend", seconds=EXTRA_SECONDS, wait=wait)),
        _button(table, "skip", control(table, "skip", wait=wait)),
    ]


def door(table: Table) -> list[Node]:
    return [
        _button(table, kind, control(table, kind), "quiet", "lock") for kind in ("lock", "unlock")
    ]


def end(table: Table) -> Node:
    return _button(table, "end", asking_first("end", control(table, "end"), table.title), "quiet")


def rematches(console: Console, table: Table) -> Node:
    """The same game again, or another that is played the same way, with the same players."""
    if not table.allows("rematch"):
        return None
    words = table.words
    others = (
        button(
            words("console.control.rematch_as", game=game_name(game, words)),
            control(table, "rematch", **rules.carried_over(console, table, game)),
        )
        for game, panel in PANELS.items()
        if game != table["game"] and panel.deals == panel_of(table["game"]).deals
    )
    return row(_button(table, "rematch", control(table, "rematch"), "primary"), *others)


def status_line(table: Table) -> Node:
    """What the table is doing, and for how long."""
    clock = bridge.countdown(table["deadline"]) if table["deadline"] else None
    return html.Div(present([html.P(status(table)), clock]), className="now")


def status(table: Table) -> Node:
    cause = pause_cause(table["pause_reason"], table["controls"])
    words, reason = table.words, f"console.pause.{cause}"
    if table["status"] == "playing":
        return panel_of(table["game"]).now(table)
    if table["status"] == "paused" and reason in words:
        return words(reason)
    if table["status"] == "finished":
        return _outcome(table)
    return words(f"status.{table['status']}")


def last_turn(table: Table) -> Node:
    panel = panel_of(table["game"])
    said = panel.last_turn(table)
    fixing = intents.dialog(call(correction, session=table.id))
    fix = button(table.words("console.control.correct"), fixing, "quiet")
    return row(note(said), panel.can_correct(table) and fix, kind="last") if said else None


@handler
def correction(console: Console, session: str) -> Node:
    table = console.tables[session]
    panel = panel_of(table["game"])
    title = console.words("console.control.correct")
    return sheet(console, title, html.P(panel.last_turn(table)), panel.correction(table))


def _outcome(table: Table) -> Node:
    words, result = table.words, table["result"]
    key = f"outcome.{result['outcome']}"
    said = words(key if key in words else "status.finished")
    if set(result["winners"]) == {player["id"] for player in table.present}:
        return said
    winners = [html.Bdi(table.name(winner), className="winner") for winner in result["winners"]]
    return [said, *(part for winner in winners for part in (" ", winner))]


def _button(table: Table, action: str, tap: Call, kind: str = "", slot: str = "") -> Node:
    """Opposites share a `slot`, and so the focus. No other button ever turns into another."""
    if not table.allows(action):
        return None
    label = table.words(f"console.control.{action}", seconds=EXTRA_SECONDS)
    return button(label, tap, kind, id=f"{slot or action}-{table.id}")
