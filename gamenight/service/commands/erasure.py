"""Erasing someone from a session and its rematches, or from a whole night.

That is one commit, unless it would hold Redis up for every table. The furthest logs then go first,
each in its own, and the one that was asked for last, so that a retry finds what is left.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from gamenight.games.game import Transcript
from gamenight.games.views import PlayerId
from gamenight.nights.guests import Guest
from gamenight.nights.views import GuestId
from gamenight.pacing import paced
from gamenight.service.callers import Caller, Visitor
from gamenight.service.commands import usher
from gamenight.service.commit.drafts import Draft
from gamenight.service.commit.loop import Command, run
from gamenight.service.commit.night_loop import NightCommand, NightDraft
from gamenight.sessions import erasure, seats, teams
from gamenight.sessions.erasure import Person
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.table import HOST, Table, Viewer
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind

MOST_EVENTS_A_COMMIT = 10_000


class ErasePlayer(Command):
    player: PlayerId
    caller: Caller

    def decide(self, draft: Draft, viewer: Viewer) -> Decision | None:
        viewer.require_host()
        night = draft.night
        if night and (guest := night.guest_at(draft.table, self.player)):
            _erase_guest(
                NightDraft(draft.service, draft.batch, night, draft.now), guest, self.caller
            )
            return None
        sessions = draft.service.sessions
        own = sessions.transcript(draft.table)
        person = erasure.identify(draft.table, own.events, self.player)
        person = erasure.with_names(person, draft.table, own.events)
        # Each log is read twice, so that only one is in memory at a time.
        for other in _chain(draft):
            person = erasure.with_names(person, other.table, sessions.events(other.table))
        gathered = 0
        for other in _chain(draft):
            if (gathered := gathered + _weight(other.table)) > MOST_EVENTS_A_COMMIT:
                with suppress(NotFound):
                    run(draft.service, other.table.session.link.id, _EraseHere(person))
            else:
                other.stage(_EraseHere(person).decide(other, viewer))
        return _erase(draft, draft.table, own, person)


class _EraseHere(Command):
    person: Person

    def decide(self, draft: Draft, viewer: Viewer) -> Decision:
        draft.batch.frees_memory = True
        kept = draft.service.sessions.transcript(draft.table)
        return _erase(draft, draft.table, kept, self.person)


class EraseGuest(NightCommand):
    guest: GuestId
    caller: Caller

    def carry_out(self, draft: NightDraft, visitor: Visitor) -> None:
        guest = draft.night.ledger.guests.get(self.guest, or_gone=True)
        usher.leave_lobbies(draft, guest)
        _erase_guest(draft, guest, self.caller)


def _erase_guest(draft: NightDraft, guest: Guest, caller: Caller) -> None:
    """From the night, and from each of its tables that this caller hosts."""
    night, sessions, theirs = draft.night, draft.service.sessions, draft.tables_of(guest)
    theirs += [(table, []) for table in _missed_rematches(draft, theirs)]
    person = Person(None, night.string_for(guest), names=(guest.name,))
    for table, players in paced(theirs):
        seated = replace(person, seats=tuple(players))
        person = erasure.with_names(seated, table, sessions.events(table))
    night.ledger.guests.erase(guest, night.ledger.spoken)
    if teams.is_named_after(night.ledger.announcement or "", person.names):
        night.ledger.announcement = None
    draft.service.notices.erase_names(draft.batch, night.register.link.id, person.names)
    gathered = 0
    for table, players in paced(theirs):
        if caller.viewer_at(table).host:
            seated = replace(person, seats=tuple(players))
            if (gathered := gathered + _weight(table)) > MOST_EVENTS_A_COMMIT:
                _rewrite_log(draft, table, seated)
            table = draft.stage(table, _erase(draft, table, sessions.transcript(table), seated))
            for player in {*players} & {*table.ctx.present}:
                table = draft.stage(table, seats.leave(table, HOST, player))


def _rewrite_log(draft: NightDraft, table: Table, person: Person) -> None:
    """The session waits for the night's commit, which a change to it would spoil."""
    service, name, batch = draft.service, table.session.link.id, Batch(frees_memory=True)
    batch.guard(service.store.keys(Kind.SESSION, name), service.store.revision(Kind.SESSION, name))
    erased = erasure.erase(table, service.sessions.transcript(table), person)
    service.sessions.amend(batch, name, erased)
    service.store.commit(batch)


def _missed_rematches(draft: NightDraft, theirs: list[tuple[Table, list[PlayerId]]]) -> list[Table]:
    found = [table for table, _ in theirs]
    for table in found:
        following = table.session.rematch
        if following and all(following.id != other.session.link.id for other in found):
            found += draft.tables([following.id])
    return found[len(theirs) :]


def _erase(
    draft: Draft | NightDraft, table: Table, kept: Transcript[Any], person: Person
) -> Decision:
    erased = erasure.erase(table, kept, person)
    draft.service.sessions.amend(draft.batch, table.session.link.id, erased)
    return erased.decision


def _weight(table: Table) -> int:
    """In events. Saving a session costs about as much as rewriting 20."""
    return int(table.session.events) + 20


def _chain(draft: Draft) -> Iterator[Draft]:
    """Its rematches, and then the games before it. Each way ends at a session that was deleted."""
    for forward in (True, False):
        session = draft.table.session
        with suppress(NotFound):
            while name := (session.rematch and session.rematch.id) if forward else session.previous:
                yield (other := Draft.from_store(draft.service, draft.batch, name))
                session = other.table.session
