"""Erasing a player's name, from a game and all its rematches, or from a whole night."""

from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console.framework import intents, lookups
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.dialogs import asking_first
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button
from gamenight_dashboard.fingerprints import digest


def offer(console: Console, session: str, player: str, name: str) -> Node:
    words = console.words
    question = "erase_guest" if console.hosted().kind == "night" else "erase"
    tap = asking_first(question, call(erase, session=session, player=player), name)
    label = words("console.seats.erase_of", name=name)
    return button(words("console.seats.erase"), tap, "quiet", aria_label=label)


@handler
def erase(console: Console, session: str, player: str) -> None:
    request = console.ask("DELETE", f"/sessions/{session}/players/{player}?erase=true")
    console.send(request, then=call(erased, sheet=digest(console.desk.dialog)))


@handler
def erased(console: Console, reply: Reply, sheet: str) -> None:
    """The recap on screen may be of a game that no stream follows."""
    lookups.retry(console)
    if console.evening:
        console.evening.guests = []
    intents.done(console, reply, sheet)
