"""A session as it is stored. A change to these fields is a change to the stored format."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from gamenight.games import views
from gamenight.games.context import Seat, Team
from gamenight.games.views import PlayerId
from gamenight.sessions.clock import Clock

Options = TypeVar("Options", bound=views.Options)
State = TypeVar("State")

# Of `departed` and of `erased`, since every move writes them again.
MOST_REMEMBERED = 200


class Player(Seat, frozen=True, omit_defaults=True):
    """A seat, with the hashes of its token and of its `guest`."""

    token: str | None = None
    guest: str | None = None


class Link(Struct, frozen=True):
    """A session's or a night's two ids, and the hash of its host's token."""

    id: str
    watch_id: str
    token: str

    def shown(self, watching: bool) -> str:
        return self.watch_id if watching else self.id


class DeckChoice(Struct, frozen=True, omit_defaults=True):
    """`cards` names a copy of the deck's content, which outlives the deck."""

    id: str
    cards: str
    builtin: bool
    # It was chosen with its token, so the table gets its edits even if it is private.
    trusted: bool = False
    # The deck's own. A table that has the same follows a change to it.
    language: str | None = None


class Shelved(Struct, frozen=True):
    """How a table last played a game, for when it goes back to it."""

    choices: dict[str, Any]
    language: str
    deck: str | None
    trusted: bool = False


class Session(Struct, Generic[Options, State], frozen=True, kw_only=True):
    link: Link
    code: str
    name: str | None = None
    game: str
    language: str
    deck: DeckChoice | None = None
    night: Link | None = None
    rematch: Link | None = None
    shared_controls: bool = False
    locked: bool = False
    # The options that were given, and all those in force.
    choices: dict[str, Any] = {}
    options: Options
    players: tuple[Player, ...] = ()
    teams: tuple[Team, ...] = ()
    # How many ids have been given to players and teams, so that none is given twice.
    player_ids: int = 0
    team_ids: int = 0
    state: State | None = None
    stopped: bool = False
    clock: Clock = Clock()
    version: int = 1
    events: int = 0
    seed: str
    # How often each card was dealt in the games that this one follows, by game.
    # Release 1.0 has them by `deck.cards`.
    seen: dict[str, dict[str, int]] = {}
    # The record of the request that made this session, to be erased with it.
    receipt: str | None = None
    # The night's round that seated it.
    round: int | None = None

    # Release 1.0 drops the fields below when it changes a session, so each is safe at its default.
    # The id of the session whose rematch this is.
    previous: str | None = None
    shelved: dict[str, Shelved] = {}
    # How many earlier states `undo` can go back through.
    undoable: int = 0
    # The `guest` of the latest seats that were given up in the lobby, and of those erased.
    departed: dict[PlayerId, str] = {}
    erased: tuple[str, ...] = ()
    # The bytes of its events, turns and earlier states.
    logged: int = 0


AnySession = Session[Any, Any]
