"""What one tab holds between callbacks."""

from msgspec import Struct

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.calls import Call


class Trail(Struct):
    """What this tab last sent to a table, with nothing from anyone else between or since."""

    version: int = 0
    actions: list[str] = []


class Chore(Struct):
    """A write about one guest that waits its turn. `typed` is a name that is still in its field."""

    night: str
    name: str
    method: str
    path: str
    body: Json
    typed: bool = False


class Desk(Struct):
    """`place` is the address's query, so a reload or the Back button returns to it."""

    # The numbers of the inbox's last callback, and of its last event to be handled.
    round: int = 0
    handled: int = 0
    place: dict[str, str] = {}
    dialog: Call | None = None
    notice: str = ""
    refused_file: Json | None = None
    # Fingerprints: of the requests that await a reply, of the stream, and of each region.
    in_flight: list[str] = []
    following: str | None = None
    drawn: dict[str, str] = {}
    # As the screen's, for `assets/inbox.js`.
    unshown: list[str] = []
    # The path and the edition of the lookup that was last asked for.
    looked_up: list[str] = []
    trails: dict[str, Trail] = {}
    built_in_decks: list[Json] = []
    # The place at which those were last asked for.
    asked_at: dict[str, str] | None = None
    # The organizer's own decks that this tab has asked after.
    checked_decks: list[str] = []
    # The games that followed the one in the address, at a night's table.
    rematches: list[str] = []
    pages: dict[str, int] = {}
    # What narrows a night's guest list: a text, and the name of a filter.
    search: str = ""
    only: str = ""
    chores: list[Chore] = []
    # The names of the chores that were refused, by error code.
    undone: dict[str, list[str]] = {}
    # Under the code of the last table shown, the players who were seen connected to it.
    phones: dict[str, list[str]] = {}
    # By table, the names of those whom it waits for while their phones are away.
    held: dict[str, list[str]] = {}
