"""Erasing someone from a session and its rematches, or from a whole night, in one commit."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from gamenight.games.views import PlayerId
from gamenight.nights.guests import Guest
from gamenight.nights.views import GuestId
from gamenight.service.callers import Caller, Visitor
from gamenight.service.commands import ushering
from gamenight.service.commit.drafts import Draft
from gamenight.service.commit.loop import Command
from gamenight.service.commit.night_loop import NightCommand, NightDraft
from gamenight.service.service import Service
from gamenight.sessions import erasure, seats
from gamenight.sessions.erasure import Person
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.session import AnySession
from gamenight.sessions.table import HOST, Table, Viewer
from gamenight.store.batch import Batch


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
        person = erasure.identify(draft.table, sessions.events(draft.table), self.player)
        earlier = _chain(draft, lambda session: session.previous)
        later = _chain(draft, lambda session: session.rematch.id if session.rematch else None)
        others = (*earlier, *later)
        for table in (each.table for each in (draft, *others)):
            person = erasure.with_names(person, table, sessions.events(table))
        for other in others:
            other.stage(_erase(other.service, other.batch, other.table, person))
        return _erase(draft.service, draft.batch, draft.table, person)


class EraseGuest(NightCommand):
    guest: GuestId
    caller: Caller

    def carry_out(self, draft: NightDraft, visitor: Visitor) -> None:
        guest = draft.night.ledger.guests.get(self.guest, or_gone=True)
        ushering.leave_lobbies(draft, guest)
        _erase_guest(draft, guest, self.caller)


def _erase_guest(draft: NightDraft, guest: Guest, caller: Caller) -> None:
    """From the night, and from each of its tables that this caller hosts."""
    night, sessions, theirs = draft.night, draft.service.sessions, draft.tables_of(guest)
    borne = (erasure.names_borne(table, sessions.events(table), ids) for table, ids in theirs)
    person = Person(None, night.string_for(guest), names=(guest.name, *chain(*borne)))
    night.ledger.guests.erase(guest, night.ledger.spoken)
    draft.service.notices.drop_overviews(draft.batch, night.register.link.id)
    for table, players in (*theirs, *((table, []) for table in _missed_rematches(draft, theirs))):
        if caller.viewer_at(table).host:
            here = replace(person, seats=tuple(players))
            table = draft.stage(table, _erase(draft.service, draft.batch, table, here))
            for player in {*players} & {*table.ctx.present}:
                table = draft.stage(table, seats.leave(table, HOST, player))


def _missed_rematches(draft: NightDraft, theirs: list[tuple[Table, list[PlayerId]]]) -> list[Table]:
    found = [table for table, _ in theirs]
    for table in found:
        following = table.session.rematch
        if following and all(following.id != other.session.link.id for other in found):
            found += draft.tables([following.id])
    return found[len(theirs) :]


def _erase(service: Service, batch: Batch, table: Table, person: Person) -> Decision:
    erased = erasure.erase(table, service.sessions.transcript(table), person)
    service.sessions.amend(batch, table.session.link.id, erased)
    return erased.decision


def _chain(draft: Draft, link: Callable[[AnySession], str | None]) -> Iterator[Draft]:
    """It ends at a session that was deleted."""
    with suppress(NotFound):
        while session_id := link(draft.table.session):
            yield (draft := Draft.from_store(draft.service, draft.batch, session_id))
