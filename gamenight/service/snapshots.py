"""A session or a night as of one commit, ready to be sent to any number of callers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from hashlib import sha256

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from gamenight import pieces
from gamenight.caches import Cache
from gamenight.games.views import PlayerId
from gamenight.nights import visibility as night_visibility
from gamenight.nights.ledger import Ledger
from gamenight.nights.night import Register
from gamenight.nights.views import GuestId, GuestView, NightView
from gamenight.pacing import paced
from gamenight.service.callers import Visitor
from gamenight.service.errors import UnreadableRecord
from gamenight.sessions import visibility
from gamenight.sessions.events import timestamp
from gamenight.sessions.table import SPECTATOR, Table, Viewer
from gamenight.sessions.views import CrowdTally, OwnAnswer, PublicView, Room, Status

_encode = msgspec.json.Encoder().encode

VIEW_BYTES_IN_MEMORY = 24 * 1024 * 1024
_BYTES_AN_ENTRY = 600
# What comes before and after each view's `now`.
_views: Cache[list[bytes]] = Cache(VIEW_BYTES_IN_MEMORY)


def _now(now: int) -> bytes:
    """In JSON a user's own quotes are escaped, so no text of theirs can match."""
    return b',"now":%b' % _encode(timestamp(now))


class Snapshot:
    """The public part is built and encoded once, however many streams show it."""

    __slots__ = ("_public", "now", "revision", "table", "version")

    def __init__(self, table: Table, revision: str, now: int) -> None:
        self.table, self.revision, self.now = table, revision, now
        self.version: int = table.session.version
        self._public: dict[bool, tuple[PublicView, bytes]] = {}

    def public(self, watching: bool = False) -> tuple[PublicView, bytes]:
        if watching not in self._public:
            view = visibility.public(self.table, self.now, watching)
            self._public[watching] = view, _encode(view)[:-1]
        return self._public[watching]

    def view(self, viewer: Viewer, watching: bool = False) -> bytes:
        public, opening = self.public(watching)
        return b'%b,"you":%b}' % (opening, _encode(visibility.you(self.table, viewer, public)))

    def recalled(self, viewer: Viewer, watching: bool = False) -> bytes:
        """As `view`, for reading. While a table stays as it is, its cards are not needed again."""
        session = self.table.session
        if not session.deck or session.deck.builtin:
            return self.view(viewer, watching)
        key, now = (sha256(_encode(session)).digest(), viewer, watching), _now(self.now)
        if not (parts := _views.get(key)):
            view = self.view(viewer, watching)
            parts = _views.put(key, view.split(now, 1), len(view) + _BYTES_AN_ENTRY)
        return now.join(parts)


def recalled_views(
    snapshots: Iterable[Snapshot], viewer: Viewer, watching: bool = False
) -> Iterator[Raw]:
    """A table whose cards are missing or damaged is left out, so that it hides no other."""
    for snapshot in paced(snapshots):
        with suppress(UnreadableRecord, msgspec.DecodeError):
            yield Raw(snapshot.recalled(viewer, watching))


class Sight(Struct, frozen=True):
    """A session, as one caller may see it."""

    snapshot: Snapshot
    viewer: Viewer
    watching: bool = False

    @property
    def session_id(self) -> str:
        return str(self.snapshot.table.session.link.id)

    def view(self) -> bytes:
        return self.snapshot.view(self.viewer, self.watching)

    def recalled(self) -> bytes:
        return self.snapshot.recalled(self.viewer, self.watching)


class RoomSnapshot:
    """A room as one process read it. Its `version` only orders that process's readings."""

    revision = ""

    def __init__(
        self,
        connected: tuple[PlayerId, ...],
        audience: int,
        last: CrowdTally | None,
        right: Mapping[str, bool],
        version: int,
    ) -> None:
        self.version, self._room, self._right = version, Room(connected, audience, last), right
        self._encoded: dict[OwnAnswer | None, bytes] = {}

    def view(self, member: str | None = None) -> bytes:
        """`member` is the hash of a token of the audience."""
        room, you = self._room, OwnAnswer(self._right.get(member)) if member else None
        if you not in self._encoded:
            own = replace(room, last=replace(room.last, you=you)) if you and room.last else room
            self._encoded[you] = _encode(own)
        return self._encoded[you]


class NightSnapshot:
    """The overview is built and encoded once, however many streams show it or a part of it."""

    def __init__(self, register: Register, ledger: Ledger, now: int) -> None:
        self.register, self.ledger, self.now = register, ledger, now
        self.version, self.revision = ledger.version, str(ledger.version)
        self.overview = cache(partial(night_visibility.overview, register, ledger, now))
        self._encoded: dict[bool, bytes] = {}
        self._guests: dict[bool, dict[GuestId, GuestView]] = {}

    def view(self, watching: bool = False) -> bytes:
        if watching not in self._encoded:
            self._encoded[watching] = _encode(self.overview(watching))
        return self._encoded[watching]

    def guest(self, guest_id: GuestId, watching: bool = False) -> GuestView:
        self.ledger.guests.get(guest_id)
        if watching not in self._guests:
            self._guests[watching] = night_visibility.guest_views(self.overview(watching))
        return self._guests[watching][guest_id]

    @cached_property
    def tokens(self) -> dict[str, GuestId]:
        return self.ledger.guests.by_token()


class NightSight(Struct, frozen=True):
    """A night, as one caller may see it."""

    snapshot: NightSnapshot
    visitor: Visitor
    watching: bool = False

    @property
    def night_id(self) -> str:
        return self.snapshot.register.link.id


class WholeNight:
    """A night with all its sessions. Its version rises with each of theirs."""

    def __init__(self, night: NightSnapshot, version: int, tables: Sequence[Table]) -> None:
        self.night, self.tables = night, tables
        self.version, self.revision = version, str(version)
        self._encoded: dict[bool, bytes] = {}

    @property
    def started(self) -> list[Table]:
        return [table for table in self.tables if table.status is not Status.LOBBY]

    def shown(self, watching: bool) -> NightView:
        """Its `tables` are an iterator, for `pieces.encoded`."""
        overview, now = self.night.overview(watching), self.night.now
        empty = night_visibility.without_tables(overview, self.version)
        snapshots = (Snapshot(table, "", now) for table in self.tables)
        return replace(empty, tables=recalled_views(snapshots, SPECTATOR, watching))

    def view(self, watching: bool) -> bytes:
        if watching not in self._encoded:
            self._encoded[watching] = b"".join(pieces.encoded(self.shown(watching)))
        return self._encoded[watching]
