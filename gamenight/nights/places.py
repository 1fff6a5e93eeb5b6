"""A guest's place at a table: giving them a seat, and keeping its name and its token theirs."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from gamenight.games.refusals import Refusal
from gamenight.games.views import PlayerId
from gamenight.nights.guests import Guest
from gamenight.nights.night import Night
from gamenight.sessions import seats
from gamenight.sessions.controls import Start
from gamenight.sessions.events import Happening, SessionDetails
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import Unauthorized
from gamenight.sessions.seats import Join
from gamenight.sessions.session import Player
from gamenight.sessions.table import Table
from gamenight.sessions.texts import folded, numbered
from gamenight.sessions.views import Status


def seat(night: Night, table: Table, guest: Guest, join: Join | None = None) -> Decision:
    decision = _seated(night, table, guest, join or Join(guest.name))
    night.sit(table, str(decision.happening.player), guest)
    return decision


def has_room_for(night: Night, table: Table, guest: Guest) -> bool:
    """A lobby that could start without them has to be able to start with them."""
    try:
        after = _seated(night, table, guest, Join(guest.name)).table
    except Refusal:
        return False
    return (
        table.status is not Status.LOBBY or bool(Start.obstacle(table)) or not Start.obstacle(after)
    )


def can_spare(night: Night, lobby: Table, guest: Guest, short: Table) -> bool:
    """Whether both lobbies could start, were this guest to move from the first to the second."""
    if not has_room_for(night, short, guest):
        return False
    theirs = seats_of(night, lobby, guest)
    others = tuple(player for player in lobby.session.players if player not in theirs)
    filled = _seated(night, short, guest, Join(guest.name)).table
    return not (Start.obstacle(lobby.having(players=others)) or Start.obstacle(filled))


def seats_of(night: Night, table: Table, guest: Guest) -> list[Player]:
    ids = night.scorecards[table.session.link.id].seats_of(guest.id)
    return [player for player in table.session.players if player.id in ids]


def best_if_left(table: Table, theirs: Sequence[Player]) -> Player | None:
    """The seat to come back to. A merge can leave a guest with two."""
    if not theirs or not all(player.left for player in theirs):
        return None
    points = table.game.points(table.session.state)
    return max(theirs, key=lambda player: points.get(player.id, 0))


def for_rematch(night: Night, table: Table) -> Table:
    """A round's rematch leaves out those who rest, or who have gone on to another table."""
    if table.session.round is None:
        return table
    busy = {guest for guest, at in night.ledger.seats().items() if at.unfinished}
    seated = ((player, night.guest_at(table, player.id)) for player in table.present)
    free = tuple(p for p, g in seated if p.bot or (g and not (g.resting or g.id in busy)))
    return table.having(players=free)


def renamed(table: Table, player: PlayerId, name: str) -> Decision | None:
    """Also a seat that has left, whose name is still on the board."""
    seat = next((each for each in table.session.players if each.id == player), None)
    if seat is None or (name := _free_name(table, name, player)) == seat.name:
        return None
    happening = Happening("update", player, (SessionDetails(name=name),))
    return Decision(table.with_player(replace(seat, name=name)), happening)


def rekeyed(
    table: Table, player: PlayerId, token: str | None, replacing: Container[str | None] | None
) -> Decision | None:
    """If the seat is in use, and has a token that is being replaced. With None, any is."""
    seat = next((each for each in table.present if each.id == player), None)
    if (
        seat is None
        or seat.token == token
        or (replacing is not None and seat.token not in replacing)
    ):
        return None
    return Decision(table.with_player(replace(seat, token=token)), Happening("update", player))


def _seated(night: Night, table: Table, guest: Guest, join: Join) -> Decision:
    theirs = seats_of(night, table, guest)
    if not all(player.left for player in theirs):
        raise Unauthorized("This guest's seat here has another token; ask the host for it.")
    string = guest.proof or night.string_for(guest)
    join = replace(join, name=_free_name(table, join.name), guest=string)
    return seats.sit(table, join, guest.token, best_if_left(table, theirs))


def _free_name(table: Table, name: str, player: PlayerId | None = None) -> str:
    taken = {folded(other.name) for other in table.present if other.id != player}
    return numbered(name, taken) if folded(name) in taken else name
