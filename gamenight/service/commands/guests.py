"""Guests: arriving, resting, being renamed or merged, and moving to a new phone."""

from collections.abc import Container

from msgspec import Struct

from gamenight.games.refusals import Invalid
from gamenight.nights import doors, places
from gamenight.nights.doors import Arrival
from gamenight.nights.guests import Guest
from gamenight.nights.views import GuestId, GuestView
from gamenight.service.callers import Visitor
from gamenight.service.commands import usher
from gamenight.service.commit.night_loop import NightCommand, NightDraft, run
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.service.snapshots import NightSnapshot
from gamenight.service.tokens import digest, hidden
from gamenight.sessions.refusals import Forbidden, NameTaken, NotFound


class GuestChange(Struct, frozen=True):
    name: str | None = None
    resting: bool | None = None
    merge_into: GuestId | None = None
    table: str | None = None


class Arrive(NightCommand):
    arrival: Arrival
    write: Write

    def carry_out(self, draft: NightDraft, visitor: Visitor) -> None:
        ledger = draft.night.ledger
        names = {guest.id: guest.name for guest in ledger.guests}
        if visitor.guest:
            doors.come_back(ledger, guest := ledger.guests.get(visitor.guest), self.arrival)
        else:
            guest = doors.arrive(ledger, self.arrival, visitor.host)
            if guest.id in names:
                _require_unused(draft, guest)
            old, guest.token = guest.token, self.write.mint_token()
            if guest.id in names:
                _rekey_seats(draft, guest, {old, None})
        if names.get(guest.id, guest.name) != guest.name:
            _rename_seats(draft, guest)
        usher.seat_latecomer(draft, guest)
        self.write.made = guest.id


def arrive(service: Service, night_id: str, write: Write, arrival: Arrival) -> GuestView:
    after = run(
        service, night_id, Arrive(Arrival(arrival.name, hidden(arrival.guest)), write), write
    )
    _require_live(after, write)
    return after.guest(write.made)


class ChangeGuest(NightCommand):
    guest: GuestId
    change: GuestChange
    write: Write

    def carry_out(self, draft: NightDraft, visitor: Visitor) -> None:
        guests, change = draft.night.ledger.guests, self.change
        guest = guests.get(visitor.own(self.guest), or_gone=bool(change.merge_into))
        # Whoever uses the token that the host was given has claimed the name.
        guest.listed &= visitor.host
        if change.merge_into:
            if not visitor.host:
                raise Forbidden("Only the night's host merges guests.")
            guest = _merge(draft, guest, change.merge_into)
        if change.name:
            guests.require_free_name(change.name, guest)
            guest.name = change.name
        if change.name or change.merge_into:
            _rename_seats(draft, guest)
        if change.resting:
            guest.resting = True
            usher.leave_lobbies(draft, guest)
        elif change.resting is False:
            guests.wake(guest)
            usher.seat_latecomer(draft, guest)
        if change.table:
            usher.seat_at(draft, guest, change.table)
        self.write.made = guest.id


class MoveGuest(NightCommand):
    guest: GuestId
    write: Write

    def carry_out(self, draft: NightDraft, visitor: Visitor) -> None:
        guest = draft.night.ledger.guests.get(self.guest)
        guest.token, guest.listed = self.write.mint_token(), False
        _rekey_seats(draft, guest, None)


def move(service: Service, night_id: str, write: Write, guest: GuestId) -> None:
    _require_live(run(service, night_id, MoveGuest(guest, write), write), write)


def _require_live(night: NightSnapshot, write: Write) -> None:
    if write.minted and digest(write.token) not in night.tokens:
        raise NotFound("The token that this key won has ended; send a new key.")


def _require_unused(draft: NightDraft, guest: Guest) -> None:
    """Someone who plays with the token that the host was given has that name, and those secrets."""
    for table, players in draft.tables_of(guest) if guest.token else ():
        own = {
            seat.id for seat in table.present if seat.id in players and seat.token == guest.token
        }
        events = draft.service.sessions.events(table) if own else ()
        if any(e["player"] in own and e["type"] not in ("join", "leave", "update") for e in events):
            raise NameTaken("Another guest has that name; pick another, or ask the host.")


def _merge(draft: NightDraft, guest: Guest, into_id: GuestId) -> Guest:
    night = draft.night
    into = next((other for other in night.ledger.guests if other.id == into_id != guest.id), None)
    if into is None:
        raise Invalid({"merge_into": "Name another guest of this night."})
    night.require_apart(guest, into)
    seated = night.ledger.seats()
    if all(each.id in seated and seated[each.id].unfinished for each in (guest, into)):
        usher.leave_lobbies(draft, into if seated[guest.id].under_way else guest)
    theirs, tokens = [name for name, _ in night.seats_of(guest)], {guest.token, into.token, None}
    night.merge(guest, into)
    for table in draft.tables(theirs):
        night.record(table, ())
    _rekey_seats(draft, into, tokens)
    return into


def _rename_seats(draft: NightDraft, guest: Guest) -> None:
    for table, players in draft.tables_of(guest):
        for player in players:
            table = draft.stage(table, places.renamed(table, player, guest.name))


def _rekey_seats(draft: NightDraft, guest: Guest, replacing: Container[str | None] | None) -> None:
    for table, players in draft.tables_of(guest):
        for player in players:
            table = draft.stage(table, places.rekeyed(table, player, guest.token, replacing))
