"""The path of every change to a session, whether a caller asks for it or a timer."""

from typing import ClassVar

from msgspec import Struct

from gamenight.games.refusals import Refusal
from gamenight.service.admission import admit
from gamenight.service.commit.committer import Committer
from gamenight.service.commit.drafts import Draft
from gamenight.service.commit.effects import forgiving_clashes
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.service.snapshots import Sight
from gamenight.sessions import progress
from gamenight.sessions.progress import Decision
from gamenight.sessions.table import SPECTATOR, Table, Viewer
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind


class Command(Struct):
    """A change that is asked for. It is decided afresh at each try."""

    # It needs nothing but the table, so its first try may start from memory.
    quick: ClassVar[bool] = False
    # It gives a seat, so a guest who left this table may send it.
    joins: ClassVar[bool] = False

    def decide(self, draft: Draft, viewer: Viewer) -> Decision | None:
        """None leaves the session as it is."""
        raise NotImplementedError

    def replaces_timer(self, table: Table) -> bool:
        """Whether it ends an overdue wait itself."""
        return False

    def halts(self) -> bool:
        """Whether it only pauses or ends the game."""
        return False

    def free_action(self) -> str | None:
        """If it plays the game on, its action's name: the first in each wait pays no toll."""
        return None


def run(service: Service, session_id: str, command: Command, write: Write | None = None) -> Sight:
    """A timer has no `write`. Returns the session after the command, as its caller sees it."""
    viewer, keys = SPECTATOR, service.store.keys
    allowance = write.allowance(service, command.halts()) if write else None
    with Committer(service.store, session_id, allowance, acknowledged=bool(write)) as committer:
        first = None
        if write and command.quick:
            first = Draft.from_memory(service, session_id, write)
        while True:
            draft, first = first or Draft.from_store(service, Batch(), session_id, write), None
            draft.batch.frees_memory = bool(allowance and allowance.frees_memory)

            if write and draft.receipt:
                # A request that ended its own token, and lost Redis's reply, still succeeded.
                if viewer.spectator:
                    viewer = admit(service, write.caller, draft.table, command.joins)
                if committer.honour(write, keys(Kind.RECEIPTS, session_id), draft.receipt):
                    after = draft.before
                    break
                continue

            # A deadline is settled in a commit of its own, which no refusal then undoes.
            late = draft.overdue and not command.replaces_timer(draft.table)
            try:
                with forgiving_clashes(service, draft.batch):
                    if write:
                        viewer = admit(service, write.caller, draft.table, command.joins)
                    if late:
                        draft.stage(progress.time_out(draft.table, draft.gaps))
                    else:
                        after = draft.stage(command.decide(draft, viewer), write)
            except Refusal:
                # Memory may be behind, so only the store can refuse.
                if draft.remembered:
                    continue
                raise

            draft.batch.guard(keys(Kind.SESSION, session_id), draft.before.revision)
            if committer.commit(draft.batch) and not late:
                break

    if write and (action := command.free_action()):
        write.toll.refund_once(f"{session_id}:{after.table.session.clock.wait}:{action}")
    return Sight(after, viewer)
