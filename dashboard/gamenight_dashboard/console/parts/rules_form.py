"""The dialog that changes a lobby's options and cards."""

from msgspec import to_builtins

from gamenight_dashboard.bridge import Json, Reply
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.dialogs import sheet
from gamenight_dashboard.console.framework.forms import submit
from gamenight_dashboard.console.framework.state import Console, Mistake
from gamenight_dashboard.console.framework.widgets import Node, button, row
from gamenight_dashboard.console.parts import setups
from gamenight_dashboard.console.parts.setups import Setup
from gamenight_dashboard.fingerprints import digest


@handler
def rules_form(console: Console, session: str) -> Node:
    words, setup = console.words, Setup.of(console.table(session))
    shown = {name: value for name, value in to_builtins(setup).items() if name != "game"}
    saving = call(save_rules, session=session, game=setup.game, shown=shown)
    return sheet(
        console,
        words("console.rules.title"),
        *setups.fields(console, setup, setups.card_choices(console, setup)),
        row(button(words("console.rules.reset"), call(reset, session=session), "quiet")),
        row(submit(words("console.save"), saving), kind="pinned"),
    )


@handler
def save_rules(console: Console, session: str, game: str, shown: Json) -> None:
    """Send only what was edited: an option may follow another, or a player have changed it."""
    if game != console.table(session).view.game:
        console.desk.dialog = None
        raise Mistake(console.words("console.rules.other_game"))
    changes = setups.edits(console, game, shown)
    request = console.ask("PATCH", f"/sessions/{session}", console.memory.vouched(changes))
    console.send(
        request, then=call(saved, game=game, changes=changes, sheet=digest(console.desk.dialog))
    )


@handler
def reset(console: Console, session: str) -> None:
    console.memory.choices.get(console.table(session).view.game, {}).pop("options", None)
    intents.write(console, "PATCH", f"/sessions/{session}", {"reset_options": True})


@handler
def saved(console: Console, reply: Reply, game: str, changes: Json, sheet: str) -> None:
    before = console.memory.choices.get(game, {})
    options = before.get("options", {}) | changes["options"]
    console.memory.choices[game] = before | changes | {"options": options}
    intents.done(console, reply, sheet)
