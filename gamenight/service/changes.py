"""The path of every request that changes a session."""

from collections.abc import Callable

from msgspec import Struct

from gamenight.games.refusals import Refusal
from gamenight.service.backend import Backend
from gamenight.service.callers import Request
from gamenight.service.commits import Again
from gamenight.service.limits import Toll
from gamenight.service.snapshots import Snapshot
from gamenight.sessions import progress
from gamenight.sessions.progress import Decision
from gamenight.sessions.roles import Role
from gamenight.sessions.table import Table, Viewer
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind

# How far behind Redis's clock a guess at it may be, by the time that it is committed.
CLOCK_TOLERANCE_MS = 500


class Attempt(Struct):
    """One try at a request. What it `made`, and its token's `salt`, go into its receipt."""

    table: Table
    viewer: Viewer
    now: int
    batch: Batch
    made: str = ""
    salt: str = ""


class Done(Struct, frozen=True):
    """The session after a request, or as it is now if the request was carried out before."""

    snapshot: Snapshot
    viewer: Viewer
    made: str
    salt: str

    def view(self) -> bytes:
        return self.snapshot.view(self.viewer)


def change(
    backend: Backend,
    session_id: str,
    request: Request,
    role: Role,
    decide: Callable[[Attempt], Decision | None],
    replaces_timer: Callable[[Table], bool] = lambda table: False,
) -> Done:
    changing = _Changing(backend, session_id, request, role, decide, replaces_timer)
    return backend.committer.run(session_id, changing.from_store)


def change_quickly(
    backend: Backend,
    session_id: str,
    request: Request,
    role: Role,
    decide: Callable[[Attempt], Decision],
    toll: Toll,
) -> Done:
    """As `change`, but in one call to Redis where this process streams the session."""
    changing, first = _Changing(backend, session_id, request, role, decide), True

    def attempt(batch: Batch) -> Done:
        nonlocal first
        if first:
            first = False
            if done := changing.from_memory(batch):
                toll.pay_in(batch)
                return done
        toll.pay()
        return changing.from_store(batch)

    return backend.committer.run(session_id, attempt)


class _Changing(Struct):
    backend: Backend
    session_id: str
    request: Request
    role: Role
    decide: Callable[[Attempt], Decision | None]
    replaces_timer: Callable[[Table], bool] = lambda table: False
    admitted: Viewer | None = None

    def from_store(self, batch: Batch) -> Done:
        tables, request = self.backend.tables, self.request
        reading = self.backend.store.read(Kind.SESSION, self.session_id, request.id)
        before, now = tables.open(reading), reading.now
        table = before.table
        # A request that ended its own token, and lost its reply from Redis, still succeeded.
        viewer = self.admitted if self.admitted and reading.receipt else self._admit(table)
        if reading.receipt:
            receipt = request.recognize(reading.receipt)
            return Done(before, viewer, receipt.made, receipt.salt)
        if table.session.clock.is_due(now) and not self.replaces_timer(table):
            # In a commit of its own, so that refusing the late request cannot undo it.
            timed_out = progress.time_out(table, reading.gaps)
            tables.save(batch, before, progress.carry_out(table, timed_out, now), now)
            raise Again
        return self._carry_out(before, Attempt(table, viewer, now, batch))

    def from_memory(self, batch: Batch) -> Done | None:
        """The commit checks what a reading would have told: revision, time and receipt."""
        store = self.backend.store
        before = self.backend.feeds.latest(self.session_id)
        if not isinstance(before, Snapshot):
            return None
        now, clock = max(store.clock.guess(), before.now), before.table.session.clock
        try:
            done = self._carry_out(
                before, Attempt(before.table, self._admit(before.table), now, batch)
            )
        except Refusal:
            # Memory may be behind, so only the store can refuse.
            return None
        batch.guard_unset(store.keys(Kind.RECEIPTS, self.session_id), self.request.id)
        limit = now + CLOCK_TOLERANCE_MS
        batch.period = now, min(limit, clock.deadline or limit)
        return done

    def _admit(self, table: Table) -> Viewer:
        self.admitted = self.request.caller.at(table, self.role)
        return self.admitted

    def _carry_out(self, before: Snapshot, attempt: Attempt) -> Done:
        tables, batch, now, after = self.backend.tables, attempt.batch, attempt.now, before
        if decision := self.decide(attempt):
            after = tables.save(batch, before, progress.carry_out(before.table, decision, now), now)
            receipt = self.request.receipt(attempt.made, attempt.salt)
            tables.acknowledge(batch, self.session_id, self.request.id, receipt, now)
        return Done(after, attempt.viewer, attempt.made, attempt.salt)
