"""The ways into a night: by its own code, and by a table's."""

from msgspec import Struct
from msgspec.structs import replace

from gamenight.games.views import PlayerId
from gamenight.nights import places
from gamenight.nights.guests import Guest
from gamenight.nights.ledger import Ledger
from gamenight.nights.night import Night
from gamenight.sessions import seats
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import Locked, Removed
from gamenight.sessions.seats import Join
from gamenight.sessions.table import Table


class Arrival(Struct, frozen=True):
    name: str
    guest: str | None = None


def arrive(ledger: Ledger, arrival: Arrival, host: bool) -> Guest:
    """Whom a new token is for: a new guest, or one who is claimed by their string or their name."""
    guests = ledger.guests
    guest = guests.with_string(arrival.guest)
    _require_welcome(guest)
    if guest and guest.proof == arrival.guest:
        guests.require_free_name(arrival.name, guest)
        guest.name = arrival.name
    elif host or not (guest := guests.listed_as(arrival.name)):
        guests.require_free_name(arrival.name)
        guest = _admit(ledger, arrival.name, arrival.guest, host)
    guest.listed = host
    guests.wake(guest, arrival.guest)
    return guest


def come_back(ledger: Ledger, guest: Guest, arrival: Arrival) -> None:
    """With their own token, which may be from the night before."""
    ledger.guests.require_free_name(arrival.name, guest)
    guest.name, guest.listed = arrival.name, False
    ledger.guests.wake(guest, arrival.guest)


def join_table(night: Night, table: Table, join: Join, token: str, host: bool) -> Decision:
    """With no guest's token. Only a string wins a seat back, as at any table."""
    guests = night.ledger.guests
    guest = guests.behind(join.name, join.guest)
    _require_welcome(guest)
    theirs = places.seats_of(night, table, guest) if guest and join.guest else []
    theirs = [seat for seat in theirs if seat.guest == join.guest]
    if unplayed := [seat for seat in theirs if not seat.left and seat.token is None]:
        # A round seated them, and no phone has played that seat.
        return seats.give_token(table, unplayed[0].id, token)
    decision = seats.sit(table, join, token, places.best_if_left(table, theirs))
    guest = guest or _admit(night.ledger, join.name, join.guest, host)
    guest.name = join.name
    guests.wake(guest, join.guest)
    night.sit(table, str(decision.happening.player), guest)
    return decision


def join_table_as(night: Night, table: Table, join: Join, guest: Guest) -> Decision:
    """With the guest's own token."""
    night.ledger.guests.wake(guest, join.guest)
    return places.seat(night, table, guest, replace(join, guest=None))


def rename_by_seat(night: Night, table: Table, player: PlayerId, name: str) -> None:
    """A guest with a token takes no other guest's name that way."""
    guest = night.guest_at(table, player)
    if guest and not guest.gone and not (guest.claimed and night.ledger.guests.named(name)):
        guest.name = name


def leave_lobby(night: Night, table: Table, player: PlayerId) -> None:
    """A name that only ever passed through a lobby may be a slip, so no round should seat it."""
    guest = night.guest_at(table, player)
    if guest and guest.token is None and len([*night.seats_of(guest)]) == 1:
        guest.resting = True


def _admit(ledger: Ledger, name: str, string: str | None, host: bool) -> Guest:
    if ledger.locked and not host:
        raise Locked("This night is locked; ask the host to add your name, or to unlock it.")
    ledger.guests.require_room()
    return ledger.guests.add(name, string, listed=host)


def _require_welcome(guest: Guest | None) -> None:
    if guest and guest.gone:
        raise Removed("The host has removed this guest from the night.")
