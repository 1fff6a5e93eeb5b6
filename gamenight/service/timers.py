"""Settling deadlines, for the workers. Doing it twice does nothing."""

from collections.abc import Sequence
from threading import Event

from gamenight.service.backend import Backend
from gamenight.service.errors import Unavailable
from gamenight.sessions import progress
from gamenight.settings import Settings
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind
from gamenight.store.store import Lease, Reading
from gamenight.store.subscription import Subscription

LEASE_MS = 1_000
BACK_OFF_MS = 10_000


class Timers:
    def __init__(self, settings: Settings) -> None:
        self._backend = Backend(settings)
        self._store = self._backend.store

    def lease(self, limit: int) -> Lease:
        """A session that is not then settled comes up again."""
        return self._store.lease(limit, LEASE_MS)

    def listen(self, alarm: Event, stop: Event) -> None:
        """Until `stop`, set `alarm` whenever a deadline may have been set at short notice."""
        subscription = Subscription(self._store, lambda *_: alarm.set(), lambda _: alarm.set())
        subscription.add(self._store.keys.alarm)
        subscription.run(stop)

    def settle(self, session_id: str) -> float | None:
        """How many seconds late it was, or None if nothing was due."""

        def decide(batch: Batch) -> float | None:
            reading = self._store.read(Kind.SESSION, session_id)
            try:
                return self._settle(session_id, reading, batch)
            except Exception as error:
                if not (isinstance(error, Unavailable) and error.__cause__):
                    self._store.put_off(session_id, reading.now + BACK_OFF_MS)
                raise

        return self._backend.committer.run(session_id, decide)

    def settle_together(self, session_ids: Sequence[str]) -> list[float] | None:
        """In one commit, so one sync to disk. None if any session changed meanwhile."""
        batch = Batch()
        lateness = [
            self._settle(name, self._store.read(Kind.SESSION, name), batch) for name in session_ids
        ]
        settled = self._store.commit(batch)
        return [late for late in lateness if late is not None] if settled else None

    def _settle(self, session_id: str, reading: Reading, batch: Batch) -> float | None:
        tables, keys, now = self._backend.tables, self._store.keys, reading.now
        snapshot = tables.open(reading) if reading.data else None
        deadline = snapshot.table.session.clock.deadline if snapshot else None
        if snapshot is None or deadline is None or deadline > now:
            batch.guard(keys(Kind.SESSION, session_id), reading.revision)
            batch.schedule(keys.deadlines, session_id, deadline)
            return None
        decision = progress.time_out(snapshot.table, reading.gaps)
        tables.save(batch, snapshot, progress.carry_out(snapshot.table, decision, now), now)
        return (now - deadline) / 1000
