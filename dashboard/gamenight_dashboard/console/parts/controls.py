"""The host's controls, each shown only while the table allows it."""

from gamenight_dashboard import html
from gamenight_dashboard.console.framework import trails
from gamenight_dashboard.console.framework.calls import Call, call, handler
from gamenight_dashboard.console.framework.dialogs import asking_first
from gamenight_dashboard.console.framework.intents import control
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, row
from gamenight_dashboard.console.parts import bots, guests, switching
from gamenight_dashboard.shown_table import ShownTable, game_name

EXTRA_SECONDS = 30


def start(table: ShownTable, kind: str) -> Node:
    return _button(table, "start", call(begin, session=table.id), kind)


@handler
def begin(console: Console, session: str) -> None:
    console.send(guests.start_request(console, session))


def pace(table: ShownTable) -> list[Node]:
    """The controls that keep a game moving."""
    wait = table.view.wait
    return [
        _button(table, "pause", control(table, "pause"), slot="pause"),
        _button(table, "resume", control(table, "resume"), "primary", slot="pause"),
        _button(table, "extend", control(table, "extend", seconds=EXTRA_SECONDS, wait=wait)),
        _button(table, "skip", control(table, "skip", wait=wait)),
    ]


def undo(console: Console, table: ShownTable) -> Node:
    words, about = table.words, f"undoes-{table.id}"
    if not table.allows("undo"):
        return None
    known = words.get(f"console.undo.{trails.last(console.desk, table)}")
    tap = call(take_back, session=table.id, version=table.view.version)
    return row(
        button(words("console.control.undo"), tap, id=f"undo-{table.id}", aria_describedby=about),
        html.P(known or words("console.undo.unknown"), className="note", id=about),
        kind="undo",
    )


@handler
def take_back(console: Console, session: str, version: int) -> None:
    """A turn's number is about to be used again, and must not find what was picked for it."""
    table = console.table(session)
    console.memory.drop_picks(table.pick_name(""))
    control(table, "undo", version=version).run(console)


def door(table: ShownTable) -> list[Node]:
    return [
        _button(table, kind, control(table, kind), "quiet", "lock") for kind in ("lock", "unlock")
    ]


def end(table: ShownTable, kind: str = "quiet") -> Node:
    return _button(table, "end", asking_first("end", control(table, "end"), table.title), kind)


def rematches(table: ShownTable) -> Node:
    """The same game again, or another that is played the same way, with the same players."""
    if not table.allows("rematch"):
        return None
    words = table.words
    others = (
        button(
            words("console.control.rematch_as", game=game_name(game, words)),
            bots.before_switching(
                table, game, call(switching.switch, session=table.id, game=game, rematch=True)
            ),
        )
        for game in table.view.other_games
    )
    return row(_button(table, "rematch", control(table, "rematch"), "primary"), *others)


def _button(table: ShownTable, action: str, tap: Call, kind: str = "", slot: str = "") -> Node:
    """Opposites share a `slot`, and so the focus. No other button ever turns into another."""
    if not table.allows(action):
        return None
    label = table.words(f"console.control.{action}", seconds=EXTRA_SECONDS)
    return button(label, tap, kind, id=f"{slot or action}-{table.id}")
