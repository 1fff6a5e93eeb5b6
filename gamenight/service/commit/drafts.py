"""One try at changing a session, and the two sources that it can start from."""

from typing import Self

from msgspec import Struct

from gamenight.nights.night import Night
from gamenight.service.commit import effects
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.service.snapshots import Snapshot
from gamenight.sessions import progress
from gamenight.sessions.clock import Gap
from gamenight.sessions.progress import Decision
from gamenight.sessions.table import Table
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind

# How far behind Redis's clock a guess at it may be, by the time that it is committed.
CLOCK_TOLERANCE_MS = 500


class Draft(Struct, frozen=True):
    """What a command decides from, and the batch that gathers its writes."""

    service: Service
    batch: Batch
    before: Snapshot
    now: int
    gaps: tuple[Gap, ...] = ()
    # Of this request, if it has been carried out already.
    receipt: bytes | None = None
    remembered: bool = False

    @classmethod
    def from_store(
        cls, service: Service, batch: Batch, session_id: str, write: Write | None = None
    ) -> Self:
        if write:
            write.toll.pay()
        found = service.store.read(Kind.SESSION, session_id, write.id if write else "")
        before = service.sessions.open(found.data, found.revision, found.now)
        return cls(service, batch, before, found.now, found.gaps, found.receipt)

    @classmethod
    def from_memory(cls, service: Service, session_id: str, write: Write) -> Self | None:
        """Where this process streams the session. The commit checks what a read would have told."""
        if not (before := service.subjects.remembered(session_id)):
            return None
        now, clock = max(service.store.clock.guess(), before.now), before.table.session.clock
        if clock.is_due(now):
            return None
        batch = Batch()
        write.toll.pay_in(batch)
        batch.guard_unset(service.store.keys(Kind.RECEIPTS, session_id), write.id)
        limit = now + CLOCK_TOLERANCE_MS
        batch.period = now, min(limit, clock.deadline or limit)
        return cls(service, batch, before, now, remembered=True)

    @property
    def table(self) -> Table:
        return self.before.table

    @property
    def night(self) -> Night | None:
        key = self.service.store.keys(Kind.SESSION, self.table.session.link.id)
        self.batch.guard(key, self.before.revision)
        return effects.night_of(self.service, self.batch, self.table)

    @property
    def overdue(self) -> bool:
        return self.table.session.clock.is_due(self.now)

    def stage(self, decision: Decision | None, write: Write | None = None) -> Snapshot:
        """Add the change and its receipt to the batch, and return the session as it would be."""
        if decision is None:
            return self.before
        if write:
            write.leave_receipt(self.service, self.batch, self.table.session.link.id, self.now)
        change = progress.carry_out(self.table, decision, self.now)
        return effects.save(self.service, self.batch, self.before, change, self.now)
