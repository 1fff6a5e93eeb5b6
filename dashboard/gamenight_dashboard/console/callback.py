"""The console's one callback: from events and the stream, to regions and requests."""

from typing import Any
from urllib.parse import urlencode

import msgspec

from gamenight_dashboard import bridge
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console import screens
from gamenight_dashboard.console.framework import inbox, regions, storage
from gamenight_dashboard.console.framework.desk import Desk
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.parts import built_ins, evenings, guests, own_decks, presence
from gamenight_dashboard.console.parts.night import held
from gamenight_dashboard.fingerprints import digest

# Also its key in the local storage, which other pages of the origin share.
MEMORY = "gamenight-console"
STORES = ("desk", MEMORY, "follow", "request", "upload", "chrome")


def respond(
    mail: inbox.Mail,
    desk: Any,
    stored: Any,
    page: bridge.Page,
    view: Json | None,
    link: bridge.LinkState,
) -> dict[str, Any]:
    """The new value of each Store and region that changes."""
    memory, unread = storage.read(stored)
    console = Console(page, _desk(desk), memory, view)
    remembered = digest(console.memory)
    console.desk.round = mail["round"]
    inbox.work_through(console, mail["events"])
    # `link` speaks of what was being followed as this callback began.
    console.link = link if digest(_follow(console)) == console.desk.following else "idle"
    evenings.keep_up(console)
    presence.note_phones(console)
    built_ins.ask(console)
    own_decks.check(console)
    poll = held.poll(console)
    changes: dict[str, Any] = dict(regions.redraw(console, screens.current(console)))
    follow = _follow(console)
    if (following := digest(follow)) != console.desk.following:
        console.desk.following, changes["follow"] = following, follow
    if console.requests and not console.unhurried:
        sender = "upload" if console.requests[0].get("upload") else "request"
        changes[sender] = console.requests
    if digest(console.memory) != remembered:
        changes[MEMORY] = storage.written(console.memory, unread)
    chrome = _chrome(console) | {"poll": poll}
    return changes | {"desk": msgspec.to_builtins(console.desk), "chrome": chrome}


def _desk(held: Any) -> Desk:
    try:
        return msgspec.convert(held or {}, Desk)
    except msgspec.ValidationError:
        return Desk()


def _follow(console: Console) -> Json | None:
    evening = console.evening
    if not evening:
        return None
    if paths := [f"/sessions/{session}" for session in console.sessions]:
        return bridge.follow(*paths, token=evening.token, room=True)
    return bridge.follow(f"{evening.path}/overview", token=evening.token)


def _chrome(console: Console) -> Json:
    """For `assets/chrome.js`: what Dash has no property for."""
    return {
        "query": urlencode(console.desk.place),
        "language": console.words.language,
        "dialog": console.desk.dialog and console.desk.drawn["sheet"],
        "refills": console.refills,
        "struck": {"entries": console.struck, "between": guests.SEPARATORS.pattern},
        "later": console.requests if console.unhurried else [],
        "reveal": console.reveal,
        "round": console.desk.round,
    }
