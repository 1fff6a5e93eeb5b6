"""A night, and how it keeps its ledger and its scorecards in step with its sessions."""

from collections.abc import Callable, Container, Iterator, Mapping, MutableMapping, Sequence, Set

from msgspec import Struct
from msgspec.structs import replace

from gamenight.games.views import PlayerId
from gamenight.nights.guests import Guest, Tally
from gamenight.nights.ledger import Ledger
from gamenight.nights.refusals import NightFull, SatTogether
from gamenight.nights.scorecards import Events, Scorecard, Stay
from gamenight.nights.summaries import summary
from gamenight.nights.views import GuestId
from gamenight.sessions.session import Link
from gamenight.sessions.table import Table
from gamenight.sessions.views import Status

MOST_UNFINISHED = 150
MOST_SESSIONS = 500


class Register(Struct, frozen=True):
    """All that release 1.0 knows of a night. It rewrites this, so a new field would be lost."""

    link: Link
    name: str
    sessions: tuple[str, ...] = ()
    receipt: str | None = None


class Night(Struct):
    """Unlike a table it is changed in place, so each try at a command reads its own."""

    register: Register
    ledger: Ledger
    # By session. One is read from the store only when it is asked for.
    scorecards: MutableMapping[str, Scorecard]

    def require_room(self, tables: int = 1) -> None:
        if len(self.register.sessions) + tables > MOST_SESSIONS:
            raise NightFull(
                f"A night holds {MOST_SESSIONS} sessions; open a night that follows it."
            )
        if sum(each.unfinished for each in self.ledger.tables.values()) + tables > MOST_UNFINISHED:
            advice = "end or delete one" if tables == 1 else "make the tables larger"
            raise NightFull(f"A night holds {MOST_UNFINISHED} unfinished sessions; {advice}.")

    def add(self, table: Table) -> None:
        self.require_room()
        sessions = (*self.register.sessions, table.session.link.id)
        self.register = replace(self.register, sessions=sessions)
        self._open_scorecard(table, table.session.previous)

    def sit(self, table: Table, player: PlayerId, guest: Guest) -> None:
        """Settle whose a seat is, before the join is recorded."""
        self.scorecards[table.session.link.id].stays.setdefault(player, Stay(guest.id))

    def guest_at(self, table: Table, player: PlayerId) -> Guest | None:
        stay = self.scorecards[table.session.link.id].stays.get(player)
        return self.ledger.guests.members[stay.guest] if stay else None

    def string_for(self, guest: Guest) -> str:
        """Stands in their seats for a `guest` string, by which release 1.0 works out standings."""
        return f"{self.register.link.watch_id}/{guest.id}"

    def seats_of(self, guest: Guest) -> Iterator[tuple[str, list[PlayerId]]]:
        """Every session that they have been at, with their seats there."""
        for session_id, card in [*self.scorecards.items()]:
            if players := card.seats_of(guest.id):
                yield session_id, players

    def record(self, table: Table, events: Events, waiting: Container[PlayerId] = ()) -> None:
        """Take in a table as it now is, with the events that brought it there."""
        ledger, session = self.ledger, table.session
        card = self.scorecards[session.link.id]
        card.read(events, waiting)
        self._count(card.tallies, -1)
        card.score(table)
        self._count(card.tallies, 1)
        if table.status is not Status.FINISHED:
            card.ended = 0
        elif not card.ended:
            card.ended = ledger.ended = ledger.ended + 1
        if card.made == ledger.made:
            ledger.table_language = session.language
        if ledger.round and ledger.round.number == session.round and table.under_way:
            ledger.round.start(session.clock.started)
        ledger.tables[session.link.id] = summary(table, card)

    def forget(self, session_id: str) -> None:
        sessions = tuple(other for other in self.register.sessions if other != session_id)
        self.register = replace(self.register, sessions=sessions)
        self.ledger.tables.pop(session_id, None)
        if card := self.scorecards.pop(session_id, None):
            self._count(card.tallies, -1)

    def require_apart(self, guest: Guest, into: Guest) -> None:
        if any({guest.id, into.id} <= card.company() for card in self.scorecards.values()):
            raise SatTogether(
                "These two sat at one table; if one has yet to play, unseat them first."
            )

    def merge(self, guest: Guest, into: Guest) -> None:
        for card in self.scorecards.values():
            card.hand_over(guest.id, into.id)
        self.ledger.guests.merge(guest, into)

    def catch_up(
        self, there: Set[str], tables: Sequence[Table], log: Callable[[Table, int], Events]
    ) -> None:
        """After release 1.0 has changed sessions, or some have expired.

        `tables` are those still `there` that could be read. `log` gives the events after so many.
        """
        known = {*self.scorecards}
        for session_id in {*known, *self.register.sessions} - there:
            self.forget(session_id)
        previous = {t.session.rematch.id: t.session.link.id for t in tables if t.session.rematch}
        for table in tables:
            name = table.session.link.id
            if name not in known:
                self._open_scorecard(table, previous.get(name))
            read = self.scorecards[name].events
            events = [*log(table, read)] if table.session.events > read else []
            self._meet_players(table, {event["player"] for event in events if "name" in event})
            self.record(table, events)

    def _open_scorecard(self, table: Table, previous: str | None) -> None:
        self.ledger.made += 1
        card = Scorecard(self.ledger.made, place=self.ledger.made)
        if previous and (last := self.scorecards.get(previous)):
            kept = (player.id for player in table.session.players if player.id in last.stays)
            card.place, card.stays = last.place, {p: Stay(last.stays[p].guest) for p in kept}
        self.scorecards[table.session.link.id] = card

    def _meet_players(self, table: Table, named: Container[PlayerId]) -> None:
        """Seats that release 1.0 gave or renamed. No lock or limit turns these away."""
        guests = self.ledger.guests
        for player in (seat for seat in table.session.players if not seat.bot):
            guest = self.guest_at(table, player.id)
            if guest is None:
                guest = guests.behind(player.name, player.guest) or guests.add(
                    player.name, player.guest
                )
                guests.wake(guest, player.guest)
                self.sit(table, player.id, guest)
            if player.id in named and not guest.gone:
                guest.name = player.name

    def _count(self, tallies: Mapping[GuestId, Tally], times: int) -> None:
        for guest_id, tally in tallies.items():
            guest = self.ledger.guests.members[guest_id]
            guest.tonight = guest.tonight.plus(tally, times)
