"""The server's built-in decks."""

from gamenight_dashboard import bridge
from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.state import Console


def ask(console: Console) -> None:
    """After a failure, the next screen asks again."""
    desk = console.desk
    if not desk.built_in_decks and not console.requests and desk.asked_at != desk.place:
        desk.asked_at = desk.place
        console.send(bridge.request("GET", "/decks"), then=call(keep_built_ins))


@handler
def keep_built_ins(console: Console, reply: Reply) -> None:
    console.desk.built_in_decks = reply["body"]["items"]
