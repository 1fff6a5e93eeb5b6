"""Looking at sessions. Reading changes nothing, not even an overdue deadline."""

from msgspec import Struct

from gamenight.games.views import Turn
from gamenight.service.backend import Backend
from gamenight.service.callers import Caller
from gamenight.service.snapshots import Snapshot
from gamenight.sessions.refusals import Forbidden, NotFound, Unauthorized
from gamenight.sessions.table import Table, Viewer
from gamenight.store.keys import Kind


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


class Reader:
    def __init__(self, backend: Backend) -> None:
        self._store, self._tables = backend.store, backend.tables

    def session(self, address: str, caller: Caller) -> Sight:
        """`address` is the session's id or its watch id."""
        session_id, watching = self._tables.resolve(address)
        snapshot = self._tables.load(session_id)
        return Sight(snapshot, caller.at(snapshot.table), watching)

    def by_code(self, code: str, caller: Caller) -> Sight:
        session_id = self._store.revision(Kind.CODE, code.strip().upper())
        if not session_id:
            raise NotFound("No game has that code; check it on the TV.")
        return self.session(session_id, caller)

    def turns(self, address: str, caller: Caller) -> tuple[Table, list[Turn]]:
        """The table is read after its turns, so it has everyone whom they name."""
        turns = self._tables.turns(self._tables.resolve(address)[0])
        return self.session(address, caller).snapshot.table, turns

    def events(self, session_id: str, after: int, limit: int) -> list[bytes]:
        return self._store.items(Kind.EVENTS, session_id, after, limit)

    def page(self, caller: Caller, after: str, limit: int) -> tuple[list[Snapshot], str | None]:
        """Every session, in the order of their ids."""
        require_operator(caller)
        ids = sorted(name for name in self._store.names(Kind.SESSION) if name > after)
        readings = (self._store.read(Kind.SESSION, name) for name in ids[:limit])
        snapshots = [self._tables.open(reading) for reading in readings if reading.data]
        return snapshots, ids[limit - 1] if len(ids) > limit else None


def require_operator(caller: Caller) -> None:
    if caller.creator:
        raise Forbidden("The creation key only creates; use the operator key.")
    if not caller.operator:
        raise Unauthorized("Listing sessions needs the operator key.")
