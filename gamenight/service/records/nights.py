"""Nights: a record that lists sessions, and a version that rises with each one's."""

from msgspec.structs import replace

from gamenight.nights.night import Night, require_room
from gamenight.service.records import envelope
from gamenight.service.records.retention import Retention
from gamenight.service.records.sessions import SessionRecords
from gamenight.service.snapshots import NightSnapshot
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.session import Link
from gamenight.store.batch import Batch, new_revision
from gamenight.store.keys import Kind
from gamenight.store.store import Store


class NightRecords:
    def __init__(self, store: Store, sessions: SessionRecords, retention: Retention) -> None:
        self._store, self._keys = store, store.keys
        self._sessions, self._retention = sessions, retention

    def load(self, night_id: str) -> NightSnapshot:
        """The version is read first, so the tables are never older than it says."""
        version = self._store.field(Kind.NIGHT, night_id, "version")
        found = self._store.read(Kind.NIGHT, night_id)
        if version is None or found.data is None:
            raise NotFound("There is no such night; it may have been deleted, or have expired.")
        night = envelope.decode(found.data, Night)
        tables = self._sessions.load_many(night.sessions)
        return NightSnapshot(night, found.revision, int(version), tables, found.now)

    def add(self, batch: Batch, night: Night, now: int) -> None:
        key, *aliases = self._own_keys(night.link)
        batch.put(key, new_revision(), envelope.encode(night))
        batch.increment(key, "version")
        for alias in aliases:
            batch.put(alias, night.link.id)
        batch.expire(now + self._retention.used, key, *aliases)

    def add_session(self, batch: Batch, before: NightSnapshot, session_id: str) -> None:
        """Sessions that are gone are forgotten here."""
        require_room(before.tables)
        sessions = (*(table.session.link.id for table in before.tables), session_id)
        key = self._keys(Kind.NIGHT, before.night.link.id)
        batch.guard(key, before.record_revision)
        batch.put(key, new_revision(), envelope.encode(replace(before.night, sessions=sessions)))

    def touch(self, batch: Batch, night: Link, now: int) -> None:
        batch.increment(self._keys(Kind.NIGHT, night.id), "version")
        batch.keep(now + self._retention.used, *self._own_keys(night))

    def erase(self, batch: Batch, before: NightSnapshot) -> None:
        night = before.night
        batch.guard(self._keys(Kind.NIGHT, night.link.id), before.record_revision)
        batch.delete(*self._own_keys(night.link), self._keys(Kind.CREATION, f"{night.receipt}"))

    def _own_keys(self, night: Link) -> tuple[str, ...]:
        aliases = (self._keys(Kind.ALIAS, alias) for alias in (night.watch_id, night.token))
        return self._keys(Kind.NIGHT, night.id), *aliases
