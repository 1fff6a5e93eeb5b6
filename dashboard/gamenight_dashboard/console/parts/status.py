"""What a table is doing, and how its last turn went."""

from gamenight_dashboard import bridge, html
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.dialogs import sheet
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, note, present, row
from gamenight_dashboard.console.parts.games import panel_of
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets.clock import stopped_at


def line(table: ShownTable) -> Node:
    """What the table is doing, and for how long."""
    clock = bridge.countdown(table.view.deadline) if table.view.deadline else _time_kept(table)
    return html.Div(present([html.P(sentence(table)), clock]), className="now")


def sentence(table: ShownTable) -> Node:
    words, status = table.words, table.view.status
    if table.is_full:
        return words.error("session_full")
    if status == "playing":
        return panel_of(table.view.game).now(table)
    if table.view.result:
        return [
            table.outcome(table.view.result),
            *panel_of(table.view.game).ending(table, table.view.result),
        ]
    return table.why_paused("console.pause") or words(f"status.{status}")


def last_turn(table: ShownTable) -> Node:
    panel = panel_of(table.view.game)
    said = panel.last_turn(table)
    fixing = intents.dialog(call(correction, session=table.id))
    fix = button(table.words("console.control.correct"), fixing, "quiet")
    return row(note(said), table.allows(panel.overrule) and fix, kind="last") if said else None


@handler
def correction(console: Console, session: str) -> Node:
    table = console.table(session)
    panel = panel_of(table.view.game)
    title = console.words("console.control.correct")
    return sheet(console, title, html.P(panel.last_turn(table)), panel.correction(table))


def _time_kept(table: ShownTable) -> Node:
    if table.view.status != "paused" or table.view.remaining_seconds is None:
        return None
    kept = table.words("console.table.time_kept", time=stopped_at(table.view.remaining_seconds))
    return html.Span(kept, className="kept")
