"""The path of every change that is asked of a night, which may change any of its tables too."""

from collections.abc import Iterable

from msgspec import Struct

from gamenight.games.views import PlayerId
from gamenight.nights.guests import Guest
from gamenight.nights.night import Night
from gamenight.service.callers import Visitor
from gamenight.service.commit import effects
from gamenight.service.commit.committer import Committer
from gamenight.service.commit.drafts import Draft
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.service.snapshots import NightSnapshot, Snapshot
from gamenight.sessions.progress import Decision
from gamenight.sessions.table import Table
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind


class NightDraft(Struct, frozen=True):
    """One try at changing a night. A table may be changed several times in it."""

    service: Service
    batch: Batch
    night: Night
    now: int
    _snapshots: dict[str, Snapshot] = {}

    def tables(self, session_ids: Iterable[str]) -> list[Table]:
        """As this draft has left them. One that has expired or cannot be read is left out."""
        names, service = [*session_ids], self.service
        effects.open_night(service, self.batch, self.night.register.link.id).scorecards.read(names)
        found = service.store.records(Kind.SESSION, [n for n in names if n not in self._snapshots])
        for snapshot in service.sessions.open_many(found, self.now):
            self._snapshots[snapshot.table.session.link.id] = snapshot
        return [self._snapshots[name].table for name in names if name in self._snapshots]

    def tables_of(self, guest: Guest) -> list[tuple[Table, list[PlayerId]]]:
        """Every table that they have been at, with their seats there."""
        seats = dict(self.night.seats_of(guest))
        return [(table, seats[table.session.link.id]) for table in self.tables(seats)]

    def give_notice(self, kind: str) -> None:
        effects.give_notice(self.service, self.batch, self.night.register.link.id, kind)

    def stage(self, table: Table, decision: Decision | None) -> Table:
        """Returns the table as it would be."""
        name = table.session.link.id
        draft = Draft(self.service, self.batch, self._snapshots[name], self.now)
        self._snapshots[name] = draft.stage(decision)
        return self._snapshots[name].table


class NightCommand(Struct):
    """A change that is asked for. It is carried out afresh at each try."""

    def carry_out(self, draft: NightDraft, visitor: Visitor) -> None:
        raise NotImplementedError

    def halts(self) -> bool:
        """Whether it only pauses or ends games."""
        return False

    def is_whole(self) -> bool:
        """Whether this try completes it. If not, another follows even if this one lands."""
        return True

    def tried(self, landed: bool) -> None:
        """Learn how the last try went."""


def run(service: Service, night_id: str, command: NightCommand, write: Write) -> NightSnapshot:
    """Returns the night after the command."""
    allowance = write.allowance(service, command.halts())
    with Committer(service.store, night_id, allowance) as committer:
        while True:
            batch = Batch(frees_memory=allowance.frees_memory)
            stored = effects.open_night(service, batch, night_id)
            night = stored.night
            visitor = write.caller.admit_to_night(
                night.register.link, night.ledger.guests.by_token()
            )
            if receipt := service.store.field(Kind.RECEIPTS, night_id, write.id):
                if committer.honour(write, service.store.keys(Kind.RECEIPTS, night_id), receipt):
                    return service.nights.load(night_id)
                continue
            with effects.forgiving_clashes(service, batch):
                command.carry_out(NightDraft(service, batch, night, stored.now), visitor)
            if whole := command.is_whole():
                write.leave_receipt(service, batch, night_id, stored.now)
            if (landed := committer.commit(batch)) and whole:
                return stored.snapshot()
            command.tried(landed)
