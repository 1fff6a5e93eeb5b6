"""Joining a table's audience, and answering from it. Neither changes the session."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct

from gamenight.games.game import CrowdAnswer
from gamenight.games.refusals import Refusal
from gamenight.service.admission import admit
from gamenight.service.commit.committer import Committer
from gamenight.service.commit.gatherings import Gatherings
from gamenight.service.commit.writes import Write
from gamenight.service.records.rooms import Sheet
from gamenight.service.service import Service
from gamenight.service.snapshots import Snapshot
from gamenight.sessions import room
from gamenight.store.batch import Batch
from gamenight.store.errors import StoreFailure
from gamenight.store.keys import Kind

# A try is spoilt by a move, or by the answer that opens its turn's sheet.
TRIES_TOGETHER = 3


class _Submission(Struct, frozen=True):
    write: Write
    answer: CrowdAnswer


_gatherings = Gatherings[_Submission]()


def join(service: Service, session_id: str, write: Write) -> None:
    """A member who joins again keeps their token."""
    receipts = service.store.keys(Kind.RECEIPTS, session_id)
    with Committer(service.store, write.id, write.allowance(service)) as committer:
        while True:
            found, batch = service.store.read(Kind.SESSION, session_id, write.id), Batch()
            table = service.sessions.open(found.data, found.revision, found.now).table
            if admit(service, write.caller, table).audience:
                return
            if found.receipt:
                if committer.honour(write, receipts, found.receipt):
                    return
                continue
            service.rooms.add_member(batch, table, write.mint_token(), found.now)
            batch.guard_unset(receipts, write.id)
            write.leave_receipt(service, batch, session_id, found.now)
            service.announcer.room(batch, session_id)
            if committer.commit(batch):
                return


def answer(service: Service, session_id: str, write: Write, answer: CrowdAnswer) -> None:
    """Most are stored together. Only one that is tried alone can be refused, or found a retry."""
    submission = _Submission(write, answer)
    store_all = partial(_store_together, service, session_id)
    with suppress(Refusal, StoreFailure):
        if any(_gatherings.join(session_id, submission, store_all) for _ in range(TRIES_TOGETHER)):
            return
    _store_alone(service, session_id, submission)


def _store_together(
    service: Service, session_id: str, submissions: Sequence[_Submission]
) -> list[bool]:
    """The commit checks each one's token, toll and receipt, so none needs a read of its own."""
    sheets, before = service.rooms.sheets(session_id), service.sessions.load(session_id)
    batches = {}
    for place, submission in enumerate(submissions):
        with suppress(Refusal):
            batch = batches[place] = _batch(service, before, sheets, submission)
            batch.acknowledged = True
            submission.write.toll.pay_in(batch)
            submission.write.allowance(service).charge(batch)
    stored = dict(zip(batches, service.store.commit_each([*batches.values()]), strict=True))
    return [stored.get(place, False) for place in range(len(submissions))]


def _store_alone(service: Service, session_id: str, submission: _Submission) -> None:
    write = submission.write
    write.toll.pay()
    with Committer(service.store, write.id, write.allowance(service)) as committer:
        while True:
            before = service.sessions.load(session_id)
            admit(service, write.caller, before.table)
            sheets = service.rooms.sheets(session_id, write.id)
            if (done := next((sheet for sheet in sheets if sheet.receipt), None)) and done.receipt:
                key = service.store.keys(Kind.ANSWERS, done.name)
                if committer.honour(write, key, done.receipt):
                    return
            elif committer.commit(_batch(service, before, sheets, submission)):
                return


def _batch(
    service: Service, before: Snapshot, sheets: Sequence[Sheet], submission: _Submission
) -> Batch:
    """It guards the session, so it cannot land after its turn is settled. No move guards it."""
    table, write, batch = before.table, submission.write, Batch()
    mark = room.mark(table, submission.answer)
    batch.guard(service.store.keys(Kind.SESSION, table.session.link.id), before.revision)
    sheet = service.rooms.open_sheet(batch, table, sheets, write.id)
    batch.set_field(sheet, write.id, write.receipt())
    service.rooms.add_mark(batch, table, sheet, str(write.caller.token), mark, before.now)
    return batch
