"""Nights: making, reading and erasing them, and adding sessions to them."""

from msgspec.structs import asdict, replace

from gamenight.games.game import Row
from gamenight.service import creations, records
from gamenight.service.backend import Backend
from gamenight.service.callers import Caller, Request
from gamenight.service.snapshots import NightSnapshot
from gamenight.service.tables import GONE
from gamenight.service.tokens import Prefix, new_id
from gamenight.sessions import nights, viewing
from gamenight.sessions.nights import Night
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.session import Link
from gamenight.sessions.table import Table
from gamenight.sessions.views import NightRecap, Status, TableRecap
from gamenight.store.batch import Batch, new_revision
from gamenight.store.keys import Kind


class Nights:
    def __init__(self, backend: Backend) -> None:
        self._backend, self._store, self._tables = backend, backend.store, backend.tables

    def create(self, request: Request, name: str) -> tuple[NightSnapshot, str]:
        def make(batch: Batch, token: str, now: int) -> str:
            link = Link(new_id(Prefix.NIGHT), new_id(Prefix.NIGHT_WATCH), token)
            key, *aliases = self._tables.night_keys(link)
            batch.put(key, new_revision(), records.encode(Night(link, name, receipt=request.id)))
            batch.increment(key, "version")
            for alias in aliases:
                batch.put(alias, link.id)
            batch.expire(now + self._backend.keeping.used, key, *aliases)
            return link.id

        creations.require_creator(self._backend, request.caller)
        night_id, token = creations.create(self._backend, Kind.NIGHT, request, make)
        return self.load(night_id), token

    def resolve(self, address: str) -> tuple[str, bool]:
        """The night's id, and whether the address was its watch id."""
        if address.startswith(Prefix.NIGHT_WATCH):
            return self._store.revision(Kind.ALIAS, address), True
        return address, False

    def load(self, night_id: str) -> NightSnapshot:
        """The version is read first, so the tables are never older than it says."""
        version = self._store.field(Kind.NIGHT, night_id, "version")
        reading = self._store.read(Kind.NIGHT, night_id)
        if version is None or reading.data is None:
            raise NotFound("There is no such night; it may have been deleted, or have expired.")
        night = records.decode(reading.data, Night)
        tables = self._tables.load_many(night.sessions)
        return NightSnapshot(night, reading.revision, int(version), tables, reading.now)

    def get(self, address: str, caller: Caller) -> tuple[NightSnapshot, bool]:
        night_id, watching = self.resolve(address)
        snapshot = self.load(night_id)
        caller.owns(snapshot.night.link.token, required=False)
        return snapshot, watching

    def recap(self, address: str, caller: Caller) -> NightRecap:
        snapshot, watching = self.get(address, caller)
        recaps = tuple(
            TableRecap(
                viewing.shown_id(table.session.link, watching),
                table.session.name,
                viewing.recap(table, self._tables.turns(table.session.link.id)),
            )
            for table in _started(snapshot)
        )
        return NightRecap(**asdict(snapshot.shown(watching)), recaps=recaps)

    def rows(self, address: str, caller: Caller) -> tuple[list[str], list[Row]]:
        """The turns of every table, under the columns of all their games."""
        tables = _started(self.get(address, caller)[0])
        columns = ["number", "table", "game", *(c for table in tables for c in table.game.columns)]
        return list(dict.fromkeys(columns)), [
            {"number": number, "table": table.session.name or "", "game": table.game.id, **row}
            for number, table in enumerate(tables, 1)
            for row in viewing.rows(table, self._tables.turns(table.session.link.id))
        ]

    def delete(self, night_id: str, caller: Caller) -> None:
        """Its sessions go with it."""
        keys, tried = self._store.keys, False

        def decide(batch: Batch) -> None:
            nonlocal tried
            if tried and not self._store.revision(Kind.NIGHT, night_id):
                return
            snapshot = self.load(night_id)
            night = snapshot.night
            caller.owns(night.link.token, required=True)
            tried = batch.frees_memory = True
            batch.guard(keys(Kind.NIGHT, night_id), snapshot.record_revision)
            for table in snapshot.tables:
                self._tables.erase(batch, table.session)
            batch.delete(
                *self._tables.night_keys(night.link), keys(Kind.CREATION, f"{night.receipt}")
            )
            batch.publish(keys(Kind.CHANGES, night_id), GONE)

        self._backend.committer.run(night_id, decide)

    def add_session(self, batch: Batch, snapshot: NightSnapshot, session_id: str) -> None:
        """Sessions that are gone are forgotten here."""
        nights.require_room(snapshot.tables)
        sessions = (*(table.session.link.id for table in snapshot.tables), session_id)
        key = self._store.keys(Kind.NIGHT, snapshot.night.link.id)
        batch.guard(key, snapshot.record_revision)
        batch.put(key, new_revision(), records.encode(replace(snapshot.night, sessions=sessions)))


def _started(snapshot: NightSnapshot) -> list[Table]:
    return [table for table in snapshot.tables if table.status is not Status.LOBBY]
