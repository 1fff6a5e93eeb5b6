"""Opening the page at an address, and keeping up with the evening that it names."""

import re
from urllib.parse import parse_qsl

from gamenight_dashboard import bridge
from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console.calls import call, handler
from gamenight_dashboard.console.memory import Evening, EveningKind, Played
from gamenight_dashboard.console.state import Console

PLACES = ("game", "night", "table", "recap", "decks", "deck", "page")
GUESTS_LISTED = 4
ID = re.compile(r"[\w-]{1,200}", re.ASCII)
TOKEN = re.compile(r"[\w.~-]{1,400}", re.ASCII)


@handler
def arrive(console: Console, query: str, fragment: str) -> None:
    """The page was opened, or the Back button or a pasted link changed its address."""
    asked = dict(parse_qsl(query))
    console.go(**{part: asked[part] for part in PLACES if ID.fullmatch(asked.get(part, ""))})
    console.memory.language = asked.get("lang", console.memory.language)
    if fragment:
        _follow_private_link(console, dict(parse_qsl(fragment)))


def ask_for_catalogue(console: Console) -> None:
    """The server's games and built-in decks. After a failure, the next screen asks again."""
    desk = console.desk
    if not desk.defaults and not console.requests and desk.asked_at != desk.place:
        desk.asked_at = desk.place
        catalogue = (bridge.request("GET", path) for path in ("/games", "/decks"))
        console.send(*catalogue, then=call(keep_catalogue))


@handler
def keep_catalogue(console: Console, reply: Reply) -> None:
    games, decks = (each["body"]["items"] for each in reply["all"])
    console.desk.defaults = {game["id"]: game["options"] for game in games}
    console.desk.built_in_decks = decks


def private_link(evening: Evening) -> str:
    """The fragment that hands an evening to another browser."""
    return f"{evening.kind}={evening.id}&token={evening.token}"


def _follow_private_link(console: Console, link: dict[str, str]) -> None:
    kind: EveningKind = "night" if "night" in link else "game"
    wanted, token = link.get(kind, ""), link.get("token", "")
    if not (ID.fullmatch(wanted) and TOKEN.fullmatch(token)):
        console.desk.notice = console.words("console.lost.broken_link")
        return
    known = console.memory.evening(wanted)
    if known is None:
        console.memory.evenings.insert(0, Evening(kind, wanted, token))
    elif known.refused:
        # A token that works is never replaced: it may be the only copy.
        known.token, known.refused = token, False
    console.go(**{str(kind): wanted})


def keep_up(console: Console) -> None:
    """Note what the stream says of the evening, and move on to its rematch."""
    evening, view = console.evening, console.followed
    if evening and console.link in ("live", "refused"):
        evening.refused = console.link == "refused"
    if not evening or not view:
        return
    evening.name = view["name"] or ""
    if evening.kind == "game":
        evening.game, evening.code = view["game"], view["code"]
        evening.guests = [player["name"] for player in view["players"][:GUESTS_LISTED]]
        if view["rematch"] not in (None, *evening.gone):
            evening.earlier.append(Played(view["id"], view["game"]))
            evening.id = view["rematch"]
