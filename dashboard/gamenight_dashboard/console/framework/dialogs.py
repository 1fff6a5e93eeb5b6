"""The frame of a dialog, and the one that asks before something is lost."""

from gamenight_dashboard import html
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import Call, call, handler
from gamenight_dashboard.console.framework.forms import form
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, row


def sheet(console: Console, title: Node, *children: Node) -> Node:
    """A dialog is built once, as it opens, so no update touches what is typed in it."""
    label = console.words("console.close")
    shut = button("×", call(intents.close), "round shut", aria_label=label)
    return form(html.H2(title, id="dialog-title", tabIndex=-1), *children, shut, kind="sheet")


def asking_first(question: str, tap: Call, name: str) -> Call:
    """A tap that runs `tap` only after a yes to the message `console.confirm.<question>`."""
    return intents.dialog(call(confirm, question=question, tap=tap.name, args=tap.args, name=name))


@handler
def confirm(console: Console, question: str, tap: str, args: Json, name: str) -> Node:
    words, key = console.words, f"console.confirm.{question}"
    return sheet(
        console,
        words.rich(f"{key}.title", name=name),
        html.P(words(f"{key}.text")),
        row(
            button(words("console.cancel"), call(intents.close)),
            button(words(f"{key}.yes"), Call(tap, args), "danger"),
        ),
    )
