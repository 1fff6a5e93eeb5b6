"""All that goes with saving or erasing a session: its deadline, night, streams and webhooks."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct

from gamenight.games.refusals import Refusal
from gamenight.nights.night import Night
from gamenight.nights.summaries import concerns_night
from gamenight.service.records.nights import StoredNight
from gamenight.service.records.retention import DAY
from gamenight.service.records.webhooks import owner_of
from gamenight.service.service import Service
from gamenight.service.snapshots import Snapshot
from gamenight.sessions.progress import Change
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.session import AnySession, Link
from gamenight.sessions.table import Table
from gamenight.store.batch import Batch, Tab, new_revision
from gamenight.store.clock import STEP_MS
from gamenight.store.keys import Kind

# Workers look ahead more often than this, and are woken for a deadline that is nearer.
NOTICE_MS = 750
# Bots alone play to the end with no request, so their longest game is paid for in advance.
DEPOSIT_BYTES = 100_000


def save(
    service: Service, batch: Batch, before: Snapshot | None, change: Change, now: int
) -> Snapshot:
    session, keys = change.table.session, service.store.keys
    after = Snapshot(change.table, new_revision(), now)
    data = service.sessions.save(batch, before, change, after)
    service.activity.note(batch, session.link.id, now, new=before is None)
    due = session.clock.next_due
    # An alarm may have the same time as the one just played, whose entry is now a lease.
    if before and (due != before.table.session.clock.next_due or (due is not None and due <= now)):
        batch.schedule(keys.deadlines, session.link.id, due)
        # Were the time to step back before this lands, nothing would put the new entry right.
        batch.period = batch.period or (now - STEP_MS, now + DAY)
        if due is not None and due - now < NOTICE_MS:
            batch.publish(keys.alarm, "")
    if before and service.settings.rate_limits:
        _run_tab(batch, keys(Kind.SESSION, session.link.id), change)
    service.announcer.session(batch, session.link.id, after, data)
    if before and (change.turns or before.table.session.players != session.players):
        service.announcer.room(batch, session.link.id)
    service.subjects.expect(after)
    if service.settings.webhook_networks:
        _tell_webhooks(service, batch, before, session, now)
    if session.night:
        touch_night(service, batch, session.night, now)
        if before is None or concerns_night(before.table, change):
            _record(service, batch, before.table if before else None, change)
    return after


def erase(service: Service, batch: Batch, session: AnySession) -> None:
    service.sessions.erase(batch, session)
    service.rooms.erase(batch, session)
    service.webhooks.forget(batch, session)
    batch.schedule(service.store.keys.deadlines, session.link.id, None)
    service.activity.forget(batch, session.link.id)
    service.announcer.gone(batch, session.link.id)


def touch_night(
    service: Service, batch: Batch, night: Link, now: int, new_overview: bool = False
) -> None:
    service.nights.touch(batch, night, now)
    service.activity.note(batch, night.id, now)
    service.announcer.night(batch, night.id, new_overview)


class _OpenNight(Struct, frozen=True):
    service: Service
    stored: StoredNight
    notices: list[str] = []

    def write(self, batch: Batch) -> None:
        link = self.stored.register.link
        if self.service.nights.save(batch, self.stored):
            touch_night(self.service, batch, link, self.stored.now, new_overview=True)
        for kind in self.notices:
            overview = self.stored.snapshot().overview(False)
            self.service.notices.add(batch, kind, overview, self.stored.now)
            self.service.webhooks.tell(batch, link.id, self.stored.now)


def open_night(service: Service, batch: Batch, night_id: str) -> StoredNight:
    """What is done to it is saved with the batch."""
    return _opened(service, batch, night_id).stored


def give_notice(service: Service, batch: Batch, night_id: str, kind: str) -> None:
    """To its webhooks, with the overview as the batch leaves it."""
    if service.settings.webhook_networks and service.notices.wanted(night_id):
        _opened(service, batch, night_id).notices.append(kind)


def _opened(service: Service, batch: Batch, night_id: str) -> _OpenNight:
    opened = batch.pending.get(night_id)
    if not isinstance(opened, _OpenNight):
        opened = batch.pending[night_id] = _OpenNight(service, service.nights.read(night_id))
        batch.guard(service.store.keys(Kind.NIGHT, night_id), opened.stored.revision)
    return opened


@contextmanager
def forgiving_clashes(service: Service, batch: Batch) -> Iterator[None]:
    """A night and its tables are read one after another, so a commit between can set them at odds.

    What goes wrong then is dropped: the batch cannot be committed, and the next try decides.
    """
    try:
        yield
    except (Refusal, LookupError):
        if not batch.pending or service.store.holds(batch):
            raise


def night_of(service: Service, batch: Batch, table: Table) -> Night | None:
    """A game goes on even if its night is lost."""
    with suppress(NotFound):
        if link := table.session.night:
            return open_night(service, batch, link.id).night
    return None


def _run_tab(batch: Batch, key: str, change: Change) -> None:
    """Bots and timers have no address, so whoever writes here next is charged for them."""
    unattended = change.table.under_way and not change.table.ctx.has_people
    size = batch.tabs.get(key, Tab()).size + change.size
    batch.tabs[key] = Tab(size, DEPOSIT_BYTES if unattended else 0)


def _tell_webhooks(
    service: Service, batch: Batch, before: Snapshot | None, session: AnySession, now: int
) -> None:
    """A webhook that was added to a rematch does not take up the games before it."""
    log = "" if before and before.table.session.rematch else session.link.id
    service.webhooks.tell(batch, owner_of(session), now, log)
    if session.night:
        service.webhooks.tell(batch, session.night.id, now, log)


def _record(service: Service, batch: Batch, before: Table | None, change: Change) -> None:
    if night := night_of(service, batch, change.table):
        night.record(change.table, change.events, before.waiting if before else ())
