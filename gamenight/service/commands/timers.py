"""Settling deadlines, for the workers. Doing it twice does nothing."""

from collections.abc import Sequence
from threading import Event

from gamenight.service.commit.drafts import Draft
from gamenight.service.commit.loop import Command, run
from gamenight.service.errors import Overloaded
from gamenight.service.service import Service
from gamenight.sessions import progress
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.table import SPECTATOR, Table, Viewer
from gamenight.settings import Settings
from gamenight.store.batch import ABSENT, Batch
from gamenight.store.errors import StoreFailure
from gamenight.store.keys import Kind
from gamenight.store.store import Lease
from gamenight.store.subscription import Subscription

LEASE_MS = 1_000
BACK_OFF_MS = 10_000


class TimeOut(Command):
    # In seconds, once it is decided. None if nothing was due.
    lateness: float | None = None

    def decide(self, draft: Draft, viewer: Viewer) -> Decision | None:
        session, self.lateness = draft.table.session, None
        if (deadline := session.clock.deadline) is None or not draft.overdue:
            _schedule(draft.service, draft.batch, session.link.id, draft.before.revision, deadline)
            return None
        self.lateness = (draft.now - deadline) / 1000
        return progress.time_out(draft.table, draft.gaps)

    def replaces_timer(self, table: Table) -> bool:
        return True


class Timers:
    def __init__(self, settings: Settings) -> None:
        self._service = Service(settings)
        self._store = self._service.store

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
        try:
            run(self._service, session_id, time_out := TimeOut())
        except NotFound:
            _schedule(self._service, batch := Batch(), session_id, ABSENT, None)
            self._store.commit(batch)
        except (StoreFailure, Overloaded):
            raise
        except Exception:
            # The session itself is at fault, and would fail again at every lease.
            self._store.put_off(session_id, self._store.clock.guess() + BACK_OFF_MS)
            raise
        return time_out.lateness

    def settle_together(self, session_ids: Sequence[str]) -> list[float] | None:
        """One try at them all, in one commit and so one sync to disk. None if any has changed."""
        batch, lateness = Batch(), []
        for session_id in session_ids:
            draft, time_out = Draft.from_store(self._service, batch, session_id), TimeOut()
            draft.carry_out(time_out.decide(draft, SPECTATOR))
            lateness += [] if time_out.lateness is None else [time_out.lateness]
        return lateness if self._store.commit(batch) else None


def _schedule(service: Service, batch: Batch, name: str, revision: str, at: int | None) -> None:
    """Put a session's true deadline in place of a lease."""
    batch.guard(service.store.keys(Kind.SESSION, name), revision)
    batch.schedule(service.store.keys.deadlines, name, at)
