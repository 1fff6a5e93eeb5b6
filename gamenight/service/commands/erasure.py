"""Erasing someone from a session and its rematches, or from a whole night, in one commit."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from gamenight.games.game import Transcript
from gamenight.games.views import PlayerId
from gamenight.nights.guests import Guest
from gamenight.nights.views import GuestId
from gamenight.service.callers import Caller, Visitor
from gamenight.service.commands import ushering
from gamenight.service.commit.drafts import Draft
from gamenight.service.commit.loop import Command
from gamenight.service.commit.night_loop import NightCommand, NightDraft
from gamenight.sessions import erasure, seats
from gamenight.sessions.erasure import Person
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.session import AnySession
from gamenight.sessions.table import HOST, Table, Viewer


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
        earlier = _chain(draft, lambda session: session.previous)
        later = _chain(draft, lambda session: session.rematch.id if session.rematch else None)
        others = [(other, sessions.transcript(other.table)) for other in (*earlier, *later)]
        for each, kept in ((draft, own), *others):
            person = erasure.with_names(person, each.table, kept.events)
        for other, kept in others:
            other.stage(_erase(other, other.table, kept, person))
        return _erase(draft, draft.table, own, person)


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
    theirs += [(table, []) for table in _missed_rematches(draft, theirs)]
    tables = [(table, tuple(players), sessions.transcript(table)) for table, players in theirs]
    person = Person(None, night.string_for(guest), names=(guest.name,))
    for table, players, kept in tables:
        person = erasure.with_names(replace(person, seats=players), table, kept.events)
    night.ledger.guests.erase(guest, night.ledger.spoken)
    draft.service.notices.drop_overviews(draft.batch, night.register.link.id)
    for table, players, kept in tables:
        if caller.viewer_at(table).host:
            table = draft.stage(table, _erase(draft, table, kept, replace(person, seats=players)))
            for player in {*players} & {*table.ctx.present}:
                table = draft.stage(table, seats.leave(table, HOST, player))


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


def _chain(draft: Draft, link: Callable[[AnySession], str | None]) -> Iterator[Draft]:
    """It ends at a session that was deleted."""
    with suppress(NotFound):
        while session_id := link(draft.table.session):
            yield (draft := Draft.from_store(draft.service, draft.batch, session_id))
