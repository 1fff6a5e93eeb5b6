"""The path of every request that changes a session."""

from collections.abc import Callable

from msgspec import Struct

from gamenight.service.backend import Backend
from gamenight.service.callers import Request
from gamenight.service.commits import Again
from gamenight.service.snapshots import Snapshot
from gamenight.sessions import progress
from gamenight.sessions.progress import Decision
from gamenight.sessions.roles import Role
from gamenight.sessions.table import Table, Viewer
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind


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
    tables, admitted = backend.tables, list[Viewer]()

    def attempt(batch: Batch) -> Done:
        reading = backend.store.read(Kind.SESSION, session_id, request.id)
        before, now = tables.open(reading), reading.now
        table = before.table
        # A request that ended its own token, and lost its reply from Redis, still succeeded.
        viewer = admitted[-1] if admitted and reading.receipt else request.caller.at(table, role)
        admitted.append(viewer)
        if reading.receipt:
            receipt = request.recognize(reading.receipt)
            return Done(before, viewer, receipt.made, receipt.salt)
        if table.session.clock.is_due(now) and not replaces_timer(table):
            # In a commit of its own, so that refusing the late request cannot undo it.
            timed_out = progress.time_out(table, reading.gaps)
            tables.save(batch, before, progress.carry_out(table, timed_out, now), now)
            raise Again
        this = Attempt(table, viewer, now, batch)
        after = before
        if decision := decide(this):
            after = tables.save(batch, before, progress.carry_out(table, decision, now), now)
            tables.acknowledge(
                batch, session_id, request.id, request.receipt(this.made, this.salt), now
            )
        return Done(after, viewer, this.made, this.salt)

    return backend.committer.run(session_id, attempt)
