"""The dialog that names a table, at any time."""

from gamenight.sessions.texts import TITLE_LENGTH
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.dialogs import sheet
from gamenight_dashboard.console.framework.forms import submit, text_field
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button
from gamenight_dashboard.shown_table import ShownTable


def offer(table: ShownTable) -> Node:
    tap = intents.dialog(call(name_form, session=table.id))
    return button(table.words("console.control.rename"), tap, "quiet")


@handler
def name_form(console: Console, session: str) -> Node:
    words, table = console.words, console.table(session)
    label, name = words("console.night.table_name"), table.view.name or ""
    return sheet(
        console,
        words("console.control.rename"),
        text_field("name", label, name, maxLength=TITLE_LENGTH, placeholder=table.game_name),
        submit(words("console.save"), call(save_name, session=session)),
    )


@handler
def save_name(console: Console, session: str) -> None:
    name = console.fields["name"].strip() or None
    intents.write(console, "PATCH", f"/sessions/{session}", {"name": name})
