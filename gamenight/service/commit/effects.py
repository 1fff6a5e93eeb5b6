"""All that goes with saving or erasing a session: its deadline, its night and its followers."""

from gamenight.service.service import Service
from gamenight.service.snapshots import Snapshot
from gamenight.sessions.progress import Change
from gamenight.sessions.session import AnySession, Link
from gamenight.store.batch import Batch, new_revision

# Workers look ahead more often than this, and are woken for a deadline that is nearer.
NOTICE_MS = 750


def save(
    service: Service, batch: Batch, before: Snapshot | None, change: Change, now: int
) -> Snapshot:
    session, keys = change.table.session, service.store.keys
    after = Snapshot(change.table, new_revision(), now)
    data = service.sessions.save(batch, before, change, after)
    if before and before.table.session.clock.deadline != (deadline := session.clock.deadline):
        batch.schedule(keys.deadlines, session.link.id, deadline)
        if deadline is not None and deadline - now < NOTICE_MS:
            batch.publish(keys.alarm, "")
    service.announcer.session(batch, session.link.id, after, data)
    service.subjects.expect(after)
    if session.night:
        touch_night(service, batch, session.night, now)
    return after


def erase(service: Service, batch: Batch, session: AnySession) -> None:
    service.sessions.erase(batch, session)
    batch.schedule(service.store.keys.deadlines, session.link.id, None)
    service.announcer.gone(batch, session.link.id)


def touch_night(service: Service, batch: Batch, night: Link, now: int) -> None:
    service.nights.touch(batch, night, now)
    service.announcer.night(batch, night.id)
