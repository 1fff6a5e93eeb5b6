"""The server's games and built-in decks."""

from gamenight_dashboard import bridge
from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.state import Console


def ask(console: Console) -> None:
    """After a failure, the next screen asks again."""
    desk = console.desk
    if not desk.defaults and not console.requests and desk.asked_at != desk.place:
        desk.asked_at = desk.place
        requests = (bridge.request("GET", path) for path in ("/games", "/decks"))
        console.send(*requests, then=call(keep_built_ins))


@handler
def keep_built_ins(console: Console, reply: Reply) -> None:
    games, decks = (each["body"]["items"] for each in reply["all"])
    console.desk.defaults = {game["id"]: game["options"] for game in games}
    console.desk.built_in_decks = decks
