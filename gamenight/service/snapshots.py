"""A session or a night as of one commit, ready to be sent to any number of callers."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from gamenight.nights import visibility as night_visibility
from gamenight.nights.night import Night
from gamenight.nights.views import NightView
from gamenight.sessions import visibility
from gamenight.sessions.table import Table, Viewer
from gamenight.sessions.views import PublicView

_encode = msgspec.json.Encoder().encode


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


class NightSnapshot:
    def __init__(
        self, night: Night, revision: str, version: int, tables: Sequence[Table], now: int
    ) -> None:
        self.night, self.version = night, version
        # The record changes only when a session is added; the version, with every session's.
        self.record_revision, self.revision = revision, str(version)
        self.tables, self.now = tables, now
        self._encoded: dict[bool, bytes] = {}

    def shown(self, watching: bool) -> NightView:
        return night_visibility.view(self.night, self.version, self.tables, self.now, watching)

    def view(self, watching: bool) -> bytes:
        if watching not in self._encoded:
            self._encoded[watching] = _encode(self.shown(watching))
        return self._encoded[watching]
