"""Seating and unseating single guests once a round has been seated."""

from gamenight.games.refusals import Invalid
from gamenight.nights import places, rounds
from gamenight.nights.guests import Guest
from gamenight.service.commit import effects
from gamenight.service.commit.night_loop import NightDraft
from gamenight.sessions import seats
from gamenight.sessions.controls import Start
from gamenight.sessions.table import HOST, Table


def seat_latecomer(draft: NightDraft, guest: Guest) -> None:
    ledger = draft.night.ledger
    latecomer = not (ledger.finished or guest.resting or guest.id in ledger.seats())
    if latecomer and (table := _with_room(draft, guest)):
        draft.stage(table, places.seat(draft.night, table, guest))


def seat_at(draft: NightDraft, guest: Guest, session_id: str) -> None:
    night = draft.night
    if not (tables := draft.tables({session_id} & {*night.register.sessions})):
        raise Invalid({"table": "Name a session of this night."})
    if all(seat.left for seat in places.seats_of(night, tables[0], guest)):
        decision = places.seat(night, tables[0], guest)
        night.ledger.guests.wake(guest)
        stand_up(draft, guest)
        draft.stage(tables[0], decision)


def stand_up(draft: NightDraft, guest: Guest) -> list[Table]:
    """From the lobbies of rounds, which are returned."""
    ledger = draft.night.ledger
    theirs = [name for name in rounds.lobbies(ledger) if guest.id in ledger.tables[name].row.guests]
    return [_without(draft, table, guest) for table in draft.tables(theirs)]


def leave_lobbies(draft: NightDraft, guest: Guest) -> None:
    """One that this leaves short borrows a guest, or else sends its own away."""
    left = [table.session.link.id for table in stand_up(draft, guest)]
    current = [name for name in left if name in rounds.open_tables(draft.night.ledger)]
    for short in (table for name in current for table in draft.tables([name])):
        if Start.obstacle(short) and not _borrow(draft, short):
            _disperse(draft, short)


def forget(draft: NightDraft, deleted: Table) -> None:
    """The guests of a round's lobby are latecomers to its other tables."""
    name, ledger = deleted.session.link.id, draft.night.ledger
    waiting = name in rounds.lobbies(ledger) and name in rounds.open_tables(ledger)
    guests = _movable(draft, deleted) if waiting else []
    draft.night.forget(name)
    draft.give_notice("table_deleted")
    for guest in guests:
        seat_latecomer(draft, guest)


def delete_lobbies(draft: NightDraft, session_ids: list[str]) -> None:
    """Had one started meanwhile, the night would have changed, and this try would fail."""
    for table in draft.tables(session_ids):
        effects.erase(draft.service, draft.batch, table.session)
    for session_id in session_ids:
        draft.night.forget(session_id)


def _borrow(draft: NightDraft, short: Table) -> bool:
    ledger = draft.night.ledger
    lobbies = [name for name in rounds.open_tables(ledger) if name in rounds.lobbies(ledger)]
    for largest in draft.tables(lobbies[-1:]):
        for guest in _movable(draft, largest)[-1:]:
            if places.can_spare(draft.night, largest, guest, short):
                _without(draft, largest, guest)
                draft.stage(short, places.seat(draft.night, short, guest))
                return True
    return False


def _disperse(draft: NightDraft, short: Table) -> None:
    for guest in _movable(draft, short):
        if table := _with_room(draft, guest):
            short = _without(draft, short, guest)
            draft.stage(table, places.seat(draft.night, table, guest))
            if not short.ctx.has_people:
                delete_lobbies(draft, [short.session.link.id])
                draft.give_notice("table_deleted")


def _with_room(draft: NightDraft, guest: Guest) -> Table | None:
    """The round's smallest. Each is read only if the one before had none."""
    tables = (t for name in rounds.open_tables(draft.night.ledger) for t in draft.tables([name]))
    return next((t for t in tables if places.has_room_for(draft.night, t, guest)), None)


def _movable(draft: NightDraft, table: Table) -> list[Guest]:
    """A phone that holds only a seat's own token could not follow."""
    seated = ((draft.night.guest_at(table, player.id), player) for player in table.present)
    return [guest for guest, player in seated if guest and guest.token == player.token]


def _without(draft: NightDraft, table: Table, guest: Guest) -> Table:
    for player in table.ctx.present:
        if draft.night.guest_at(table, player) is guest:
            table = draft.stage(table, seats.leave(table, HOST, player))
    return table
