"""Joining a table's audience, and answering from it. Neither changes the session."""

from gamenight.games.game import CrowdAnswer
from gamenight.service.admission import admit
from gamenight.service.commit.committer import Committer
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.sessions import room
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind


def join(service: Service, session_id: str, write: Write) -> None:
    """A member who joins again keeps their token."""
    with Committer(service.store, write.id) as committer:
        while True:
            found, batch = service.store.read(Kind.SESSION, session_id, write.id), Batch()
            table = service.sessions.open(found.data, found.revision, found.now).table
            if admit(service, write.caller, table).audience:
                return
            if found.receipt:
                write.recall(found.receipt)
                return
            service.rooms.add_member(batch, table, write.mint_token(), found.now)
            batch.guard_unset(service.store.keys(Kind.RECEIPTS, session_id), write.id)
            write.leave_receipt(service, batch, session_id, found.now)
            service.announcer.room(batch, session_id)
            if committer.commit(batch):
                return


def answer(service: Service, session_id: str, write: Write, answer: CrowdAnswer) -> None:
    """It guards the session, so it cannot land after its turn is settled. No move guards it."""
    with Committer(service.store, write.id) as committer:
        while True:
            before, batch = service.sessions.load(session_id), Batch()
            admit(service, write.caller, table := before.table)
            sheets = service.rooms.sheets(session_id, write.id)
            if receipt := next((sheet.receipt for sheet in sheets if sheet.receipt), None):
                write.recall(receipt)
                return
            mark = room.mark(table, answer)
            batch.guard(service.store.keys(Kind.SESSION, session_id), before.revision)
            sheet = service.rooms.open_sheet(batch, table, sheets)
            batch.guard_unset(sheet, write.id)
            batch.set_field(sheet, write.id, write.receipt())
            service.rooms.add_mark(batch, table, sheet, str(write.caller.token), mark, before.now)
            if committer.commit(batch):
                return
