"""The key that a server may ask for before it makes a game, a night or a deck."""

from gamenight_dashboard import html
from gamenight_dashboard.bridge import Json, Reply
from gamenight_dashboard.console.framework.calls import Call, call, handler
from gamenight_dashboard.console.framework.dialogs import sheet
from gamenight_dashboard.console.framework.forms import submit, text_field
from gamenight_dashboard.console.framework.replies import refused_as
from gamenight_dashboard.console.framework.state import Console, Mistake
from gamenight_dashboard.console.framework.widgets import Node


def key_or_explain(console: Console, reply: Reply, retry: Call) -> None:
    """After a refused creation: ask for the key if that is what it lacked."""
    if not refused_as(reply, "unauthorized", "forbidden"):
        console.explain(reply)
        return
    if console.memory.create_key:
        console.desk.notice = console.words("console.key.wrong")
    console.memory.create_key = None
    console.desk.dialog = call(key_dialog, retry=retry.name, args=retry.args)


@handler
def key_dialog(console: Console, retry: str, args: Json) -> Node:
    words = console.words
    return sheet(
        console,
        words("console.key.title"),
        html.P(words("console.key.text")),
        text_field("key", words("console.key.label"), type="password"),
        submit(words("console.key.use"), call(use_key, retry=retry, args=args)),
    )


@handler
def use_key(console: Console, retry: str, args: Json) -> None:
    key = console.fields["key"].strip()
    # A browser refuses to send anything else in a header.
    if not (key and key.isascii() and key.isprintable()):
        raise Mistake(console.words("console.key.wrong"))
    console.memory.create_key = key
    Call(retry, args).run(console)
