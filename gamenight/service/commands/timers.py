"""Settling deadlines and wake-ups, for the workers. Doing it twice does nothing."""

from collections.abc import Sequence

from gamenight.service.commit.drafts import Draft
from gamenight.service.commit.effects import forgiving_clashes
from gamenight.service.commit.loop import Command, run
from gamenight.service.errors import Overloaded
from gamenight.service.service import Service
from gamenight.sessions import progress
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.table import SPECTATOR, Table, Viewer
from gamenight.store.batch import ABSENT, Batch
from gamenight.store.errors import StoreFailure
from gamenight.store.keys import Kind

BACK_OFF_MS = 10_000


class TimeOut(Command):
    # In seconds, once it is decided. None if nothing was due.
    lateness: float | None = None

    def decide(self, draft: Draft, viewer: Viewer) -> Decision | None:
        session, self.lateness = draft.table.session, None
        if (due := session.clock.next_due) is None or due > draft.now:
            _schedule(draft.service, draft.batch, session.link.id, draft.before.revision, due)
            return progress.realign(draft.table, draft.now)
        self.lateness = (draft.now - due) / 1000
        return progress.time_out(draft.table, draft.gaps)

    def replaces_timer(self, table: Table) -> bool:
        return True


def settle(service: Service, session_id: str) -> float | None:
    """How many seconds late it was, or None if nothing was due."""
    try:
        run(service, session_id, time_out := TimeOut())
    except NotFound:
        _schedule(service, batch := Batch(), session_id, ABSENT, None)
        service.store.commit(batch)
    except (StoreFailure, Overloaded):
        raise
    except Exception:
        # The session itself is at fault, and would fail again at every lease.
        service.store.put_off(session_id, service.store.clock.guess() + BACK_OFF_MS)
        raise
    return time_out.lateness


def settle_together(service: Service, session_ids: Sequence[str]) -> list[float] | None:
    """One try at them all, in one commit and so one sync to disk. None if any has changed."""
    batch, time_outs = Batch(), {session_id: TimeOut() for session_id in session_ids}
    for session_id, time_out in time_outs.items():
        try:
            draft = Draft.from_store(service, batch, session_id)
        except NotFound:
            _schedule(service, batch, session_id, ABSENT, None)
        else:
            with forgiving_clashes(service, batch):
                draft.stage(time_out.decide(draft, SPECTATOR))
    lateness = [each.lateness for each in time_outs.values() if each.lateness is not None]
    return lateness if service.store.commit(batch) else None


def _schedule(service: Service, batch: Batch, name: str, revision: str, at: int | None) -> None:
    """Put a session's true time in place of a lease."""
    batch.guard(service.store.keys(Kind.SESSION, name), revision)
    batch.schedule(service.store.keys.deadlines, name, at)
